//! Copies values of one type out of an engine and back, a page at a time.

use std::any::{Any, TypeId};
use std::sync::Arc;

use super::pages::rank;
use crate::id::ObjectId;
use crate::name::Name;
use crate::slot::{self, SlotRef, ValueType};
use crate::values::Values;

/// How one type is copied.
pub trait Transfer: 'static {
    /// The type in the engine.
    type Value: 'static;
    /// What an image holds of it.
    type Saved: Clone + Send + Sync + 'static;
    /// Whether images leave it alone as a global.
    const SEPARATE: bool;

    /// Copies the saved fields.
    fn capture(value: &Self::Value) -> Self::Saved;
    /// Overwrites the saved fields, and leaves the others alone.
    fn apply(value: &mut Self::Value, saved: &Self::Saved);
    /// Makes a value whose other fields are at their default.
    fn revive(saved: &Self::Saved) -> Self::Value;
}

/// Finds the copier of a type, if it can be saved.
pub type Copiers = fn(TypeId) -> Option<Copier>;

/// The program's copiers, submitted through `inventory`, for code that no caller can hand them to.
pub struct Catalog(pub Copiers);

inventory::collect!(Catalog);

impl Catalog {
    /// `None` where `di-memento` is not linked.
    pub(crate) fn copiers() -> Option<Copiers> {
        inventory::iter::<Self>().next().map(|catalog| catalog.0)
    }
}

/// Which value a saved one is a copy of.
#[derive(Clone, PartialEq)]
pub(super) struct Entry {
    pub serial: u64,
    pub owner: ObjectId,
    /// Boxed, because few have one.
    pub name: Option<Box<Name>>,
}

pub(super) type Entries = Arc<[Entry]>;

/// Saved values of one type. Pages with the same members share their entries.
pub(super) struct Page<V: ?Sized = dyn SavedList> {
    pub copier: Copier,
    /// For a copy of a pool's page, the slots that were live.
    pub slots: u64,
    pub entries: Entries,
    pub saved: V,
}

/// A `Vec` of one type's saved form.
pub(super) trait SavedList: Any + Send + Sync {
    fn at(&self, index: usize) -> &dyn Any;
    /// Where the values lie.
    fn start(&self) -> *const u8;
}

impl<S: Send + Sync + 'static> SavedList for Vec<S> {
    fn at(&self, index: usize) -> &dyn Any {
        &self[index]
    }

    fn start(&self) -> *const u8 {
        self.as_ptr().cast()
    }
}

impl Page {
    fn typed<X: Transfer>(&self) -> &[X::Saved] {
        let saved: &dyn Any = &self.saved;
        saved.downcast_ref::<Vec<X::Saved>>().expect("a page is read by its own copier")
    }
}

/// A [`Transfer`] with its types erased.
#[derive(Clone, Copy)]
pub struct Copier(pub(super) &'static Methods);

/// A capture gives `None` if a value is borrowed mutably. The callers of the others check for borrows.
pub(super) struct Methods {
    pub ty: &'static ValueType,
    pub is_separate: bool,
    capture: fn(Copier, Selection<'_>, Entries) -> Option<Arc<Page>>,
    pub apply_page: fn(&slot::Page, u64, &Page),
    pub apply: fn(SlotRef<'_>, &Page, usize),
    pub revive: fn(&Page, usize, &mut Values),
    seal: fn(Copier, Box<dyn Any>, Entries) -> Arc<Page>,
}

#[derive(Clone, Copy)]
pub(super) enum Selection<'a> {
    Page(&'a slot::Page),
    Slots(&'a [SlotRef<'a>]),
}

impl Copier {
    /// The copier for `X::Value`.
    pub const fn of<X: Transfer>() -> Self {
        Self(
            const {
                &Methods {
                    ty: ValueType::of::<X::Value>(),
                    is_separate: X::SEPARATE,
                    capture: capture::<X>,
                    apply_page: apply_page::<X>,
                    apply: apply::<X>,
                    revive: revive::<X>,
                    seal: seal::<X::Saved>,
                }
            },
        )
    }

    pub(super) fn capture(self, selection: Selection<'_>, entries: Entries) -> Option<Arc<Page>> {
        (self.0.capture)(self, selection, entries)
    }

    /// Makes a page of a `Vec` of the saved form.
    pub(super) fn seal(self, saved: Box<dyn Any>, entries: Entries) -> Arc<Page> {
        (self.0.seal)(self, saved, entries)
    }

    /// Whether images leave the type alone as a global.
    pub fn is_separate(self) -> bool {
        self.0.is_separate
    }
}

fn capture<X: Transfer>(
    copier: Copier,
    selection: Selection<'_>,
    entries: Entries,
) -> Option<Arc<Page>> {
    let (slots, saved) = match selection {
        Selection::Page(page) => (page.live(), page.map(X::capture)?),
        Selection::Slots(slots) => {
            let mut saved = Vec::with_capacity(slots.len());
            for slot in slots {
                saved.push(X::capture(&*slot.read()?));
            }
            (0, saved)
        }
    };
    Some(Arc::new(Page { copier, slots, entries, saved }))
}

fn apply_page<X: Transfer>(page: &slot::Page, chosen: u64, from: &Page) {
    let saved = from.typed::<X>();
    page.zip_mut(chosen, |index| &saved[rank(from.slots, index)..], X::apply);
}

fn apply<X: Transfer>(slot: SlotRef<'_>, from: &Page, index: usize) {
    if let Some(mut value) = slot.write() {
        X::apply(&mut value, &from.typed::<X>()[index]);
    }
}

fn revive<X: Transfer>(from: &Page, index: usize, values: &mut Values) {
    values.push(from.entries[index].name.as_deref().cloned(), X::revive(&from.typed::<X>()[index]));
}

fn seal<S: Send + Sync + 'static>(
    copier: Copier,
    mut saved: Box<dyn Any>,
    entries: Entries,
) -> Arc<Page> {
    // `Box::downcast` would be compiled once more for each type.
    let saved: Vec<S> =
        std::mem::take(saved.downcast_mut().expect("a list is sealed by its own copier"));
    Arc::new(Page { copier, slots: 0, entries, saved })
}
