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

#[inline]
pub(super) fn write_version(schema: &Schema, out: &mut Writer) {
    if schema.version > 1 {
        out.tape.start(Shape::Map, 2);
        out.tape.str(VERSION);
        out.tape.unsigned(schema.version.into());
        out.tape.str(VALUE);
    }
}

/// Moves to a value's fields. Returns their version, and where to go on after them if not right there.
#[inline]
pub(super) fn open_version(
    schema: &Schema,
    input: &mut Reader<'_>,
) -> Result<(u32, Option<usize>)> {
    match input.cursor.rest() {
        [0x82, _, b'$', b'v', ..] => unwrap(schema, input),
        _ => Ok((1, None)),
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
