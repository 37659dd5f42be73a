//! Asks the processor for memory ahead of its use, where it cannot guess what comes next.

/// Any address will do. Only optimized code for x86-64 acts on it.
#[inline(always)]
pub(super) fn prefetch<T>(_address: *const T) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse", not(debug_assertions)))]
    {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: the target has SSE, and a prefetch has no effect that a program can see.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(_address.cast()) }
    }
}

/// Has this many bytes fetched, from `start` on.
#[cfg(feature = "state")]
#[inline(always)]
pub(crate) fn prefetch_bytes<const LEN: usize>(start: *const u8) {
    const LINE: usize = 64;
    for line in 0..LEN / LINE {
        prefetch(start.wrapping_add(line * LINE));
    }
}
