use std::num::ParseIntError;

use wiring_kit::prelude::*;

use crate::{Clock, attached};

#[test]
fn a_unit_struct_is_a_behavior() {
    #[derive(Behavior)]
    struct Marker;

    let (engine, _) = attached(Marker);
    assert_eq!(engine.all::<Marker>().count(), 1);
}

#[test]
fn an_enum_is_a_manager_with_hooks() {
    #[singleton]
    #[derive(Default, PartialEq, Debug)]
    enum Phase {
        #[default]
        Loading,
        Playing,
    }

    impl Lifecycle for Phase {
        fn awake(&mut self, _: &mut Context<'_>) {
            *self = Self::Playing;
        }
    }

    assert_eq!(*Engine::new().unwrap().global::<Phase>().unwrap().borrow(), Phase::Playing);
}

#[test]
fn a_function_may_return_an_alias_of_result() {
    type Parsed<T> = Result<T, ParseIntError>;
    struct Seed(u32);

    #[singleton]
    fn seed() -> Parsed<Seed> {
        "12".parse().map(Seed)
    }

    assert_eq!(Engine::new().unwrap().global::<Seed>().unwrap().borrow().0, 12);
}

#[test]
fn a_function_keeps_its_patterns_and_stays_callable() {
    struct Count(usize);

    /// Counts the clocks but one.
    #[singleton(lazy)]
    #[inline]
    fn count(mut clocks: Vec<Dep<Clock>>, _: Option<Dep<String>>) -> Count {
        let _ = clocks.pop();
        Count(clocks.len() + 10)
    }

    assert_eq!(Engine::new().unwrap().global::<Count>().unwrap().borrow().0, 10);
    assert_eq!(count(vec![Dep::default(); 3], None).0, 12);
}

/// A parameter cannot be a reference, so clippy must not ask for one.
#[test]
fn a_function_may_only_read_its_parameter() {
    struct Start(u32);

    #[singleton]
    fn start(clock: Dep<Clock>) -> Start {
        Start(clock.borrow().ticks + 1)
    }

    assert_eq!(Engine::new().unwrap().global::<Start>().unwrap().borrow().0, 1);
}
