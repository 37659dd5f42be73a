use saving::prelude::*;
use wiring_kit::prelude::*;

use crate::{Clock, spawned};

/// A test that the manager with these attributes is built, injected, saved and restored.
macro_rules! saved_manager {
    ($test:ident, $name:ident, $($attributes:tt)*) => {
        #[test]
        fn $test() {
            $($attributes)*
            struct $name {
                level: u8,
                #[inject_global]
                clock: Dep<Clock>,
            }

            let mut engine = Engine::new().unwrap();
            let manager = engine.global::<$name>().unwrap();
            let before = engine.snapshot().unwrap();
            manager.borrow_mut().level = 3;
            engine.restore(&before).unwrap();
            assert_eq!(manager.borrow().level, 0);
            assert!(manager.borrow().clock.is_alive());
        }
    };
}

saved_manager!(singleton_above_derives, Above, #[singleton] #[derive(Memento, Default)]);
saved_manager!(singleton_below_derives, Below, #[derive(Memento, Default)] #[singleton]);
saved_manager!(singleton_above_behavior, AboveBehavior, #[singleton] #[derive(Behavior, Memento, Default)]);
saved_manager!(singleton_below_behavior, BelowBehavior, #[derive(Behavior, Memento, Default)] #[singleton]);
saved_manager!(singleton_between_derives, Between, #[derive(Behavior)] #[singleton] #[derive(Memento, Default)]);
saved_manager!(singleton_above_memento, AboveMemento, #[singleton] #[memento] #[derive(Default)]);
saved_manager!(singleton_below_memento, BelowMemento, #[memento] #[singleton] #[derive(Default)]);
saved_manager!(all_attributes_below_derives, Last, #[derive(Behavior, Default)] #[memento] #[singleton]);
saved_manager!(paths_in_full, Paths, #[derive(wiring_kit::Behavior, Memento, Default)] #[wiring_kit::singleton]);
saved_manager!(through_cfg_attr, Hidden, #[derive(Behavior, Memento, Default)] #[cfg_attr(test, singleton)]);
saved_manager!(
    options_of_every_macro_together,
    Crowded,
    #[derive(Behavior, Memento, Default)]
    #[behavior(order = 1)]
    #[memento(name = "Busy")]
    #[singleton]
    #[serde(rename_all = "UPPERCASE")]
);

/// A test that the custom object with these attributes is a manager, and injects from its parent.
macro_rules! manual_object {
    ($test:ident, $($attributes:tt)*) => {
        #[test]
        fn $test() {
            $($attributes)*
            struct Camera {
                #[inject]
                zoom: Dep<u8>,
            }

            let (mut engine, level) = spawned(GameObject::new("level").with_value(2_u8));
            let _ = engine.spawn(level, Camera::default()).unwrap();
            assert_eq!(*engine.global::<Camera>().unwrap().borrow().zoom.borrow(), 2);
        }
    };
}

manual_object!(singleton_above_game_object, #[singleton(manual)] #[derive(GameObject, Default)]);
manual_object!(singleton_below_game_object, #[derive(GameObject, Default)] #[singleton(manual)]);
