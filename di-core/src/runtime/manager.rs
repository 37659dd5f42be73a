//! `T::instance()`.

use std::panic::Location;

use crate::dep::Dep;
use crate::error::Error;
use crate::globals::instance;

/// Reaches a manager or another global from anywhere on the engine's thread.
///
/// Every type has this, so that it works for foreign types too. Where you can, prefer an
/// `#[inject_global]` field, which is checked when its owner is attached.
pub trait Manager: 'static {
    /// The global of this type in the engine whose call is running, or else in the thread's only
    /// engine.
    ///
    /// # Errors
    /// If there is no such engine, or it has no such global.
    #[inline]
    #[track_caller]
    fn instance() -> Result<Dep<Self>, Error> {
        instance(Location::caller())
    }
}

impl<T: ?Sized + 'static> Manager for T {}
