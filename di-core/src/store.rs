//! The pages of all an engine's values, and the pools that fill them.

use std::cell::Cell;

use crate::ledger::{PAGE, Record, bits};
use crate::slot::{Loose, Page, SlotRef, Supply, ValueType};

pub(crate) type ColumnId = u16;
pub(crate) type PageId = u32;

/// Where an object's value is stored: its page, whether it has a name, and its index on the page.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Member(pub u32);

impl Member {
    const NAMED: u32 = PAGE;
    const PER_PAGE: u32 = 2 * PAGE;

    #[inline(always)]
    pub fn new(page: PageId, index: u32) -> Self {
        Self(page * Self::PER_PAGE + index)
    }

    pub fn named(self) -> Self {
        Self(self.0 | Self::NAMED)
    }

    #[inline(always)]
    pub fn page(self) -> PageId {
        self.0 / Self::PER_PAGE
    }

    #[inline(always)]
    pub fn index(self) -> u32 {
        self.0 % PAGE
    }

    #[inline(always)]
    pub fn is_named(self) -> bool {
        self.0 & Self::NAMED != 0
    }
}

/// Which pool a page belongs to.
#[derive(Clone, Copy)]
pub(crate) struct Home {
    pub column: ColumnId,
    pub is_transient: bool,
}

pub(crate) struct Stored {
    pub page: Page,
    pub home: Home,
    /// Scratch space for the roster of its column.
    pub unclaimed: Cell<u64>,
}

/// One table for all types, so that a [`Member`] is small and leads straight to its value.
#[derive(Default)]
pub(crate) struct Store(Vec<Stored>);

impl std::ops::Index<PageId> for Store {
    type Output = Stored;

    #[inline(always)]
    fn index(&self, page: PageId) -> &Stored {
        &self.0[page as usize]
    }
}

impl std::ops::IndexMut<PageId> for Store {
    #[inline(always)]
    fn index_mut(&mut self, page: PageId) -> &mut Stored {
        &mut self.0[page as usize]
    }
}

impl Store {
    #[inline(always)]
    pub fn home(&self, member: Member) -> Home {
        self[member.page()].home
    }

    #[inline(always)]
    pub fn slot(&self, member: Member) -> SlotRef<'_> {
        self[member.page()].page.slot(member.index())
    }

    #[inline]
    pub fn record(&self, member: Member) -> Record {
        self[member.page()].page.record(member.index())
    }
}

/// The pages that hold the saved values of one type, or the transient ones.
pub(crate) struct Pool {
    home: Home,
    supply: Supply,
    /// By their numbers in this pool.
    pub pages: Vec<PageId>,
    filling: PageId,
    pub len: usize,
}

impl Pool {
    pub fn new(ty: &'static ValueType, home: Home) -> Self {
        Self { home, supply: Supply::new(ty), pages: Vec::new(), filling: PageId::MAX, len: 0 }
    }

    #[inline(always)]
    pub fn insert(&mut self, store: &mut Store, value: Loose<'_>, record: Record) -> Member {
        let page = match store.0.get_mut(self.filling as usize) {
            Some(Stored { page, .. }) if page.has_room() => page,
            _ => self.open_page(store),
        };
        self.len += 1;
        Member::new(self.filling, page.insert(value, record))
    }

    #[cold]
    fn open_page<'s>(&mut self, store: &'s mut Store) -> &'s mut Page {
        let reopened = self.supply.ledger.open.borrow_mut().pop_front();
        self.filling = reopened.map(|number| self.pages[number as usize]).unwrap_or_else(|| {
            let id = store.0.len() as PageId;
            assert!(id < u32::MAX / Member::PER_PAGE, "an engine holds fewer than 2^31 values");
            let (page, unclaimed) = (self.supply.page(), Cell::new(0));
            store.0.push(Stored { page, home: self.home, unclaimed });
            self.pages.push(id);
            id
        });
        let page = &mut store[self.filling].page;
        page.open();
        page
    }

    /// Every value, in no meaningful order. None is marked as named.
    pub fn members(&self, store: &Store) -> impl Iterator<Item = Member> {
        let on_page = |&id: &PageId| bits(store[id].page.live()).map(move |at| Member::new(id, at));
        self.pages.iter().flat_map(on_page)
    }
}

#[cfg(feature = "state")]
impl Pool {
    #[inline]
    pub fn page<'s>(&self, store: &'s Store, number: u32) -> &'s Page {
        &store[self.pages[number as usize]].page
    }

    /// The numbers of the pages that have changed since they were marked clean.
    pub fn changed_pages(&self) -> Vec<u32> {
        self.supply.ledger.changed.borrow().clone()
    }

    pub fn mark_clean(&self, store: &Store) {
        for number in self.supply.ledger.changed.borrow_mut().drain(..) {
            self.page(store, number).mark_clean();
        }
    }
}
