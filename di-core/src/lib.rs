//! Dependency injection, managers and game objects for Rust games, on any renderer.
//!
//! Annotate structs, and the rest follows: managers join each [`Engine`] by themselves, and a
//! behavior's marked fields are filled when it is attached to a [`GameObject`](struct@GameObject), and are kept right
//! as the tree changes.
//!
//! ```
//! use di_core::prelude::*;
//!
//! #[singleton]
//! #[derive(Default)]
//! struct Score(u32);
//!
//! #[derive(Behavior)]
//! struct Health(f32);
//!
//! #[derive(Behavior, Default)]
//! struct Poison {
//!     #[inject]
//!     health: Dep<Health>,
//!     #[inject_global]
//!     score: Dep<Score>,
//! }
//!
//! impl Lifecycle for Poison {
//!     fn update(&mut self, cx: &mut Context) {
//!         let mut health = self.health.borrow_mut();
//!         health.0 -= 5.0 * cx.dt();
//!         if health.0 <= 0.0 {
//!             self.score.borrow_mut().0 += 10;
//!             cx.destroy(cx.object());
//!         }
//!     }
//! }
//!
//! fn main() -> Result<(), di_core::Error> {
//!     let mut engine = Engine::new()?;
//!     let goblin = GameObject::new("goblin").with(Poison::default()).with(Health(10.0));
//!     let goblin = engine.spawn(engine.root(), goblin)?;
//!
//!     engine.update(2.0)?;
//!     assert!(!engine.exists(goblin));
//!     assert_eq!(Score::instance()?.borrow().0, 10);
//!     Ok(())
//! }
//! ```
//!
//! # Where to look
//!
//! | To | Use |
//! |---|---|
//! | declare a manager | [`#[singleton]`](singleton) |
//! | declare a behavior and its dependencies | [`#[derive(Behavior)]`](derive@Behavior), [`Dep`] |
//! | inject a trait | [`#[provides]`](provides) |
//! | run code in each frame | [`Lifecycle`], [`Context`] |
//! | send events | [`Listener`], [`Context::emit`] |
//! | build and change the tree | [`GameObject`](struct@GameObject), [`Engine`] |
//! | test with stand-ins | [`EngineBuilder`] |
//! | inject without an engine | [`Container`] |
//! | see the wiring | the `inspect` module, behind the feature of that name |
//! | snapshot, undo and save | the `di-memento` crate |
//!
//! # Guarantees
//!
//! - A marked field always holds what its mark would find now.
//! - A change is whole or nothing: `Err` means that nothing happened.
//! - Fields are filled before any hook runs, and order never depends on linking or the allocator.
//! - No handle dangles or comes to point at another value.
//!
//! An engine stays on its thread. Managers are collected by the linker, so a crate that your code
//! never names needs `use that_crate as _;`.
//!
//! # Logging
//!
//! The `log` crate gets who added or removed a manager (`debug`), fetched one (`trace`) or missed
//! one (`warn`), with the caller's source line, and each queued change that was refused (`error`).

mod blueprint;
mod builder;
mod container;
mod dep;
mod error;
mod globals;
mod hint;
mod id;
mod ledger;
mod meta;
mod name;
mod need;
mod object;
mod order;
mod record;
mod runtime;
mod shelf;
mod slot;
mod sort;
mod store;
mod tree;
mod type_map;
mod values;
mod world;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;
#[cfg(feature = "inspect")]
pub mod inspect;
#[cfg(feature = "state")]
#[doc(hidden)]
pub mod state;

pub use di_core_macros::{Behavior, GameObject, provides, singleton};

pub use crate::builder::EngineBuilder;
pub use crate::container::Container;
pub use crate::dep::Dep;
pub use crate::error::{Error, ErrorKind};
pub use crate::id::ObjectId;
pub use crate::meta::Behavior;
pub use crate::object::GameObject;
pub use crate::runtime::{Context, Engine, Lifecycle, Listener, Manager};
pub use crate::slot::{Ref, RefMut};

/// What most files of a game need: `use di_core::prelude::*;`
pub mod prelude {
    pub use crate::{
        Behavior, Container, Context, Dep, Engine, GameObject, Lifecycle, Listener, Manager,
        ObjectId, provides, singleton,
    };
}
