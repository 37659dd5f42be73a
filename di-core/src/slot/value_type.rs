//! What storage must know of a type that it has erased.

use std::alloc::Layout;
use std::any::{TypeId, type_name};
use std::mem::{needs_drop, offset_of};
use std::num::NonZero;
use std::ptr::NonNull;

use super::header::{Header, Slot};
use crate::error::Site;

/// Built only by [`of`](Self::of), so its fields agree with each other.
pub(crate) struct ValueType {
    pub(super) id: TypeId,
    name: fn() -> &'static str,
    pub(super) slot: Layout,
    pub(super) offset_in_slot: usize,
    needs_drop: bool,
    pub(super) remove_values: unsafe fn(NonNull<Header>, usize, Option<Site>),
    pub(super) move_to_slots: MoveToSlots,
}

/// [`move_to_slots`], which is quicker than a `memcpy` of a size that is not constant.
type MoveToSlots = unsafe fn(&[*mut u8], usize, NonNull<Header>, u64) -> u64;

/// Moves the value at `offset` in each source into the next slot of `room`, and gives that slot a
/// new header. Returns the rest of the room.
///
/// # Safety
/// Each source has a `T` there, at any alignment, which the caller gives up. `room` has a slot for
/// each. Counted from `first`, those are slots of a chunk for `T`, so each one's place fits in its
/// header. Nothing else points to them.
unsafe fn move_to_slots<T>(
    mut sources: &[*mut u8],
    offset: usize,
    first: NonNull<Header>,
    mut room: u64,
) -> u64 {
    // No iterators, since this is compiled for each type.
    while let [source, rest @ ..] = sources {
        // SAFETY: passed on from the caller.
        unsafe {
            let place =
                NonZero::new_unchecked(room).trailing_zeros() as usize * size_of::<Slot<T>>();
            let slot = first.as_ptr().byte_add(place);
            slot.write(Header::new(place as u16));
            let value = slot.byte_add(offset_of!(Slot<T>, value)) as *mut u8;
            std::ptr::copy_nonoverlapping(source.add(offset), value, size_of::<T>());
        }
        (sources, room) = (rest, room & (room - 1));
    }
    room
}

/// Makes each of `len` values in a row gone, the last first, and drops it unless it is borrowed.
/// Those that are gone already are passed over.
///
/// # Safety
/// From `first` on, that many slots of the type `T` are held until this returns.
unsafe fn remove_values<T>(first: NonNull<Header>, len: usize, site: Option<Site>) {
    let first = first.as_ptr() as *mut Slot<T>;
    // SAFETY: each slot is held. A value is initialized until its state is exactly `GONE`, which
    // keeps every later borrow out.
    unsafe {
        let mut slot = first.add(len);
        while slot != first {
            slot = slot.sub(1);
            if (*slot).header.make_gone(site) {
                std::ptr::drop_in_place(&raw mut (*slot).value);
            }
        }
    }
}

impl ValueType {
    #[inline(always)]
    pub const fn of<T: 'static>() -> &'static Self {
        const {
            &Self {
                id: TypeId::of::<T>(),
                name: type_name::<T>,
                slot: Layout::new::<Slot<T>>(),
                offset_in_slot: offset_of!(Slot<T>, value),
                move_to_slots: move_to_slots::<T>,
                needs_drop: needs_drop::<T>(),
                remove_values: remove_values::<T>,
            }
        }
    }

    #[inline(always)]
    pub fn id(&self) -> TypeId {
        self.id
    }

    /// One type may have several descriptions, but it nearly always has one.
    #[inline(always)]
    pub(super) fn is(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.id == other.id
    }

    #[inline(always)]
    pub fn needs_drop(&self) -> bool {
        self.needs_drop
    }

    pub fn name(&self) -> &'static str {
        (self.name)()
    }
}
