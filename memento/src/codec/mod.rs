//! Turns values into bytes and back.
//!
//! Every value is written as MessagePack, here called a *tape*, by the one [`Writer`], and read by
//! the one [`Reader`]. JSON is a lossless spelling of a tape. So a user's type is compiled for one
//! serializer only, both formats accept the same values, and checksums and diffs work on plain bytes.

mod access;
mod bridge;
mod compare;
mod compound;
mod cursor;
mod dropped;
mod emit;
mod fault;
pub(crate) mod json;
mod limits;
mod order;
mod reader;
mod record;
mod recorder;
mod token;
mod writer;

pub(crate) use bridge::{deserialize_through_tape, serialize_through_tape};
pub(crate) use compare::compare;
pub(crate) use cursor::Cursor;
pub(crate) use emit::{Shape, Tape};
pub(crate) use fault::{Step, missing_field, wrong_count};
pub use limits::Limits;
pub use reader::Reader;
pub(crate) use recorder::Recorder;
pub(crate) use token::Token;
pub use writer::Writer;
