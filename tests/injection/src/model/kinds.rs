//! The types of the random games. The model reads their declarations as text.

use di_core::prelude::*;

use super::probe::{Every, Fields, Maybe, One, Probe, Shape, Tag};
use super::stage::{Hook, Life, improvise};

pub trait Food: Probe {}
pub trait Tool: Probe {}
pub struct Ping;

/// A marked field, as it is written.
pub struct Mark {
    pub attribute: &'static str,
    pub shape: &'static str,
    pub target: &'static str,
}

macro_rules! kinds {
    ($(
        $(#[$attribute:meta])*
        $kind:ident $(: $provided:ident)? { $(#[$mark:meta] $field:ident: $shape:ident<$target:ty>,)* }
    )*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Kind { $($kind),* }

        impl Kind {
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$kind => stringify!($kind)),* }
            }

            /// Its own name, and `dyn Trait` if it provides one.
            pub fn targets(self) -> &'static [&'static str] {
                match self {
                    $(Self::$kind => &[stringify!($kind) $(, stringify!(dyn $provided))?]),*
                }
            }

            pub fn marks(self) -> &'static [Mark] {
                match self {$(
                    Self::$kind => &[$(Mark {
                        attribute: stringify!($mark),
                        shape: stringify!($shape),
                        target: stringify!($target),
                    }),*]
                ),*}
            }
        }

        $(
            $(#[$attribute])*
            pub struct $kind { life: Life, $(#[$mark] $field: $shape<$target>),* }

            impl $kind {
                pub fn new(tag: Tag) -> Self {
                    Self { life: Life::new(tag), $($field: Default::default()),* }
                }
            }

            impl Default for $kind {
                fn default() -> Self {
                    Self::new(Kind::$kind as Tag)
                }
            }

            #[provides]
            impl Probe for $kind {
                fn tag(&self) -> Tag {
                    self.life.0
                }

                fn fields(&self) -> Fields {
                    vec![$(self.$field.sights()),*]
                }
            }

            $(#[provides] impl $provided for $kind {})?
        )*
    };
}

kinds! {
    Apple: Food {}

    #[derive(Behavior)]
    Berry: Food {
        #[inject(parent, recursive)] above: Maybe<Berry>,
    }

    #[derive(Behavior)]
    #[behavior(order = -1)]
    Cook {
        #[inject] stock: Every<dyn Food>,
        #[inject(recursive)] apple: Maybe<Apple>,
        #[inject(recursive, name = "a")] special: Maybe<dyn Food>,
    }

    #[derive(Behavior)]
    Diner {
        #[inject(recursive)] cook: One<Cook>,
        #[inject(parent)] served: Every<dyn Food>,
        #[inject_global] boss: Maybe<Boss>,
    }

    #[derive(Behavior)]
    #[behavior(order = 1)]
    Eater: Food {
        #[inject] cook: One<Cook>,
        #[inject] peer: Maybe<Eater>,
        #[inject(parent, name = "b")] treat: Maybe<Apple>,
    }

    #[derive(Behavior)]
    Farmer {
        #[inject(recursive)] crops: Every<dyn Food>,
        #[inject_global] clock: One<Clock>,
        #[inject_global(name = "a")] seed: One<Apple>,
    }

    #[derive(Behavior)]
    Guard {
        #[inject(parent, recursive)] tool: Maybe<dyn Tool>,
        #[inject] squad: Every<Guard>,
    }

    #[derive(Behavior)]
    Hammer: Tool {}

    // These two have no hooks and only the simplest fields, for which an engine takes shortcuts.
    #[derive(Behavior)]
    Ivy {
        #[inject(recursive)] apple: Maybe<Apple>,
        #[inject_global] clock: Maybe<Clock>,
    }

    #[derive(Behavior)]
    Jar {
        #[inject(recursive)] outer: Maybe<Jar>,
    }

    #[singleton]
    Bank {
        #[inject_global] clock: One<Clock>,
        #[inject_global] boss: Maybe<Boss>,
    }

    #[singleton]
    Clock {
        #[inject_global] bank: Maybe<Bank>,
        #[inject] food: Every<dyn Food>,
    }

    #[singleton(manual)]
    Boss: Food {
        #[inject(parent, recursive)] berries: Every<Berry>,
        #[inject_global] camp: Maybe<Camp>,
    }

    #[singleton(manual)]
    Camp {
        #[inject] cook: Maybe<Cook>,
    }

    #[singleton(lazy)]
    Cache: Tool {
        #[inject_global] apple: One<Apple>,
        #[inject_global] boss: Maybe<Boss>,
    }
}

impl Kind {
    pub fn is_manager(self) -> bool {
        matches!(self, Self::Bank | Self::Clock | Self::Boss | Self::Camp | Self::Cache)
    }

    /// Those with hooks also listen for [`Ping`].
    pub fn has_hooks(self) -> bool {
        !matches!(self, Self::Apple | Self::Ivy | Self::Jar | Self::Cache)
    }

    pub fn order(self) -> i32 {
        match self {
            Self::Cook => -1,
            Self::Eater => 1,
            _ => 0,
        }
    }
}

macro_rules! hooks {
    ($($kind:ident)*) => {$(
        impl Lifecycle for $kind {
            fn awake(&mut self, cx: &mut Context) {
                improvise(Hook::Awake, self, cx);
            }

            fn update(&mut self, cx: &mut Context) {
                improvise(Hook::Update, self, cx);
            }

            fn destroy(&mut self, cx: &mut Context) {
                improvise(Hook::Destroy, self, cx);
            }
        }

        #[provides]
        impl Listener<Ping> for $kind {
            fn on(&mut self, _: &Ping, cx: &mut Context) {
                improvise(Hook::Event, self, cx);
            }
        }
    )*};
}

hooks!(Berry Cook Diner Eater Farmer Guard Hammer Bank Clock Boss Camp);

/// Evaluates `$body` with `$T` as the kind's type, or `$plain` for the one that is no behavior.
macro_rules! with_type {
    ($kind:expr, $T:ident => $body:expr) => {
        with_type!($kind, $T => $body, { type $T = $crate::model::kinds::Apple; $body })
    };
    ($kind:expr, $T:ident => $body:expr, $plain:expr) => {
        with_type!(@ $kind, $T, $body, $plain,
            Berry Cook Diner Eater Farmer Guard Hammer Ivy Jar Bank Clock Boss Camp Cache)
    };
    (@ $kind:expr, $T:ident, $body:expr, $plain:expr, $($name:ident)*) => {
        match $kind {
            $($crate::model::kinds::Kind::$name => {
                type $T = $crate::model::kinds::$name;
                $body
            })*
            $crate::model::kinds::Kind::Apple => $plain,
        }
    };
}
pub(super) use with_type;
