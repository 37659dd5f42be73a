//! Values on their way onto objects, or into the globals.

use std::any::Any;
use std::collections::VecDeque;

use crate::ledger::Record;
use crate::meta::{Behavior, Wiring};
use crate::name::Name;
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
    /// Its name comes first, if it has one.
    pub names: Names<'a>,
}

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

    /// True only if both have the same kinds in the same order.
    #[inline(always)]
    pub fn is_like(&self, other: &Self) -> bool {
        self.parcel.size() == other.parcel.size()
            && self.parcel.labels().zip(other.parcel.labels()).all(|(a, b)| std::ptr::eq(a, b))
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
    values_each: usize,
}

impl Values {
    /// Their number, if they can be part of a [`Run`]: they are few and have no names, and no two
    /// are of one type, which a run would not store in attach order.
    #[inline(always)]
    pub fn count_for_run(&self) -> Option<usize> {
        const FEW: usize = 32;
        let (mut rest, mut count) = (self.parcel.labels(), 0);
        while let Some(label) = rest.next() {
            count += 1;
            let is_same_type = |other: &Label<Note>| other.ty().id() == label.ty().id();
            if count > FEW || rest.clone().take(FEW).any(is_same_type) {
                return None;
            }
        }
        self.names.is_empty().then_some(count)
    }
}

impl<'a> Run<'a> {
    /// Starts with the values of one object, whose [count](Values::count_for_run) is given.
    #[inline(always)]
    pub fn of(values: &'a mut Values, count: usize) -> Self {
        Self { batch: Batch::of(&mut values.parcel), values_each: count }
    }

    /// Takes the values of one more object, if they are of the same kinds.
    #[inline(always)]
    pub fn join(&mut self, values: &'a mut Values) -> bool {
        self.batch.join(&mut values.parcel)
    }

    /// The number of objects.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.batch.len()
    }

    #[inline(always)]
    pub fn next_kind(&self) -> Option<Kind> {
        self.batch.labels().next().map(Kind)
    }

    /// See [`Page::insert_from`]. Attach order is object by object.
    #[inline(always)]
    pub fn move_to(&mut self, page: &mut Page, record: &mut Record) -> (u64, usize) {
        page.insert_from(&mut self.batch, record, self.values_each as u64)
    }
}
