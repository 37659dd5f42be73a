//! The engine, and the hooks that it runs.

mod apply;
mod changes;
mod context;
mod engine;
mod frame;
mod hooks;
mod lifecycle;
mod lookups;
mod manager;
mod queue;
mod requests;

#[cfg(feature = "state")]
pub(crate) use self::apply::Postponed;
pub use self::context::Context;
pub use self::engine::Engine;
pub use self::lifecycle::{Lifecycle, Listener, Provides, Subscribed};
pub use self::manager::Manager;
