use di_core::prelude::*;

#[derive(Behavior)]
struct Pool<T>(Vec<T>);

fn main() {
    let _ = GameObject::new("pool").with(Pool(vec![1_u8]));
}
