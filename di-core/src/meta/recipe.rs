//! How a manager is built.

use std::panic::Location;

use super::behavior::{Hooks, Spec};
use super::field::{FieldInfo, Wires};
use crate::error::{Cause, Site};
use crate::slot::{Owned, ValueType};

/// When a manager is built.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// With its engine.
    Eager,
    /// On first use.
    Lazy,
}

/// Turns what a `#[singleton]` function returns into its manager.
pub struct Output<R, T>(pub(crate) fn(R) -> Result<T, Cause>);

type Build = dyn Fn(Wires<'_>) -> Result<Owned, Cause> + Send + Sync;

/// One `#[singleton]` that engines build.
pub struct Recipe {
    pub(crate) ty: &'static ValueType,
    pub(crate) mode: Mode,
    /// `None` for a struct that is built from `Default`.
    pub(crate) function: Option<&'static str>,
    pub(crate) parameters: Vec<FieldInfo>,
    pub(crate) hooks: Hooks,
    pub(crate) build: Box<Build>,
    pub(crate) site: Site,
}

impl Recipe {
    /// `#[singleton]` on a struct.
    #[track_caller]
    pub fn from_default<T: Default + 'static>(mode: Mode) -> Self {
        Self {
            ty: ValueType::of::<T>(),
            mode,
            function: None,
            parameters: Vec::new(),
            hooks: Hooks::default(),
            build: Box::new(|_| Ok(Owned::new(T::default()))),
            site: Location::caller(),
        }
    }

    /// `#[singleton]` on a function.
    #[track_caller]
    pub fn from_fn<R: 'static, T: 'static>(
        function: &'static str,
        mode: Mode,
        output: &Output<R, T>,
        hooks: Hooks,
        parameters: fn(&mut Spec),
        call: fn(&mut Wires<'_>) -> R,
    ) -> Self {
        let unwrap = output.0;
        Self {
            ty: ValueType::of::<T>(),
            mode,
            function: Some(function),
            parameters: Spec::of(parameters).fields,
            hooks,
            build: Box::new(move |mut wires| unwrap(call(&mut wires)).map(Owned::new)),
            site: Location::caller(),
        }
    }
}
