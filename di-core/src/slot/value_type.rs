//! What storage must know of a type that it has erased.

use std::any::{TypeId, type_name};
use std::mem::needs_drop;

/// Built only by [`of`](Self::of), so its fields agree with each other.
pub(crate) struct ValueType {
    pub(super) id: TypeId,
    name: fn() -> &'static str,
    pub(super) layout: std::alloc::Layout,
    drop: Option<unsafe fn(*mut u8)>,
    /// Moves a value, which is quicker than a `memcpy` of a size that is not constant.
    pub(super) relocate: unsafe fn(*const u8, *mut u8),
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
        /// `from` holds a `T`, at any alignment, and `to` is an aligned place for one.
        unsafe fn relocate<T>(from: *const u8, to: *mut u8) {
            // SAFETY: passed on from the caller.
            unsafe { to.cast::<T>().write(from.cast::<T>().read_unaligned()) }
        }
        const {
            &Self {
                id: TypeId::of::<T>(),
                name: type_name::<T>,
                layout: std::alloc::Layout::new::<T>(),
                relocate: relocate::<T>,
                drop: if needs_drop::<T>() { Some(drop_unaligned::<T>) } else { None },
            }
        }
    }

    #[inline(always)]
    pub fn id(&self) -> TypeId {
        self.id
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
