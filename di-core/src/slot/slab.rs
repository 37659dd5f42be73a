//! Memory for the chunks of a pool.
//!
//! Chunks that are allocated one by one lie scattered among those of other types. Side by side, a
//! frame reads them as one stream, which the processor fetches ahead.

use std::alloc::{self, Layout};
use std::cell::Cell;
use std::ptr::NonNull;
use std::rc::Rc;

/// Larger slabs are no faster, and a handle that outlives its engine keeps a whole one.
const MAX_BYTES: usize = 1 << 20;
/// Each new slab breaks the stream, so slabs of fewer chunks than this slow a frame.
const USUAL_CHUNKS: usize = 16;

/// Uninitialized memory, with its provenance exposed.
///
/// # Panics
/// If the layout is empty.
#[inline]
pub(super) fn allocate(layout: Layout) -> NonNull<u8> {
    assert!(layout.size() > 0, "an allocation has a size");
    // SAFETY: the size is not zero.
    let base = NonNull::new(unsafe { alloc::alloc(layout) });
    let base = base.unwrap_or_else(|| alloc::handle_alloc_error(layout));
    base.as_ptr().expose_provenance();
    base
}

/// Where the newest chunk of a pool lies.
#[derive(Default)]
pub(super) struct Slabs(Option<Rc<Slab>>);

impl Slabs {
    /// Memory for the chunk of this number, and the slab that owns it. The first chunks have no slab.
    /// Then a pool doubles its room, until it grows by [`USUAL_CHUNKS`], or later by an eighth.
    pub fn allocate(&mut self, number: u32, chunk: Layout) -> (NonNull<u8>, Option<Rc<Slab>>) {
        if self.0.as_ref().is_none_or(|slab| slab.is_full()) {
            let wanted = (number as usize).min(USUAL_CHUNKS).max(number as usize / 8);
            self.0 = (wanted > 1).then(|| Slab::new(chunk, wanted));
        }
        (self.0.as_ref().map_or_else(|| allocate(chunk), |slab| slab.carve(chunk)), self.0.clone())
    }
}

/// An allocation that is handed out in equal pieces, and freed as a whole.
pub(super) struct Slab {
    base: NonNull<u8>,
    layout: Layout,
    piece: Layout,
    used: Cell<usize>,
}

impl Slab {
    /// Room for at least one piece, and for at most `wanted`.
    fn new(piece: Layout, wanted: usize) -> Rc<Self> {
        let stride = piece.pad_to_align().size();
        let size = stride * wanted.min(MAX_BYTES / stride).max(1);
        let layout = Layout::from_size_align(size, piece.align()).expect("a slab fits in memory");
        Rc::new(Self { base: allocate(layout), layout, piece, used: Cell::new(0) })
    }

    fn is_full(&self) -> bool {
        self.used.get() == self.layout.size()
    }

    /// A piece that nothing else has, and that is valid for as long as the slab lives.
    ///
    /// # Panics
    /// If the slab is full, or was made for other pieces.
    fn carve(&self, piece: Layout) -> NonNull<u8> {
        assert!(piece == self.piece && !self.is_full(), "a slab has room for the piece");
        let offset = self.used.replace(self.used.get() + piece.pad_to_align().size());
        // SAFETY: the size is a multiple of the stride, so the piece lies within the allocation.
        unsafe { self.base.add(offset) }
    }
}

impl Drop for Slab {
    fn drop(&mut self) {
        // SAFETY: `new` allocated this, with this layout.
        unsafe { alloc::dealloc(self.base.as_ptr(), self.layout) }
    }
}
