//! Pooled, counted, borrow-checked storage. All of the crate's `unsafe` is in this module.
//!
//! A *chunk* is one run of memory: a [`chunk::Chunk`], then up to 64 *slots* of one type. A slot is a
//! [`chunk::Header`] and a value. The safe API rests on four invariants:
//!
//! 1. A slot is *held* while its handle count is above zero. A held slot is not reused, and its
//!    chunk is not freed. Every [`Handle`] and [`Ptr`] owns one count, as does a [`Pool`] for each
//!    of its live slots, and a [`SlotRef`] borrows from one of those.
//! 2. A held slot's value is initialized, and of its chunk's type, until the header's state is
//!    exactly `GONE`. It is dropped on entering that state, and the state never changes again.
//! 3. References to a value exist only inside a [`Ref`] or [`RefMut`], which the state counts.
//! 4. A chunk is reached only through raw pointers and shared references to cells, and its
//!    provenance is exposed, so the address of any slot leads back to the whole chunk.
//!
//! Nothing here is `Send` or `Sync`.
#![allow(unsafe_code)]

mod cache;
mod chunk;
mod guard;
mod handle;
#[cfg(feature = "state")]
mod page;
mod parcel;
mod pool;
mod slab;
mod value_type;

pub(crate) use self::cache::Cache;
#[cfg(feature = "state")]
pub(crate) use self::chunk::Changes;
pub use self::chunk::Slot;
pub(crate) use self::chunk::{Flags, Record};
pub use self::guard::{Ref, RefMut};
pub(crate) use self::guard::{Refusal, Writer};
pub(crate) use self::handle::{Handle, Owned, Ptr, SlotRef, Tagged};
pub(crate) use self::parcel::{Loose, Parcel};
pub(crate) use self::pool::Pool;
#[cfg(feature = "state")]
pub(crate) use self::pool::{PAGE, PageRef, bits};
pub(crate) use self::value_type::ValueType;
