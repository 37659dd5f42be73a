//! The pages of all an engine's values, and the pools that fill them.

use std::cell::Cell;

use crate::ledger::{PAGE, bits};
use crate::meta::TypeInfo;
use crate::record::Record;
use crate::slot::{Page, Series, SlotRef, Supply};

pub(crate) type ColumnId = u16;
pub(crate) type PageId = u32;
pub(crate) const NO_PAGE: PageId = PageId::MAX;

/// Where an object's value is stored: its page, whether it has a name, and its index on the page.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Member(pub u32);

impl Member {
    /// The bit below it is never set, so what comes [after](Self::after) a page's last is no member.
    const NAMED: u32 = 2 * PAGE;
    const PER_PAGE: u32 = 4 * PAGE;

    #[inline(always)]
    pub fn new(page: PageId, index: u32) -> Self {
        Self(page * Self::PER_PAGE + index)
    }

    /// The one that lies this many slots further on.
    #[inline(always)]
    pub fn after(self, slots: u32) -> Self {
        Self(self.0 + slots)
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

    /// Whether both are on one page, and both or neither has a name.
    #[inline(always)]
    pub fn is_beside(self, other: Self) -> bool {
        self.0 ^ other.0 < PAGE
    }

    #[inline(always)]
    pub fn is_named(self) -> bool {
        self.0 & Self::NAMED != 0
    }
}

/// Values on one page, without regard to their names.
#[derive(Clone, Copy, Default)]
pub(crate) struct Members {
    pub page: PageId,
    /// One bit for each.
    pub slots: u64,
}

impl Members {
    #[inline(always)]
    pub fn of(member: Member) -> Self {
        Self { page: member.page(), slots: 1 << member.index() }
    }

    pub fn iter(self) -> impl Iterator<Item = Member> {
        bits(self.slots).map(move |index| Member::new(self.page, index))
    }

    pub fn last(self) -> Member {
        Member::new(self.page, self.slots.ilog2())
    }

    /// If there is none, the result means nothing.
    #[inline(always)]
    pub fn first(self) -> Member {
        Member::new(self.page, self.slots.trailing_zeros())
    }

    #[inline(always)]
    pub fn take_first(&mut self) -> Member {
        let first = self.first();
        self.slots &= self.slots.wrapping_sub(1);
        first
    }
}

pub(crate) struct Stored {
    pub page: Page,
    pub info: &'static TypeInfo,
    pub column: ColumnId,
    /// Whether it took the last value of its type, so that the roster has its room listed.
    pub is_filling: bool,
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
    pub fn column(&self, member: Member) -> ColumnId {
        self[member.page()].column
    }

    #[inline(always)]
    pub fn slot(&self, member: Member) -> SlotRef<'_> {
        self[member.page()].page.get(member.index()).expect("a member has a value")
    }

    #[inline(always)]
    pub fn series(&self, Members { page, slots }: Members) -> Series<'_> {
        self[page].page.series(slots)
    }

    #[inline]
    pub fn record(&self, member: Member) -> Record {
        self[member.page()].page.record(member.index())
    }
}

/// The pages that hold the saved values of one type, or the transient ones.
pub(crate) struct Pool {
    info: &'static TypeInfo,
    column: ColumnId,
    supply: Supply,
    /// By their numbers in this pool.
    pub pages: Vec<PageId>,
    filling: PageId,
}

impl Pool {
    pub fn new(info: &'static TypeInfo, column: ColumnId) -> Self {
        Self { info, column, supply: Supply::new(info.ty), pages: Vec::new(), filling: NO_PAGE }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.supply.ledger.values.get()
    }

    /// The page that takes the next value.
    pub fn page_with_room(&mut self, store: &mut Store) -> PageId {
        if self.filling == NO_PAGE || store[self.filling].page.room() == 0 {
            let open = self.supply.ledger.open.borrow_mut().pop_front();
            self.filling = match open {
                Some(number) => self.pages[number as usize],
                None => self.add_page(store),
            };
            store[self.filling].page.open();
            store[self.filling].is_filling = false;
        }
        self.filling
    }

    fn add_page(&mut self, store: &mut Store) -> PageId {
        let id = store.0.len() as PageId;
        assert!(id < u32::MAX / Member::PER_PAGE, "an engine holds fewer than 2^30 values");
        let (page, info, column) = (self.supply.page(), self.info, self.column);
        store.0.push(Stored { page, info, column, is_filling: false, unclaimed: Cell::new(0) });
        self.pages.push(id);
        id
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
