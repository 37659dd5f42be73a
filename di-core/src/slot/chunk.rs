//! The memory that slots lie in: how it is allocated, found from a slot, and freed.

use std::alloc::{self, Layout};
use std::cell::Cell;
use std::ptr::{self, NonNull};
use std::rc::Rc;

use super::header::Header;
use super::slab::{self, Slab, Slabs};
use super::value_type::ValueType;
use crate::ledger::{Changes, Ledger, PAGE, Presences};
use crate::record::Records;

/// Sits directly before a chunk's first slot.
pub(super) struct Head {
    pub ty: &'static ValueType,
    pub changes: Cell<Changes>,
    /// Whether this ends a [`Chunk`]. If not, one slot follows.
    is_paged: bool,
}

/// What precedes the slots of a page. A slot that is not held is in `room` or in `freed`.
#[repr(C)]
pub(super) struct Chunk {
    pub ledger: Rc<Ledger>,
    /// Owns the chunk's memory, unless that is an allocation of its own.
    slab: Option<Rc<Slab>>,
    pub records: Box<Records>,
    /// The slots that the page may fill.
    pub room: Cell<u64>,
    freed: Cell<u64>,
    number: Cell<u32>,
    /// Turns a slot's place into its index without a division.
    reciprocal: u16,
    capacity: u8,
    /// How many more slots must be freed before the chunk reports its room or, once its page is
    /// dropped, is freed itself.
    countdown: Cell<u8>,
    // A frame reads the rest, so that lies together.
    pub presences: Presences,
    /// The slots that the page owns.
    pub live: Cell<u64>,
    pub head: Head,
}

// A `Head` is found by stepping back from the slots, and a `Chunk` from the same place.
const _: () = assert!(std::mem::offset_of!(Chunk, head) + size_of::<Head>() == size_of::<Chunk>());

/// The layout of a whole allocation that begins with a `P`, and the offset of its first slot.
#[inline]
fn layout<P>(ty: &ValueType, capacity: u8) -> (Layout, usize) {
    let slots = Layout::from_size_align(ty.slot.size() * usize::from(capacity), ty.slot.align());
    slots.and_then(|slots| Layout::new::<P>().extend(slots)).expect("a chunk fits in memory")
}

/// Writes `prefix` directly before the first slot.
///
/// # Safety
/// `base` is new memory, laid out as `layout::<P>` says, which also gave `first_slot`.
#[inline]
unsafe fn write_prefix<P>(base: NonNull<u8>, first_slot: usize, prefix: P) -> NonNull<P> {
    // SAFETY: `first_slot` is the size of a `P`, rounded up to a power of two, so there is room
    // for one before it, and that place is aligned.
    unsafe {
        let place = base.add(first_slot).cast::<P>().sub(1);
        place.write(prefix);
        place
    }
}

/// # Safety
/// `write_prefix` gave `prefix`, in an allocation of its own for this type and capacity.
#[inline]
unsafe fn deallocate<P>(prefix: *mut P, ty: &ValueType, capacity: u8) {
    let (layout, first_slot) = layout::<P>(ty, capacity);
    // SAFETY: this undoes the arithmetic of `write_prefix`.
    unsafe { alloc::dealloc(prefix.add(1).cast::<u8>().sub(first_slot), layout) }
}

/// The address of what precedes the slots, in the chunk of the slot at `slot`.
#[inline(always)]
pub(super) fn prefix_of<P>(slot: NonNull<Header>, place: usize) -> *mut P {
    let distance = place + size_of::<P>();
    ptr::with_exposed_provenance_mut(slot.as_ptr().addr().wrapping_sub(distance))
}

/// Allocates a chunk of one slot, and returns that slot, which is uninitialized.
#[inline]
pub(super) fn allocate_alone(ty: &'static ValueType) -> NonNull<Header> {
    let (layout, first_slot) = layout::<Head>(ty, 1);
    let head = Head { ty, changes: Cell::new(Changes::Members), is_paged: false };
    // SAFETY: the memory is new and so laid out, and the slot follows the head.
    unsafe { write_prefix(slab::allocate(layout), first_slot, head).add(1).cast() }
}

/// Makes a slot available again, and frees its chunk if nothing needs that any more.
///
/// # Safety
/// The slot's last handle has just been released.
#[cold]
#[inline(never)]
pub(super) unsafe fn release(slot: NonNull<Header>, place: usize) {
    let head = prefix_of::<Head>(slot, place);
    // SAFETY: the slot is not yet marked as freed, so its chunk is allocated, and is of the kind
    // that its head says.
    unsafe {
        if (*head).is_paged {
            let chunk = NonNull::new_unchecked(prefix_of::<Chunk>(slot, place));
            Chunk::vacate(chunk, 1 << chunk.as_ref().index_of(place), 1);
        } else {
            deallocate(head, (*head).ty, 1);
        }
    }
}

