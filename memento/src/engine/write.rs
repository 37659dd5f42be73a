//! Writes an image to a tape.

use std::cell::LazyCell;

use di_core::state::{ById, ObjectState, SavedValue, id_to_raw};

use super::catalog::{CATALOG, Catalog};
use super::handling::Destination;
use super::listing::Listing;
use crate::codec::{Shape, Writer};
use crate::error::Result;
use crate::layout::{GLOBALS, NEXT_ID, OBJECTS, ObjectEntry, path_of, write_value_entry};
use crate::schema::{check_unique, write_value};

pub(super) fn write_listing(listing: &Listing<'_>, out: &mut Writer) -> Result<()> {
    let (catalog, Listing { next_id, objects, values }) = (&*CATALOG, listing);
    out.limits.check_objects(objects.len())?;
    out.tape.0.reserve(32 * (objects.len() + values.len()));
    let (globals, attached) =
        values.split_at(values.partition_point(|value| value.owner().is_none()));

    out.tape.start(Shape::Map, if next_id.is_some() { 3 } else { 1 });
    if let Some(next_id) = *next_id {
        out.tape.str(NEXT_ID);
        out.tape.unsigned(next_id);
        out.tape.str(GLOBALS);
        out.tape.start(Shape::Array, globals.len());
        globals.iter().try_for_each(|global| write_entry(catalog, global, 0, out))?;
    }
    out.tape.str(OBJECTS);
    out.tape.start(Shape::Array, objects.len());
    let places = places_in_file(objects, attached);
    let mut rest = &places[..];
    for (position, object) in objects.iter().enumerate() {
        let own;
        (own, rest) = rest
            .split_at(rest.iter().take_while(|place| place.object as usize == position).count());
        entry_of(object).write(own.len(), &mut out.tape);
        for place in own {
            write_entry(catalog, &attached[place.value as usize], place.order.into(), out)
                .map_err(|error| error.on_object(path(&objects[..=position])))?;
        }
    }
    Ok(())
}

#[inline]
fn write_entry(
    catalog: &Catalog,
    value: &SavedValue<'_>,
    order: u64,
    out: &mut Writer,
) -> Result<()> {
    let entry = catalog.of_type(value.value_type());
    if entry.is_contested && out.for_file {
        check_unique(&entry.name)?;
    }
    write_value_entry(&entry.name, value.name(), order, &mut out.tape);
    let handling = entry.handling;
    write_value(
        &entry.name,
        out,
        |out| (handling.write)(value.saved(), out),
        |input| (handling.read)(input, Destination::Nowhere),
    )
}

#[inline]
fn entry_of<'a>(object: &ObjectState<'a>) -> ObjectEntry<'a> {
    let &ObjectState { id, parent, name, active, paused } = object;
    ObjectEntry { id: id_to_raw(id), parent: parent.map(id_to_raw), name, active, paused }
}

/// The path of the last object. Each ancestor comes before its descendants.
#[cold]
fn path(objects: &[ObjectState<'_>]) -> String {
    let mut wanted = objects.last().map(|object| object.id);
    let line = objects.iter().rev().filter(|object| {
        let is_next = wanted == Some(object.id);
        wanted = if is_next { object.parent } else { wanted };
        is_next
    });
    path_of(line.map(|object| object.name))
}

struct Place {
    object: u32,
    value: u32,
    order: u32,
}

/// A file groups values by object, and must still keep their attach order. `order` steps up only
/// where that order goes back in the file, so it is mostly absent and seldom changes between saves.
fn places_in_file(objects: &[ObjectState<'_>], values: &[SavedValue<'_>]) -> Vec<Place> {
    let positions = LazyCell::new(|| ById::new(objects.iter().map(|object| object.id)));
    let (mut last, mut order) = (0, 0);
    let place = |(index, value): (usize, &SavedValue<'_>)| {
        let owner = value.owner();
        let is_owner = |&at: &usize| objects.get(at).map(|object| object.id) == owner;
        let position = (last..last + 4).find(is_owner).or_else(|| positions.get(owner?));
        let position = position.expect("a value's object is listed");
        order += u32::from(position < last);
        last = position;
        Place { object: position as u32, value: index as u32, order }
    };
    let mut places: Vec<Place> = values.iter().enumerate().map(place).collect();
    if order > 0 {
        places.sort_by_key(|place| place.object);
    }
    places
}
