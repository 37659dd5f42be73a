//! The memory layout of slots and of the chunks that hold them.

use std::alloc::{self, Layout};
use std::cell::{Cell, RefCell, UnsafeCell};
use std::ptr::{self, NonNull};
use std::rc::Rc;

use super::slab::{self, Slab};
use super::value_type::ValueType;
use crate::error::Site;
use crate::id::ObjectId;

/// A value with its counts. Public only so that `#[provides]` can coerce a reference to one.
#[repr(C)]
pub struct Slot<T: ?Sized> {
    header: Header,
    pub(super) value: UnsafeCell<T>,
}

#[repr(C)]
pub(super) struct Header {
    pub handles: Cell<u32>,
    /// The [`state`](Self::state) above the [`place`](Self::place). They share one cell because a
    /// processor stalls when it loads a word of which it has just stored a half.
    pub word: Cell<u32>,
    /// Where the value was last borrowed or removed. `None` stands for the engine.
    #[cfg(debug_assertions)]
    site: Cell<Option<Site>>,
}

pub(super) const READER: u32 = 1 << 16;
pub(super) const WRITER: u32 = 0x7fff * READER;
pub(super) const GONE: u32 = 0x8000 * READER;

/// Two bits that a slot keeps for its engine.
pub(crate) type Flags = u16;
pub(super) const FLAG_BITS: Flags = 0b11;

impl Header {
    #[inline]
    pub fn new(place: u16) -> Self {
        Self {
            handles: Cell::new(1),
            word: Cell::new(place.into()),
            #[cfg(debug_assertions)]
            site: Cell::new(None),
        }
    }

    /// A `READER` for each reader, or `WRITER`; plus `GONE` once the value has been removed.
    #[inline(always)]
    pub fn state(&self) -> u32 {
        self.word.get() & !(READER - 1)
    }

    /// The distance from the chunk's first slot. That is a multiple of four, which leaves two
    /// bits for the [`Flags`].
    #[inline(always)]
    pub fn place(&self) -> u16 {
        self.word.get() as u16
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

/// What is rarely read about a slot, kept apart so that frames do not load it.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Record {
    pub owner: ObjectId,
    /// Counts up with each attach and never rewinds: both the attach order and the identity.
    pub serial: u64,
}

/// What has happened in a chunk since it was last marked clean.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Changes {
    None,
    Values,
    Members,
}

/// What a pool shares with its chunks, such as the lists through which they report to it.
#[derive(Default)]
pub(super) struct Ledger {
    /// Chunks with room, each listed once.
    pub open: RefCell<Vec<u32>>,
    /// Chunks with changes, each listed once.
    pub changed: RefCell<Vec<u32>>,
    /// Where the newest chunk lies.
    slab: RefCell<Option<Rc<Slab>>>,
}

impl Ledger {
    /// The slab for the chunk of this number. A small pool has none, and a large one has at most an
    /// eighth more room than it has used.
    fn slab_for(&self, number: u32, chunk: Layout) -> Option<Rc<Slab>> {
        let (mut slab, wanted) = (self.slab.borrow_mut(), number as usize / 8);
        if slab.as_ref().is_none_or(|slab| slab.is_full()) {
            *slab = (wanted > 1).then(|| Slab::new(chunk, wanted));
        }
        slab.clone()
    }
}

/// Sits directly before its first slot.
pub(super) struct Chunk {
    pub ty: &'static ValueType,
    pub changes: Cell<Changes>,
    pub is_open: Cell<bool>,
    pub capacity: u8,
    /// The slots that are not held.
    pub vacancies: Cell<u8>,
    pub stride: u32,
    pub value_offset: u32,
    /// One bit for each slot that is held, and one for each that the pool owns.
    pub held: Cell<u64>,
    pub live: Cell<u64>,
    /// The pool's ledger and this chunk's number in it. The chunk outlives that pool's interest.
    pub pool: RefCell<Option<(Rc<Ledger>, u32)>>,
    pub records: Box<[Cell<Record>]>,
    /// Owns the chunk's memory, unless that is an allocation of its own.
    slab: Option<Rc<Slab>>,
}

/// The layout of `Slot<T>`, which is `repr(C)`, and the offset of its value.
#[inline]
fn slot_layout(ty: &ValueType) -> (Layout, usize) {
    let (slot, value_offset) =
        Layout::new::<Header>().extend(ty.layout).expect("a value fits in memory");
    (slot.pad_to_align(), value_offset)
}

/// The layout of a whole allocation, and the offset of its first slot.
#[inline]
fn chunk_layout(slot: Layout, capacity: u8) -> (Layout, usize) {
    let slots = Layout::from_size_align(slot.size() * usize::from(capacity), slot.align());
    slots.and_then(|slots| Layout::new::<Chunk>().extend(slots)).expect("a chunk fits in memory")
}

