//! Values on their way onto objects, or into the globals.

use std::any::Any;
use std::collections::VecDeque;

use crate::meta::{Behavior, Wiring};
use crate::name::Name;
use crate::slot::{Loose, Parcel, ValueType};

#[derive(Default)]
pub(crate) struct Values {
    parcel: Parcel<&'static Label>,
    names: VecDeque<Name>,
}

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
        let label = const { &Label { wiring: Some(Wiring::of::<B>()), is_named: false } };
        self.parcel.push(label, behavior);
    }

    #[inline(always)]
    pub fn push<T: Any>(&mut self, name: Option<Name>, value: T) {
        match name {
            None => self.parcel.push(&Label { wiring: None, is_named: false }, value),
            Some(name) => {
                self.parcel.push(&Label { wiring: None, is_named: true }, value);
                self.names.push_back(name);
            }
        }
    }

    #[inline(always)]
    pub fn take(&mut self) -> Option<Arrival<'_>> {
        let (label, value) = self.parcel.take()?;
        let name = if label.is_named { self.names.pop_front() } else { None };
        Some(Arrival { value, wiring: label.wiring, name })
    }

    /// Takes the next value, if it has no name and `accept` gives something for its type.
    #[inline(always)]
    pub fn take_unnamed<R>(
        &mut self,
        accept: impl FnOnce(&'static ValueType) -> Option<R>,
    ) -> Option<(R, Loose<'_>)> {
        self.parcel.take_if(|ty, label| if label.is_named { None } else { accept(ty) })
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.parcel.is_empty()
    }

    /// The bytes that it keeps when it is empty.
    #[inline]
    pub fn footprint(&self) -> usize {
        self.parcel.capacity() + self.names.capacity() * size_of::<Name>()
    }
}
