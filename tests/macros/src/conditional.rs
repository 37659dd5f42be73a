use saving::prelude::*;
use wiring_kit::prelude::*;

use crate::{Clock, attached};

#[test]
fn fields_that_are_compiled_out_are_not_filled() {
    #[derive(Behavior, Default)]
    struct Timer(
        #[cfg(false)]
        #[inject]
        Dep<NoSuchType>,
        #[cfg_attr(test, inject_global)] Dep<Clock>,
        #[cfg_attr(false, inject_global)] Dep<Clock>,
    );

    let (_engine, timer) = attached(Timer::default());
    assert_eq!(timer.borrow().0.borrow().ticks, 7);
    assert!(!timer.borrow().1.is_alive());
}

#[test]
fn a_manager_may_compile_out_fields() {
    #[singleton]
    #[memento]
    #[derive(Default)]
    struct Stopwatch {
        #[cfg(false)]
        laps: NoSuchType,
        #[cfg(false)]
        #[inject_global]
        screen: Dep<NoSuchType>,
        #[cfg(test)]
        #[inject_global]
        clock: Dep<Clock>,
    }

    let engine = Engine::new().unwrap();
    assert!(engine.global::<Stopwatch>().unwrap().borrow().clock.is_alive());
}

#[test]
fn a_function_may_compile_out_parameters() {
    struct Alarm(Dep<Clock>);

    #[singleton]
    const fn alarm(#[cfg(false)] bell: Dep<NoSuchType>, #[cfg(test)] clock: Dep<Clock>) -> Alarm {
        Alarm(clock)
    }

    let engine = Engine::new().unwrap();
    assert!(engine.global::<Alarm>().unwrap().borrow().0.is_alive());
}

#[test]
fn an_item_that_is_compiled_out_registers_nothing() {
    #[singleton]
    #[cfg(false)]
    fn absent() -> NoSuchType {}

    #[provides]
    #[cfg(false)]
    impl NoSuchTrait for Clock {}

    #[derive(Default)]
    #[cfg_attr(false, singleton)]
    struct Plain;

    assert!(Engine::new().unwrap().global::<Plain>().is_err());
}