impl Chunk {
    /// Allocates up to `wanted` slots. The caller holds one or keeps the chunk in a pool.
    #[inline]
    pub fn allocate(
        ty: &'static ValueType,
        wanted: u8,
        pool: Option<(Rc<Ledger>, u32)>,
    ) -> NonNull<Self> {
        let (slot, value_offset) = slot_layout(ty);
        let stride = u32::try_from(slot.size()).expect("a value is smaller than 4 GiB");
        // Every slot's distance from the first must fit in `Header::place`.
        let capacity = (u32::from(u16::MAX) / stride + 1).min(wanted.clamp(1, 64).into()) as u8;
        let (layout, first_slot) = chunk_layout(slot, capacity);
        let recorded = if pool.is_some() { capacity } else { 0 };
        let slab = pool.as_ref().and_then(|(ledger, number)| ledger.slab_for(*number, layout));
        let base = slab.as_ref().map_or_else(|| slab::allocate(layout), |slab| slab.carve(layout));
        let chunk = Self {
            ty,
            changes: Cell::new(Changes::None),
            is_open: Cell::new(true),
            capacity,
            vacancies: Cell::new(capacity),
            stride,
            value_offset: value_offset as u32,
            held: Cell::new(0),
            live: Cell::new(0),
            pool: RefCell::new(pool),
            records: (0..recorded).map(|_| Cell::default()).collect(),
            slab,
        };
        // SAFETY: `first_slot` is the size of a `Chunk`, rounded up to a power of two, so there is
        // room for one before it, and that place is aligned.
        unsafe {
            let place = base.add(first_slot).cast::<Self>().sub(1);
            place.write(chunk);
            place
        }
    }

    /// The address of the chunk of the slot at `slot`, whose header has this `place`.
    #[inline(always)]
    pub fn containing(slot: NonNull<Header>, place: u16) -> *mut Self {
        let distance = (place & !FLAG_BITS) as usize + size_of::<Self>();
        ptr::with_exposed_provenance_mut(slot.as_ptr().addr().wrapping_sub(distance))
    }

    /// # Safety
    /// The chunk is allocated, and `index` is below its capacity.
    #[inline(always)]
    pub unsafe fn slot(chunk: NonNull<Self>, index: u32) -> NonNull<Header> {
        // SAFETY: the slots follow the chunk in the same allocation.
        unsafe { chunk.add(1).byte_add((chunk.as_ref().stride * index) as usize).cast() }
    }

    #[inline]
    pub fn index_of(&self, place: u16) -> u32 {
        u32::from(place & !FLAG_BITS) / self.stride
    }

    #[inline(always)]
    pub fn note(&self, changes: Changes) {
        if (self.changes.get() as u8) < changes as u8 {
            self.note_first(changes);
        }
    }

    #[cold]
    fn note_first(&self, changes: Changes) {
        if self.changes.replace(changes) == Changes::None
            && let Some((ledger, number)) = &*self.pool.borrow()
        {
            ledger.changed.borrow_mut().push(*number);
        }
    }

    /// Makes a slot available again, and frees the chunk if nothing needs it any more.
    ///
    /// # Safety
    /// The chunk is allocated, and the slot's last handle has just been released.
    #[inline(always)]
    pub unsafe fn vacate(chunk: NonNull<Self>, index: u32) {
        // SAFETY: the chunk is allocated, and this reference is not used once it is freed.
        let this = unsafe { chunk.as_ref() };
        let held = this.held.get() & !(1 << index);
        this.held.set(held);
        this.vacancies.update(|vacancies| vacancies + 1);
        // Waits until a good part is free, so that values attached together still lie together.
        if !this.is_open.get() && this.vacancies.get() >= this.capacity / 4 {
            this.reopen();
        }
        if held == 0 {
            // SAFETY: as above.
            unsafe { Self::free_if_unused(chunk) }
        }
    }

    #[cold]
    fn reopen(&self) {
        if let Some((ledger, number)) = &*self.pool.borrow() {
            self.is_open.set(true);
            ledger.open.borrow_mut().push(*number);
        }
    }

    /// # Safety
    /// The chunk is allocated. The caller does not use it again unless it holds a slot or is its pool.
    pub unsafe fn free_if_unused(chunk: NonNull<Self>) {
        // SAFETY: the chunk is allocated.
        let this = unsafe { chunk.as_ref() };
        if this.held.get() != 0 || this.pool.borrow().is_some() {
            return;
        }
        let (layout, first_slot) = chunk_layout(slot_layout(this.ty).0, this.capacity);
        // SAFETY: no handle and no pool points here. The chunk is moved out before it is dropped,
        // because dropping its slab may free the memory that it lay in.
        let moved = unsafe { chunk.read() };
        if moved.slab.is_none() {
            // SAFETY: this undoes the arithmetic of `allocate`.
            unsafe { alloc::dealloc(chunk.add(1).cast::<u8>().sub(first_slot).as_ptr(), layout) }
        }
    }
}
