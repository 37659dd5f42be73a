//! Marked fields: their shapes, where they look, and how they are filled.

use std::any::{TypeId, type_name};

use super::provision::view;
use crate::dep::Dep;
use crate::error::Site;
use crate::slot::{Handle, Series};

/// Where a marked field looks.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Scope {
    /// `#[inject]`
    Own,
    /// `#[inject(recursive)]`
    Recursive,
    /// `#[inject(parent)]`
    Parent,
    /// `#[inject(parent, recursive)]`
    ParentRecursive,
    /// `#[inject_global]`
    Global,
}

impl Scope {
    #[inline]
    pub(crate) fn starts_at_own(self) -> bool {
        matches!(self, Self::Own | Self::Recursive)
    }

    #[inline]
    pub(crate) fn is_recursive(self) -> bool {
        matches!(self, Self::Recursive | Self::ParentRecursive)
    }

    #[inline]
    pub(crate) fn reaches_globals(self) -> bool {
        !matches!(self, Self::Own | Self::Parent)
    }
}

/// How many providers a field takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arity {
    /// `Dep<T>`
    One,
    /// `Option<Dep<T>>`
    Optional,
    /// `Vec<Dep<T>>`
    Many,
}

/// The type of a marked field.
pub trait Field: Default + 'static {
    /// The type or trait that is looked for.
    type Target: ?Sized + 'static;
    /// How many are taken.
    const ARITY: Arity;

    /// Builds the field from its providers. Only a `Vec` calls `next` more than once.
    fn collect(next: impl FnMut() -> Option<Dep<Self::Target>>) -> Self;

    /// Builds the field from its only provider.
    fn of(sole: Dep<Self::Target>) -> Self;
}

impl<T: ?Sized + 'static> Field for Dep<T> {
    type Target = T;
    const ARITY: Arity = Arity::One;

    #[inline(always)]
    fn collect(mut next: impl FnMut() -> Option<Dep<T>>) -> Self {
        next().unwrap_or_default()
    }

    #[inline(always)]
    fn of(sole: Dep<T>) -> Self {
        sole
    }
}

impl<T: ?Sized + 'static> Field for Option<Dep<T>> {
    type Target = T;
    const ARITY: Arity = Arity::Optional;

    #[inline(always)]
    fn collect(mut next: impl FnMut() -> Option<Dep<T>>) -> Self {
        next()
    }

    #[inline(always)]
    fn of(sole: Dep<T>) -> Self {
        Some(sole)
    }
}

impl<T: ?Sized + 'static> Field for Vec<Dep<T>> {
    type Target = T;
    const ARITY: Arity = Arity::Many;

    fn collect(next: impl FnMut() -> Option<Dep<T>>) -> Self {
        std::iter::from_fn(next).collect()
    }

    #[inline(always)]
    fn of(sole: Dep<T>) -> Self {
        vec![sole]
    }
}

/// A type or trait that a call asks for.
#[derive(Clone, Copy)]
pub(crate) struct Wanted {
    pub key: TypeId,
    pub key_name: &'static str,
}

impl Wanted {
    #[inline(always)]
    pub fn of<T: ?Sized + 'static>() -> Self {
        Self { key: TypeId::of::<T>(), key_name: type_name::<T>() }
    }
}

/// A marked field, or a parameter of a `#[singleton]` function.
#[derive(Clone)]
pub(crate) struct FieldInfo {
    /// `health`, or `weapon.ammo` inside a nested part.
    pub path: String,
    pub key: TypeId,
    pub key_name: &'static str,
    pub name: Option<&'static str>,
    pub arity: Arity,
    pub scope: Scope,
    pub site: Site,
}

/// Hands out providers to the marked fields of a value, in the order of their declaration.
pub trait Source {
    /// Fills the next field.
    fn fill<F: Field>(&mut self, field: &mut F, name: Option<&'static str>);
}

/// The providers that were found for one value: one entry for a single field, and for a `Vec`, its
/// providers and then `None`.
pub struct Wires<'a>(std::slice::Iter<'a, Option<Handle>>);

impl<'a> Wires<'a> {
    #[inline]
    pub(crate) fn new(providers: &'a [Option<Handle>]) -> Self {
        Self(providers.iter())
    }

    /// The next field or parameter.
    #[inline]
    pub fn take<F: Field>(&mut self) -> F {
        F::collect(|| self.0.next()?.clone().map(view))
    }
}

impl Source for Wires<'_> {
    #[inline]
    fn fill<F: Field>(&mut self, field: &mut F, _: Option<&'static str>) {
        *field = self.take();
    }
}

/// Fills the next value of a run, if each of its fields has one provider of the very type that
/// it asks for. Each series has a provider for each value of the run, or one for all.
pub(super) struct RunWires<'a, 'b> {
    pub providers: &'b mut [Series<'a>],
    pub taken: usize,
}

impl Source for RunWires<'_, '_> {
    #[inline(always)]
    fn fill<F: Field>(&mut self, field: &mut F, _: Option<&'static str>) {
        *field = F::of(Dep(self.providers[self.taken].next()));
        self.taken += 1;
    }
}
