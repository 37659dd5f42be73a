//! JSON as a lossless spelling of a tape.

mod parse;
mod print;
mod tag;

pub(crate) use parse::{line_of, parse, parse_with};
pub(crate) use print::{excerpt, print};
pub(super) use tag::Tag;
