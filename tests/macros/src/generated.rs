//! Items that come out of the user's own macros, whose tokens have another hygiene and are grouped.

use wiring_kit::prelude::*;

use crate::{Clock, attached};

trait Named {
    fn name(&self) -> &'static str;
}

macro_rules! behavior {
    ($visibility:vis $name:ident, $order:expr, $(#[$mark:meta])* $field:ident: $ty:ty) => {
        #[derive(Behavior, Default)]
        #[behavior(order = $order)]
        $visibility struct $name {
            $(#[$mark])*
            $field: $ty,
        }
    };
}

macro_rules! provider {
    ($provided:path, $provider:ty) => {
        #[provides]
        impl $provided for $provider {
            fn name(&self) -> &'static str {
                stringify!($provider)
            }
        }
    };
}

macro_rules! manager {
    ($function:ident($parameter:ident: $ty:ty, $name:expr) -> $output:ty $body:block) => {
        #[singleton]
        fn $function($parameter: $ty, #[inject(name = $name)] _: Option<Dep<u8>>) -> $output $body
    };
}

#[test]
fn a_macro_declares_a_behavior() {
    behavior!(Timer, 1 + 2, #[inject_global] clock: Dep<Clock>);

    let (_engine, timer) = attached(Timer::default());
    assert_eq!(timer.borrow().clock.borrow().ticks, 7);
}

#[test]
fn a_macro_declares_a_manager_and_its_trait() {
    struct Sundial(Dep<Clock>);
    manager!(sundial(clock: Dep<Clock>, "shade") -> Sundial { Sundial(clock) });
    provider!(Named, Sundial);

    let engine = Engine::new().unwrap();
    assert!(engine.global::<Sundial>().unwrap().borrow().0.is_alive());
    assert_eq!(engine.global::<dyn Named>().unwrap().borrow().name(), "Sundial");
}
