use wiring_kit::prelude::*;

use crate::{Clock, attached, spawned};

#[test]
fn aliases_keep_the_shape_of_a_field() {
    type Required = Dep<Clock>;
    type Maybe<T> = Option<Dep<T>>;
    type Every<T> = Vec<Dep<T>>;

    #[derive(Behavior, Default)]
    struct Timer(
        #[inject_global] Required,
        #[inject_global] Maybe<String>,
        #[inject_global] Every<Clock>,
    );

    let (_engine, timer) = attached(Timer::default());
    assert_eq!(timer.borrow().0.borrow().ticks, 7);
    assert!(timer.borrow().1.is_none());
    assert_eq!(timer.borrow().2.len(), 1);
}

#[test]
fn raw_identifiers_lose_their_prefix_in_messages() {
    #[derive(GameObject, Default)]
    struct r#Crate {
        #[inject]
        r#type: Dep<String>,
    }

    let (mut engine, shelf) = spawned(GameObject::new("shelf").with_value("oak".to_owned()));
    let message = engine.spawn(engine.root(), Crate::default()).unwrap_err().to_string();
    assert!(message.contains("`Crate.type`"), "{message}");

    let id = engine.spawn(shelf, Crate::default()).unwrap();
    assert_eq!(engine.find("shelf/Crate"), Some(id));
    assert_eq!(*engine.get::<Crate>(id).unwrap().borrow().r#type.borrow(), "oak");
}

#[test]
fn an_error_gives_the_line_of_the_field() {
    const LINE: u32 = line!() + 4;
    #[derive(Behavior, Default)]
    struct Sign {
        #[inject]
        text: Dep<String>,
    }

    let (mut engine, post) = spawned(GameObject::new("post"));
    let message = engine.attach(post, Sign::default()).unwrap_err().to_string();
    assert!(message.contains(&format!("spelling.rs:{LINE}")), "{message}");
}

#[test]
fn names_and_orders_may_be_constants() {
    const MUSIC: &str = "music";
    const EARLY: i32 = -10;

    #[derive(Behavior, Default)]
    #[behavior(order = EARLY - 1)]
    struct Radio(#[inject(name = MUSIC)] Dep<u8>);

    let object = GameObject::new("radio")
        .with(Radio::default())
        .with_named("speech", 1_u8)
        .with_named(MUSIC, 2_u8);
    let (engine, id) = spawned(object);
    assert_eq!(*engine.get::<Radio>(id).unwrap().borrow().0.borrow(), 2);
}

#[test]
fn a_type_may_have_methods_named_like_generated_ones() {
    #[derive(Behavior, Default)]
    struct Bucket(#[inject_global] Dep<Clock>);

    #[derive(Behavior, Default)]
    struct Well(#[inject(nested)] Bucket);

    impl Bucket {
        fn fill(&self) -> u32 {
            self.0.borrow().ticks
        }
    }

    let (_engine, well) = attached(Well::default());
    assert_eq!(well.borrow().0.fill(), 7);
}
