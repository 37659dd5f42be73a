//! The values of an image, one by one.

use std::any::{Any, TypeId};
use std::sync::Arc;

use super::copier::{Entry, Page};
use crate::id::ObjectId;
use crate::name::Name;
use crate::sort::sort_by_first;

/// One value of an image. It only points there, since a save lists every one.
#[derive(Clone, Copy)]
pub struct SavedValue<'a> {
    pub(super) page: &'a Arc<Page>,
    pub(super) index: u32,
}

impl<'a> SavedValue<'a> {
    #[inline]
    pub(super) fn entry(self) -> &'a Entry {
        &self.page.entries[self.index as usize]
    }

    /// Its type in the engine.
    #[inline]
    pub fn value_type(self) -> TypeId {
        self.page.copier.0.ty.id()
    }

    /// `None` for a global without an object.
    #[inline]
    pub fn owner(self) -> Option<ObjectId> {
        Some(self.entry().owner).filter(|&owner| owner != ObjectId::NONE)
    }

    /// The name that it answers to.
    #[inline]
    pub fn name(self) -> Option<&'a str> {
        self.entry().name.as_deref().map(Name::as_str)
    }

    /// Its [`Transfer::Saved`](super::Transfer::Saved).
    #[inline]
    pub fn saved(self) -> &'a dyn Any {
        self.page.saved.at(self.index as usize)
    }
}

/// The globals, each on a page of its own, then the values of `pages` by serial.
pub(super) fn in_attach_order<'a>(
    globals: &[&'a Arc<Page>],
    pages: &[&'a Arc<Page>],
) -> Vec<SavedValue<'a>> {
    let (mut count, mut first, mut last) = (0, u64::MAX, 0);
    for page in pages {
        count += page.entries.len();
        for entry in &*page.entries {
            (first, last) = (first.min(entry.serial), last.max(entry.serial));
        }
    }
    let mut values = Vec::with_capacity(globals.len() + count);
    values.extend(globals.iter().map(|&page| SavedValue { page, index: 0 }));
    let Some(&any) = pages.first().filter(|_| count > 0) else { return values };
    // Serials without gaps, as a loaded image has, are their own places.
    if last - first + 1 == count as u64 {
        values.resize(globals.len() + count, SavedValue { page: any, index: 0 });
        let places = &mut values[globals.len()..];
        for &page in pages {
            for (index, entry) in page.entries.iter().enumerate() {
                places[(entry.serial - first) as usize] = SavedValue { page, index: index as u32 };
            }
        }
        return values;
    }
    let mut sorted = Vec::with_capacity(count);
    for (number, page) in pages.iter().enumerate() {
        let places = (number as u64) << 32..;
        sorted.extend(page.entries.iter().map(|entry| entry.serial).zip(places));
    }
    sort_by_first(&mut sorted);
    let value = |&(_, place): &(u64, u64)| SavedValue {
        page: pages[(place >> 32) as usize],
        index: place as u32,
    };
    values.extend(sorted.iter().map(value));
    values
}
