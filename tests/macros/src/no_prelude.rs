use wiring_kit::Engine;

/// Nothing is imported, and the usual names mean something else.
#[no_implicit_prelude]
#[allow(dead_code, non_camel_case_types, unused_macros)]
mod bare {
    struct Option;
    struct Some;
    struct None;
    struct Result;
    struct Ok;
    struct Err;
    struct Vec;
    struct Box;
    struct String;
    struct Default;
    struct Clone;
    struct From;
    struct Behavior;
    struct Memento;
    struct spec;
    struct source;
    mod core {}
    mod std {}
    mod serde {}
    mod inventory {}

    pub trait Sound {}

    #[::wiring_kit::singleton]
    #[derive(::core::default::Default, ::saving::Memento)]
    pub struct Speaker {
        pub volume: u8,
    }

    #[::wiring_kit::provides]
    impl Sound for Speaker {}

    pub struct Band(pub ::wiring_kit::Dep<dyn Sound>);

    #[::wiring_kit::singleton]
    const fn band(sound: ::wiring_kit::Dep<dyn Sound>) -> Band {
        Band(sound)
    }

    #[derive(::core::default::Default, ::wiring_kit::Behavior)]
    pub struct Ear(#[inject_global(name = "left")] ::core::option::Option<::wiring_kit::Dep<u8>>);

    #[derive(::core::default::Default, ::wiring_kit::GameObject, ::saving::Memento)]
    pub struct Fan {
        #[inject(recursive)]
        pub band: ::wiring_kit::Dep<Band>,
        #[inject(nested)]
        #[memento(skip)]
        ear: Ear,
    }

    #[::saving::memento]
    pub enum Mood {
        Calm,
        Loud { decibels: u8 },
    }
}

#[test]
fn every_macro_works_without_a_prelude() {
    let mut engine = Engine::new().unwrap();
    let fan = engine.spawn(engine.root(), bare::Fan::default()).unwrap();
    assert!(engine.get::<bare::Fan>(fan).unwrap().borrow().band.borrow().0.is_alive());
}
