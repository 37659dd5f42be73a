//! Walks an engine's content once, whatever the order of its keys.

use super::entry::*;
use crate::codec::{Reader, Step, missing_field};
use crate::error::{Error, Result};

/// Gets the globals and the objects in the order of the file. An object's values follow it.
pub(crate) trait Sink<'a> {
    /// Called before the objects, with their number.
    fn expect_objects(&mut self, _count: usize) {}

    fn object(&mut self, object: ObjectEntry<'a>);

    /// Must move `input` past the value's fields.
    fn value(
        &mut self,
        owner: Option<u64>,
        entry: ValueEntry<'a>,
        input: &mut Reader<'a>,
    ) -> Result<()>;
}

/// Returns the next id, which only a whole engine has.
pub(crate) fn read_tree<'a>(
    input: &mut Reader<'a>,
    sink: &mut impl Sink<'a>,
) -> Result<Option<u64>> {
    let (start, mut next_id, mut has_objects) = (input.cursor.at, None, false);
    input.entries(&[NEXT_ID, GLOBALS, OBJECTS], |key, _, input| match key {
        NEXT_ID => input.value().map(|id| next_id = Some(id)),
        GLOBALS => read_values(None, input, sink),
        _ => {
            has_objects = true;
            let count = input.array()?;
            input.limits.check_objects(count)?;
            sink.expect_objects(count);
            (0..count).try_for_each(|index| {
                read_object(input, sink).map_err(|error| error.under(Step::Index(index)))
            })
        }
    })?;
    if has_objects { Ok(next_id) } else { Err(missing_field(OBJECTS).at(start)) }
}

#[inline]
fn read_object<'a>(input: &mut Reader<'a>, sink: &mut impl Sink<'a>) -> Result<()> {
    let mut object = ObjectEntry { id: 0, parent: None, name: "", active: true, paused: false };
    let (start, mut id, mut values) = (input.cursor.at, None, Later::default());
    input.entries(
        &[ID, PARENT, NAME, VALUES, ACTIVE, PAUSED],
        |key, is_last, input| match key {
            ID => input.value().map(|read| id = Some(read)),
            PARENT => input.value().map(|parent| object.parent = parent),
            NAME => input.value().map(|name| object.name = name),
            VALUES => values.keep(is_last, input),
            ACTIVE => input.value().map(|active| object.active = active),
            _ => input.value().map(|paused| object.paused = paused),
        },
    )?;
    object.id = id.ok_or_else(|| missing_field(ID).at(start))?;
    sink.object(object);
    values
        .read(input, |input| read_values(id, input, sink))
        .map_err(|error| error.under(Step::Field(VALUES)))
}

#[inline]
fn read_values<'a>(
    owner: Option<u64>,
    input: &mut Reader<'a>,
    sink: &mut impl Sink<'a>,
) -> Result<()> {
    (0..input.array()?).try_for_each(|index| {
        input
            .located(|input| read_value(owner, input, sink))
            .map_err(|error| error.under(Step::Index(index)))
    })
}

#[inline]
fn read_value<'a>(
    owner: Option<u64>,
    input: &mut Reader<'a>,
    sink: &mut impl Sink<'a>,
) -> Result<()> {
    let (mut type_name, mut name, mut order, mut fields) = (None, None, None, Later::default());
    for left in (0..input.map()?).rev() {
        match input.key()? {
            key if key == VALUE_NAME.as_bytes() && name.is_none() => name = Some(input.value()?),
            key if key == VALUE_ORDER.as_bytes() && order.is_none() => order = Some(input.value()?),
            key if type_name.replace(key).is_none() => fields.keep(left == 0, input)?,
            _ => return Err(not_one_type()),
        }
    }
    let entry = ValueEntry {
        type_name: type_name.ok_or_else(not_one_type)?,
        name,
        order: order.unwrap_or(0),
    };
    fields.read(input, |input| input.located(|input| sink.value(owner, entry, input)))
}

#[cold]
fn not_one_type() -> Error {
    Error::mismatch(
        r#"expected the name of one type with its fields, as in `{"Health": {"hp": 10}}`"#,
    )
}

/// The value of a key that can be read only when the other keys of its map are known. It is written
/// last, so it need not be passed over first unless an editor has moved it.
#[derive(Default)]
struct Later {
    start: Option<usize>,
    is_last: bool,
}

impl Later {
    #[inline]
    fn keep(&mut self, is_last: bool, input: &mut Reader<'_>) -> Result<()> {
        *self = Self { start: Some(input.cursor.at), is_last };
        if is_last { Ok(()) } else { input.cursor.skip().map(drop) }
    }

    #[inline]
    fn read<'a>(
        self,
        input: &mut Reader<'a>,
        read: impl FnOnce(&mut Reader<'a>) -> Result<()>,
    ) -> Result<()> {
        let Some(start) = self.start else { return Ok(()) };
        let end = std::mem::replace(&mut input.cursor.at, start);
        read(input)?;
        if !self.is_last {
            input.cursor.at = end;
        }
        Ok(())
    }
}
