use std::fmt::Display;

use wiring_kit::prelude::*;

use crate::{Clock, attached, spawned};

#[test]
fn a_bounded_lifecycle_is_found() {
    #[derive(Behavior)]
    struct Label<T, const COPIES: usize = 2>
    where
        T: Clone,
    {
        #[inject]
        value: Dep<T>,
        text: String,
    }

    impl<T: Clone + Display + 'static, const COPIES: usize> Lifecycle for Label<T, COPIES> {
        fn awake(&mut self, _: &mut Context<'_>) {
            self.text = self.value.borrow().to_string().repeat(COPIES);
        }
    }

    let label = Label::<u8> { value: Dep::default(), text: String::new() };
    let (engine, id) = spawned(GameObject::new("sign").with(label).with_value(4_u8));
    assert_eq!(engine.get::<Label<u8>>(id).unwrap().borrow().text, "44");
}

#[test]
fn a_parameter_may_be_a_nested_part() {
    #[derive(Behavior, Default)]
    struct Fuse(#[inject_global] Dep<Clock>);

    #[derive(Behavior, Default)]
    struct Holder<Part>(#[inject(nested)] Part);

    impl<Part: 'static> Lifecycle for Holder<Part> {}

    let (_engine, holder) = attached(Holder::<Fuse>::default());
    assert_eq!(holder.borrow().0.0.borrow().ticks, 7);
}

#[test]
fn a_custom_object_may_be_generic_over_a_trait() {
    #[derive(GameObject)]
    struct Watcher<T: ?Sized>(#[inject] Vec<Dep<T>>);

    impl<T: ?Sized + 'static> Lifecycle for Watcher<T> {}

    let (engine, id) = spawned(Watcher::<dyn Display>(Vec::new()));
    assert_eq!(engine.find("Watcher"), Some(id));
}

#[test]
fn a_provided_trait_may_have_parameters_and_associated_types() {
    trait Convert<Input> {
        type Output;
        fn convert(&self, input: Input) -> Self::Output;
    }

    struct Doubler<T>(T);

    #[provides]
    impl Convert<u8> for Doubler<u32> {
        type Output = Vec<u32>;

        fn convert(&self, input: u8) -> Vec<u32> {
            vec![self.0; input.into()]
        }
    }

    let (engine, id) = spawned(GameObject::new("tool").with_value(Doubler(5_u32)));
    let tool = engine.get::<dyn Convert<u8, Output = Vec<u32>>>(id).unwrap();
    assert_eq!(tool.borrow().convert(2), [5, 5]);
}

#[test]
fn a_provided_trait_may_take_a_constant() {
    const SLOTS: usize = 3;

    trait Rack<const N: usize> {}

    struct Shelf;

    #[provides]
    impl Rack<SLOTS> for Shelf {}

    let (engine, id) = spawned(GameObject::new("wall").with_value(Shelf));
    assert!(engine.get::<dyn Rack<3>>(id).is_ok());
}

#[test]
fn a_foreign_type_may_listen_through_a_renamed_trait() {
    use wiring_kit::Listener as Hears;

    struct Knock;

    #[provides]
    impl Hears<Knock> for String {
        fn on(&mut self, _: &Knock, _: &mut Context<'_>) {
            self.push('!');
        }
    }

    let (mut engine, id) = spawned(GameObject::new("door").with_value(String::new()));
    engine.emit(Knock).unwrap();
    assert_eq!(*engine.get::<String>(id).unwrap().borrow(), "!");
}