impl Head {
    #[inline(always)]
    pub fn chunk(&self) -> Option<&Chunk> {
        let address = ptr::from_ref(self).addr().wrapping_sub(std::mem::offset_of!(Chunk, head));
        // SAFETY: this head is a field of a `Chunk`, whose provenance is exposed.
        self.is_paged.then(|| unsafe { &*ptr::with_exposed_provenance(address) })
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
            && let Some(chunk) = self.chunk()
        {
            chunk.ledger.changed.borrow_mut().push(chunk.number.get());
        }
    }
}

/// The number of a chunk whose page is dropped.
const ABANDONED: u32 = u32::MAX;

impl Chunk {
    /// Allocates the chunk of a pool's page of this number. It stays until it is abandoned.
    pub fn allocate(
        ty: &'static ValueType,
        number: u32,
        ledger: Rc<Ledger>,
        slabs: &mut Slabs,
    ) -> NonNull<Self> {
        assert!(number != ABANDONED, "a pool has fewer than 2^32 pages");
        // Most types have only a few values.
        let wanted = if number == 0 { 8 } else { PAGE as usize };
        // Every slot's distance from the first must fit in `Header::place`.
        let reach = usize::from(u16::MAX) / ty.slot.size() + 1;
        let capacity = wanted.min(reach) as u8;
        let (layout, first_slot) = layout::<Self>(ty, capacity);
        let (base, slab) = slabs.allocate(number, layout);
        let chunk = Self {
            ledger,
            slab,
            records: Records::new(),
            presences: Presences::default(),
            live: Cell::new(0),
            room: Cell::new(0),
            freed: Cell::new(u64::MAX >> (PAGE - u32::from(capacity))),
            number: Cell::new(number),
            reciprocal: reach as u16,
            capacity,
            countdown: Cell::new(0),
            head: Head { ty, changes: Cell::new(Changes::None), is_paged: true },
        };
        // SAFETY: the memory is new and so laid out.
        unsafe { write_prefix(base, first_slot, chunk) }
    }

    /// Exact, because a place is a multiple of the slot's size that is below 2^16, and the
    /// reciprocal is 2^16 over that size, rounded up.
    #[inline(always)]
    pub fn index_of(&self, place: usize) -> u32 {
        (place as u32 * u32::from(self.reciprocal)) >> 16
    }

    /// Turns the freed slots into room, and returns them.
    pub fn reopen(&self) -> u64 {
        // Waits until a good part is free, so that values attached together still lie together.
        self.countdown.set(self.capacity.div_ceil(2));
        self.room.update(|room| room | self.freed.get());
        self.freed.take()
    }

    /// # Safety
    /// The chunk is allocated, and nothing holds these `count` slots any more.
    #[inline(always)]
    pub unsafe fn vacate(chunk: NonNull<Self>, slots: u64, count: u8) {
        // SAFETY: the chunk is allocated, and this reference is not used once it is freed.
        let this = unsafe { chunk.as_ref() };
        this.freed.update(|freed| freed | slots);
        // Past zero it wraps, to more than a chunk has slots.
        let before = this.countdown.replace(this.countdown.get().wrapping_sub(count));
        if before.wrapping_sub(1) < count {
            // SAFETY: as above.
            unsafe { Self::counted_down(chunk) }
        }
    }

    /// Lets the chunk be freed as soon as no slot is held.
    ///
    /// # Safety
    /// The chunk is allocated, and its page does not use it again.
    pub unsafe fn abandon(chunk: NonNull<Self>) {
        // SAFETY: the chunk is allocated, and this reference is not used once it is freed.
        let this = unsafe { chunk.as_ref() };
        let held = this.capacity - (this.room.get() | this.freed.get()).count_ones() as u8;
        this.number.set(ABANDONED);
        this.countdown.set(held);
        if held == 0 {
            // SAFETY: as above.
            unsafe { Self::counted_down(chunk) }
        }
    }

    /// # Safety
    /// The chunk is allocated, and its countdown has just reached zero.
    #[cold]
    unsafe fn counted_down(chunk: NonNull<Self>) {
        // SAFETY: the chunk is allocated.
        let this = unsafe { chunk.as_ref() };
        if this.number.get() != ABANDONED {
            return this.ledger.open.borrow_mut().push_back(this.number.get());
        }
        // SAFETY: no handle and no page points here. The chunk is moved out before it is dropped,
        // because dropping its slab may free the memory that it lay in.
        unsafe {
            let moved = chunk.read();
            if moved.slab.is_none() {
                deallocate(chunk.as_ptr(), moved.head.ty, moved.capacity);
            }
        }
    }
}
