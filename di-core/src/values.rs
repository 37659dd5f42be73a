//! Values on their way onto objects, or into the globals.

use std::any::Any;
use std::collections::VecDeque;

use crate::meta::{Behavior, Wiring};
use crate::name::Name;
use crate::slot::{Loose, Parcel, ValueType};

#[derive(Default)]
pub(crate) struct Values {
    parcel: Parcel<Label>,
    names: VecDeque<Name>,
}

#[derive(Clone, Copy)]
struct Label {
    wiring: Option<&'static Wiring>,
    is_named: bool,
}

/// One of [`Values`].
pub(crate) struct Arrival<'a> {
    pub value: Loose<'a>,
    pub wiring: Option<&'static Wiring>,
    pub name: Option<Name>,
}

impl Values {
    #[inline(always)]
    pub fn push_behavior<B: Behavior>(&mut self, behavior: B) {
        self.parcel.push(Label { wiring: Some(Wiring::of::<B>()), is_named: false }, behavior);
    }

    #[inline(always)]
    pub fn push<T: Any>(&mut self, name: Option<Name>, value: T) {
        self.parcel.push(Label { wiring: None, is_named: name.is_some() }, value);
        if let Some(name) = name {
            self.names.push_back(name);
        }
    }

    #[inline(always)]
    pub fn take(&mut self) -> Option<Arrival<'_>> {
        let (label, value) = self.parcel.take()?;
        let name = if label.is_named { self.names.pop_front() } else { None };
        Some(Arrival { value, wiring: label.wiring, name })
    }

    /// The type of the next value, unless that has a name.
    #[inline(always)]
    pub fn next_unnamed(&self) -> Option<&'static ValueType> {
        self.parcel.peek().filter(|(_, label)| !label.is_named).map(|(ty, _)| ty)
    }

    /// As [`take`](Self::take), for a value that has no name.
    #[inline(always)]
    pub fn take_loose(&mut self) -> Option<Loose<'_>> {
        self.parcel.take().map(|(_, value)| value)
    }

    /// The bytes that it keeps when it is empty.
    #[inline]
    pub fn footprint(&self) -> usize {
        self.parcel.capacity() + self.names.capacity() * size_of::<Name>()
    }
}
