//! Writes one whole value, and makes sure that it will load.

use crate::codec::{Reader, Writer};
use crate::error::Result;

/// For a file, refuses a value that cannot be written or would not load. For a checksum or a diff,
/// the reason stands in for such a value.
#[inline]
pub(crate) fn write_value(
    name: &str,
    out: &mut Writer,
    write: impl FnOnce(&mut Writer) -> Result<()>,
    read_back: impl FnOnce(&mut Reader<'_>) -> Result<()>,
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
