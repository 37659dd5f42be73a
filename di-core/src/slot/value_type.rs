//! What storage must know of a type that it has erased.

use std::alloc::Layout;
use std::any::{TypeId, type_name};
use std::mem::{needs_drop, offset_of};
use std::ptr::NonNull;

use super::header::{Header, Slot};

/// Built only by [`of`](Self::of), so its fields agree with each other.
pub(crate) struct ValueType {
    pub(super) id: TypeId,
    name: fn() -> &'static str,
    pub(super) size: usize,
    pub(super) slot: Layout,
    pub(super) offset_in_slot: usize,
    drop: Option<unsafe fn(*mut u8)>,
    /// Moves a value, which is quicker than a `memcpy` of a size that is not constant.
    pub(super) move_to_slot: unsafe fn(*const u8, NonNull<Header>),
}

impl ValueType {
    #[inline(always)]
    pub const fn of<T: 'static>() -> &'static Self {
        /// # Safety
        /// As for [`ValueType::drop_value`].
        unsafe fn drop_unaligned<T>(value: *mut u8) {
            // SAFETY: the caller gives up an initialized `T`.
            drop(unsafe { value.cast::<T>().read_unaligned() });
        }
        /// # Safety
        /// `from` holds a `T`, at any alignment, and `to` is the place of a `Slot<T>`.
        unsafe fn move_to_slot<T>(from: *const u8, to: NonNull<Header>) {
            // SAFETY: passed on from the caller.
            unsafe {
                let to = to.byte_add(offset_of!(Slot<T>, value)).cast::<T>();
                to.write(from.cast::<T>().read_unaligned());
            }
        }
        const {
            &Self {
                id: TypeId::of::<T>(),
                name: type_name::<T>,
                size: size_of::<T>(),
                slot: Layout::new::<Slot<T>>(),
                offset_in_slot: offset_of!(Slot<T>, value),
                move_to_slot: move_to_slot::<T>,
                drop: if needs_drop::<T>() { Some(drop_unaligned::<T>) } else { None },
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
    pub(super) fn needs_drop(&self) -> bool {
        self.drop.is_some()
    }

    pub fn name(&self) -> &'static str {
        (self.name)()
    }

    /// # Safety
    /// `value` points to an initialized value of this type, at any alignment, that is not used again.
    #[inline]
    pub(super) unsafe fn drop_value(&self, value: *mut u8) {
        if let Some(drop) = self.drop {
            // SAFETY: passed on from the caller.
            unsafe { drop(value) }
        }
    }
}
