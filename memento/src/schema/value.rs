//! Writes one whole value, and makes sure that it will load.

use super::part::Part;
use crate::codec::{Reader, Writer};
use crate::error::Result;

/// Reads a value only to see that it can be read.
pub(crate) type ReadBack = fn(&mut Reader<'_>) -> Result<()>;

pub(crate) fn read_back<T: Part>(input: &mut Reader<'_>) -> Result<()> {
    T::read_saved(input).map(drop)
}

/// For a file, refuses a value that cannot be written or would not load. For a checksum or a diff,
/// the reason stands in for such a value.
#[inline]
pub(crate) fn write_value(
    name: &str,
    out: &mut Writer,
    write: impl FnOnce(&mut Writer) -> Result<()>,
    read_back: ReadBack,
) -> Result<()> {
    let start = out.tape.len();
    out.in_doubt = false;
    match write(out) {
        Ok(()) if out.for_file && out.in_doubt => {
            let mut input = Reader::new(&out.tape.0[start..], &out.limits);
            read_back(&mut input).map_err(|error| error.would_not_load().about(name))
        }
        Ok(()) => Ok(()),
        Err(error) if out.for_file => Err(error.about(name)),
        Err(error) => {
            out.tape.0.truncate(start);
            out.tape.str(&format!("unsaveable: {error}"));
            Ok(())
        }
    }
}
