//! Pooled, counted, borrow-checked storage. All of the crate's `unsafe` is in this module.
//!
//! A [`Slot`] is a [`header::Header`] and a value. A *chunk* is one run of memory: a
//! [`chunk::Head`], then up to 64 slots of one type. A [`Page`] owns the values in one chunk, and
//! any other chunk has a single slot. The safe API rests on six invariants:
//!
//! 1. A slot is *held* by each [`Handle`] and filled [`Ptr`] to it, and by its [`Page`] while it is
//!    live. Its header counts those, and a [`SlotRef`] or a [`Series`] borrows from them. A held slot
//!    is not reused, and its chunk is not freed. The header of any other slot means nothing. An empty
//!    `Ptr` may point to [`header::UNFILLED`], of which only the state is ever read.
//! 2. A held slot's value is initialized, and of its chunk's type, until the header's state is
//!    exactly `GONE`. It is dropped on entering that state, and is never borrowed again.
//! 3. References to a value exist only while the state counts a borrow: in a [`Ref`], a [`RefMut`]
//!    or a [`Visit`]. The exceptions are its own drop, when it is `GONE` already, and a visit behind a
//!    shut [`Gate`], when nothing else can reach it.
//! 4. A chunk is reached only through raw pointers and shared references to cells, and its
//!    provenance is exposed, so the address of any slot leads back to the whole chunk.
//! 5. A value in a parcel follows the label of its type, and has one owner: the [`Parcel`] until it
//!    counts it as taken, and then a [`Loose`] or a [`Batch`], which borrows the parcel.
//! 6. The pages of a [`Route`] belong to its owner alone. This is the one invariant that code outside
//!    the module vouches for, by implementing [`OwnsPages`].
//!
//! Nothing here is `Send` or `Sync`.
#![allow(unsafe_code)]

mod batch;
mod cache;
mod chunk;
#[cfg(feature = "state")]
mod copy;
mod fetch;
mod gate;
mod guard;
mod handle;
mod header;
mod page;
mod parcel;
mod route;
mod series;
mod slab;
mod turnover;
mod typed;
mod value_type;

pub(crate) use self::batch::Batch;
pub(crate) use self::cache::Cache;
#[cfg(feature = "state")]
pub(crate) use self::fetch::prefetch_bytes;
pub(crate) use self::gate::Gate;
pub(crate) use self::guard::Refusal;
pub use self::guard::{Ref, RefMut};
pub(crate) use self::handle::{Handle, Owned, SlotRef};
pub use self::header::Slot;
pub(crate) use self::page::{Page, Supply};
pub(crate) use self::parcel::{Label, LabelOf, Loose, Parcel};
pub(crate) use self::route::{MOST_STOPS, OwnsPages, Route, Visit};
pub(crate) use self::series::Series;
pub(crate) use self::typed::{Ptr, Tagged};
pub(crate) use self::value_type::ValueType;
