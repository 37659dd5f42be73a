//! Nothing here is public or called, and each module may become an object file of its own.
#![forbid(unsafe_code)]

mod from_default {
    use di_core::prelude::*;
    use memento::prelude::*;

    #[singleton]
    #[derive(Memento, Default)]
    pub struct Drum {
        beats: u32,
    }
}

mod from_function {
    pub struct Flute;

    #[di_core::singleton]
    fn flute() -> Flute {
        Flute
    }
}

mod provided {
    use linking_audio::Sound;

    // One macro call gives both registrations the same line and column.
    macro_rules! sounds {
        ($($provider:ty => $name:literal),*) => {$(
            #[di_core::provides]
            impl Sound for $provider {
                fn name(&self) -> &'static str {
                    $name
                }
            }
        )*};
    }

    sounds!(crate::from_default::Drum => "drum", crate::from_function::Flute => "flute");
}

mod instantiated {
    di_core::register!(linking_audio::Bus<u8>);
}
