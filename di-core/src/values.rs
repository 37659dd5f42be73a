//! Values on their way onto objects, or into the globals.

use std::any::Any;
use std::collections::VecDeque;

use crate::meta::{Behavior, Wiring};
use crate::name::Name;
use crate::record::Record;
use crate::slot::{Batch, Label, LabelOf, Loose, Page, Parcel, ValueType};

#[derive(Default)]
pub(crate) struct Values {
    parcel: Parcel<Note>,
    names: VecDeque<Name>,
}

struct Note {
    wiring: Option<&'static Wiring>,
    is_named: bool,
}

/// The type of a value, and whether it has a name.
#[derive(Clone, Copy)]
pub(crate) struct Kind(&'static Label<Note>);

impl Kind {
    /// Quicker to compare than a `TypeId`. One kind may have several, but two never share one.
    #[inline(always)]
    pub fn address(self) -> usize {
        std::ptr::from_ref(self.0).addr()
    }

    #[inline]
    pub fn ty(self) -> &'static ValueType {
        self.0.ty()
    }

    #[inline]
    pub fn wiring(self) -> Option<&'static Wiring> {
        self.0.note.wiring
    }

    #[inline(always)]
    pub fn is_named(self) -> bool {
        self.0.note.is_named
    }
}

/// One of [`Values`].
pub(crate) struct Arrival<'a> {
    pub value: Loose<'a>,
    pub kind: Kind,
    pub names: Names<'a>,
}

/// The names of the values that are left. A value's is taken only if it has one, which is seldom.
pub(crate) struct Names<'a>(&'a mut VecDeque<Name>);

impl Names<'_> {
    pub fn of(self, kind: Kind) -> Option<Name> {
        if kind.is_named() { self.0.pop_front() } else { None }
    }
}

impl Values {
    #[inline(always)]
    pub fn push_behavior<B: Behavior>(&mut self, behavior: B) {
        let label =
            const { &LabelOf::new(Note { wiring: Some(Wiring::of::<B>()), is_named: false }) };
        self.parcel.push(label, behavior);
    }

    #[inline(always)]
    pub fn push<T: Any>(&mut self, name: Option<Name>, value: T) {
        let unnamed = const { &LabelOf::new(Note { wiring: None, is_named: false }) };
        let named = const { &LabelOf::new(Note { wiring: None, is_named: true }) };
        self.parcel.push(if name.is_some() { named } else { unnamed }, value);
        if let Some(name) = name {
            self.names.push_back(name);
        }
    }

    #[inline(always)]
    pub fn take(&mut self) -> Option<Arrival<'_>> {
        let (label, value) = self.parcel.take()?;
        Some(Arrival { value, kind: Kind(label), names: Names(&mut self.names) })
    }

    /// Equal for values that are alike, and seldom for others.
    #[inline(always)]
    pub fn likeness(&self) -> (usize, Option<usize>) {
        (self.parcel.size(), self.parcel.labels().next().map(|label| Kind(label).address()))
    }

    /// Lets the buffers serve again, once all has been taken.
    #[inline(always)]
    pub fn reset(&mut self) {
        self.parcel.reset();
    }

    /// In proportion to the bytes that it keeps when it is empty.
    #[inline]
    pub fn footprint(&self) -> usize {
        self.parcel.capacity()
    }
}

/// The values of several objects that have the same kinds in the same order.
pub(crate) struct Run<'a> {
    batch: Batch<'a, Note>,
}

impl<'a> Run<'a> {
    /// One that nothing can join.
    #[inline(always)]
    pub fn new() -> Self {
        Self { batch: Batch::new() }
    }

    /// Readies it for objects like this one, if their values are few and have no names.
    #[inline(always)]
    pub fn ready_for(&mut self, like: &Values) -> bool {
        like.names.is_empty() && self.batch.ready_for(&like.parcel)
    }

    #[inline(always)]
    pub fn kinds(&self) -> impl Iterator<Item = Kind> {
        self.batch.labels().map(Kind)
    }

    /// Takes the values of each object in turn, until one has other kinds.
    #[inline(always)]
    pub fn join(&mut self, objects: impl Iterator<Item = &'a mut Values>) {
        self.batch.join(objects.map(|values| &mut values.parcel));
    }

    /// The number of objects.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.batch.len()
    }

    /// See [`Page::insert_from`].
    #[inline(always)]
    pub fn move_to(&mut self, page: &mut Page, first: Record, values_each: u64) -> u64 {
        page.insert_from(&mut self.batch, first, values_each)
    }
}
