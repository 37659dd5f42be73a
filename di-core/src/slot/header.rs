//! The layout of one slot.

use std::cell::{Cell, UnsafeCell};

use crate::error::Site;

/// A value with its counts. Public only so that `#[provides]` can coerce a reference to one.
#[repr(C)]
pub struct Slot<T: ?Sized> {
    pub(super) header: Header,
    pub(super) value: UnsafeCell<T>,
}

#[repr(C)]
pub(super) struct Header {
    pub handles: Cell<u32>,
    /// A `READER` for each reader, or `WRITER`; plus `GONE` once the value has been removed.
    pub state: Cell<u16>,
    /// The distance from the chunk's first slot.
    pub place: u16,
    /// Where the value was last borrowed or removed. `None` stands for the engine.
    #[cfg(debug_assertions)]
    site: Cell<Option<Site>>,
}

pub(super) const READER: u16 = 1;
pub(super) const WRITER: u16 = 0x7fff;
pub(super) const GONE: u16 = 0x8000;

impl Header {
    #[inline(always)]
    pub fn new(place: u16) -> Self {
        Self {
            handles: Cell::new(1),
            state: Cell::new(0),
            place,
            #[cfg(debug_assertions)]
            site: Cell::new(None),
        }
    }

    #[inline(always)]
    pub fn remember(&self, _site: Option<Site>) {
        #[cfg(debug_assertions)]
        self.site.set(_site);
    }

    pub fn site(&self) -> Option<Site> {
        #[cfg(debug_assertions)]
        return self.site.get();
        #[cfg(not(debug_assertions))]
        None
    }
}
