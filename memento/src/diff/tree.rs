//! Compares two engines: objects by id, and values by type and name.

use std::collections::{HashMap, VecDeque};

use super::change::{Change, Place};
use crate::codec::{Limits, Reader};
use crate::error::Result;
use crate::layout::{ACTIVE, NAME, NEXT_ID, ObjectEntry, Outline, PARENT, PAUSED, Value};

pub(super) fn compare_trees(before: &[u8], after: &[u8], changes: &mut Vec<Change>) -> Result<()> {
    let (before, after) = (outline(before)?, outline(after)?);
    let engine = Place { object: &|| None, type_name: None };
    compare_values(engine, &before.globals, &after.globals, changes)?;
    for (object, values) in &before.objects {
        let place =
            Place { object: &|| Some((before.path(object.id), object.id)), type_name: None };
        let Some((later, later_values)) = after.get(object.id) else {
            changes.push(place.change(String::new(), Some(describe(values)), None));
            continue;
        };
        compare_objects(place, object, later, changes);
        compare_values(place, values, later_values, changes)?;
    }
    for (object, values) in
        after.objects.iter().filter(|(object, _)| before.get(object.id).is_none())
    {
        let place = Place { object: &|| Some((after.path(object.id), object.id)), type_name: None };
        changes.push(place.change(String::new(), None, Some(describe(values))));
    }
    compare_field(engine, NEXT_ID, before.next_id, after.next_id, changes);
    // Nearly every other change shifts the order too, which would bury it.
    if changes.is_empty() {
        changes.extend(first_reordering(&before, &after));
    }
    Ok(())
}

fn outline(tape: &[u8]) -> Result<Outline<'_>> {
    let mut outline = Outline::default();
    outline.read(&mut Reader::new(tape, &Limits::NONE))?;
    Ok(outline)
}

fn label(value: &Value<'_>) -> String {
    let type_name = String::from_utf8_lossy(value.entry.type_name);
    value.entry.name.map_or_else(|| type_name.to_string(), |name| format!("{type_name}({name:?})"))
}

fn describe(values: &[Value<'_>]) -> String {
    serde_json::Value::from_iter(values.iter().map(label)).to_string()
}

fn compare_field<T>(place: Place<'_>, field: &str, before: T, after: T, changes: &mut Vec<Change>)
where
    T: PartialEq + Into<serde_json::Value>,
{
    if before != after {
        changes.push(place.change(
            field.to_owned(),
            Some(before.into().to_string()),
            Some(after.into().to_string()),
        ));
    }
}

fn compare_objects(
    place: Place<'_>,
    before: &ObjectEntry<'_>,
    after: &ObjectEntry<'_>,
    changes: &mut Vec<Change>,
) {
    compare_field(place, PARENT, before.parent, after.parent, changes);
    compare_field(place, NAME, before.name, after.name, changes);
    compare_field(place, ACTIVE, before.active, after.active, changes);
    compare_field(place, PAUSED, before.paused, after.paused, changes);
}

fn compare_values<'a>(
    place: Place<'_>,
    before: &[Value<'a>],
    after: &[Value<'a>],
    changes: &mut Vec<Change>,
) -> Result<()> {
    let mut compare = |named: &Value<'a>, before: Option<&Value<'a>>, after: Option<&Value<'a>>| {
        let bytes = |value: Option<&Value<'a>>| value.and_then(|value| { value.fields }.try_skip());
        if bytes(before) == bytes(after) {
            return Ok(());
        }
        let fields = |value: Option<&Value<'a>>| value.map(|value| value.fields);
        Place { type_name: Some(&label(named)), ..place }.compare(
            fields(before),
            fields(after),
            changes,
        )
    };
    let key = |value: &Value<'a>| (value.entry.type_name, value.entry.name);
    if before.iter().map(key).eq(after.iter().map(key)) {
        return before
            .iter()
            .zip(after)
            .try_for_each(|(value, later)| compare(value, Some(value), Some(later)));
    }
    let mut unmatched: HashMap<_, VecDeque<usize>> = HashMap::new();
    after
        .iter()
        .enumerate()
        .for_each(|(index, value)| unmatched.entry(key(value)).or_default().push_back(index));
    let mut added: Vec<_> = after.iter().map(Some).collect();
    for value in before {
        let later = unmatched.get_mut(&key(value)).and_then(VecDeque::pop_front);
        compare(value, Some(value), later.and_then(|index| added[index].take()))?;
    }
    added.into_iter().flatten().try_for_each(|value| compare(value, None, Some(value)))
}

/// For engines that hold the same objects and values.
fn first_reordering(before: &Outline<'_>, after: &Outline<'_>) -> Option<Change> {
    let order = |values: &[Value<'_>]| {
        serde_json::Value::from_iter(
            values.iter().map(|value| format!("{} at {}", label(value), value.entry.order)),
        )
        .to_string()
    };
    before.objects.iter().zip(&after.objects).find_map(
        |((object, values), (other, other_values))| {
            let (id, field, earlier, later) = if object.id == other.id {
                (object.id, "attach order", order(values), order(other_values))
            } else {
                (object.parent?, "order of children", object.id.to_string(), other.id.to_string())
            };
            let place = Place { object: &|| Some((before.path(id), id)), type_name: None };
            (earlier != later).then(|| place.change(field.to_owned(), Some(earlier), Some(later)))
        },
    )
}
