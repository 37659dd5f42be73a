//! What storage must know of a type that it has erased.

use std::any::{TypeId, type_name};
use std::mem::needs_drop;

/// Built only by [`of`](Self::of), so its fields agree with each other.
pub(crate) struct ValueType {
    pub(super) id: TypeId,
    name: fn() -> &'static str,
    pub(super) layout: std::alloc::Layout,
    drop: Option<unsafe fn(*mut u8)>,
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
        const {
            &Self {
                id: TypeId::of::<T>(),
                name: type_name::<T>,
                layout: std::alloc::Layout::new::<T>(),
                drop: if needs_drop::<T>() { Some(drop_unaligned::<T>) } else { None },
            }
        }
    }

    #[inline(always)]
    pub fn id(&self) -> TypeId {
        self.id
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
