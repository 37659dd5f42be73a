//! Versions. From version 2 on, a value is written as `{"$version": 2, "$value": ..}`.

use std::any::TypeId;

use crate::codec::{Reader, Shape, Step, Writer};
use crate::error::{Error, ErrorKind, Result};

const VERSION: &str = "$version";
const VALUE: &str = "$value";

/// The options of `#[memento(..)]` on a type.
pub struct Schema {
    /// Without generic arguments.
    pub name: &'static str,
    pub was: &'static [&'static str],
    pub version: u32,
    /// The type that this one migrates from.
    pub previous: Option<TypeId>,
    pub removed: &'static [&'static str],
    pub separate: bool,
}

/// Returns where the fields start.
#[inline]
pub(super) fn open_wrapper(schema: &Schema, out: &mut Writer) -> usize {
    if schema.version > 1 {
        write_wrapper(schema.version, out);
        // Reading the value back reports a wrapper that is past the limit.
        out.in_doubt |= out.descend().is_err();
    }
    out.tape.len()
}

#[inline]
pub(super) fn close_wrapper(
    schema: &Schema,
    start: usize,
    outcome: Result<()>,
    out: &mut Writer,
) -> Result<()> {
    if schema.version > 1 {
        out.ascend();
    } else if looks_wrapped(&out.tape.0[start..]) {
        wrap_first_version(start, out);
    }
    outcome
}

fn write_wrapper(version: u32, out: &mut Writer) {
    out.tape.start(Shape::Map, 2);
    out.tape.str(VERSION);
    out.tape.unsigned(version.into());
    out.tape.str(VALUE);
}

/// A newtype starts with its content's wrapper, which must not be taken for its own.
#[cold]
fn wrap_first_version(start: usize, out: &mut Writer) {
    let fields = out.tape.0.split_off(start);
    write_wrapper(1, out);
    out.tape.raw(&fields);
    out.in_doubt = true;
}

#[inline]
fn looks_wrapped(tape: &[u8]) -> bool {
    matches!(tape, [0x82, _, b'$', b'v', ..])
}

/// Moves to a value's fields. Returns their version, and the end of the wrapper if there is one.
#[inline]
pub(super) fn enter_wrapper(
    schema: &Schema,
    input: &mut Reader<'_>,
) -> Result<(u32, Option<usize>)> {
    if looks_wrapped(input.cursor.rest()) { unwrap(schema, input) } else { Ok((1, None)) }
}

#[inline]
pub(super) fn leave_wrapper(end: Option<usize>, input: &mut Reader<'_>) {
    if let Some(end) = end {
        input.cursor.at = end;
        input.ascend();
    }
}

fn unwrap(schema: &Schema, input: &mut Reader<'_>) -> Result<(u32, Option<usize>)> {
    let start = input.cursor;
    let (mut version, mut fields) = (None, None);
    for _ in 0..input.map()? {
        if input.cursor.eat_key(VERSION) {
            version =
                Some(input.value::<u32>().map_err(|error| error.under(Step::Field(VERSION)))?);
        } else if input.cursor.eat_key(VALUE) {
            fields = Some(input.cursor.at);
            input.cursor.skip()?;
        }
    }
    let (Some(version), Some(fields)) = (version, fields) else {
        // Not a wrapper, but a map whose first key looks like one.
        input.cursor = start;
        return Ok((1, None));
    };
    if version > schema.version {
        let Schema { name, version: known, .. } = schema;
        let text = format!(
            "the save has version {version} of `{name}`, and this game knows up to version {known}"
        );
        return Err(Error::new(ErrorKind::NewerVersion, text).at(start.at));
    }
    input.descend()?;
    Ok((version, Some(std::mem::replace(&mut input.cursor.at, fields))))
}

#[cold]
pub(super) fn too_old(schema: &Schema, version: u32) -> Error {
    let Schema { name, version: oldest, .. } = schema;
    Error::mismatch(format_args!(
        "the save has version {version}, and nothing before version {oldest} can be read"
    ))
    .help(format_args!(
        "put `#[memento(migrate = OldType)]` on `{name}`, and implement `From<OldType>` for it"
    ))
}
