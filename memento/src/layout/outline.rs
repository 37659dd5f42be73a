//! An engine's content as lists, with each value left on the tape.

use std::collections::HashMap;

use super::entry::{ObjectEntry, ValueEntry};
use super::read::{Sink, read_tree};
use crate::codec::{Cursor, Reader};
use crate::error::Result;

#[derive(Default)]
pub(crate) struct Outline<'a> {
    pub next_id: Option<u64>,
    pub globals: Vec<Value<'a>>,
    pub objects: Vec<(ObjectEntry<'a>, Vec<Value<'a>>)>,
    positions: HashMap<u64, usize>,
}

#[derive(Clone, Copy)]
pub(crate) struct Value<'a> {
    pub entry: ValueEntry<'a>,
    pub fields: Cursor<'a>,
}

impl<'a> Outline<'a> {
    /// After an error, the outline holds all that came before it.
    pub fn read(&mut self, input: &mut Reader<'a>) -> Result<()> {
        read_tree(input, self).map(|next_id| self.next_id = next_id)
    }

    pub fn get(&self, id: u64) -> Option<&(ObjectEntry<'a>, Vec<Value<'a>>)> {
        self.positions.get(&id).map(|&position| &self.objects[position])
    }

    /// Every value, with the id of its object unless it is a global.
    #[cfg(feature = "engine")]
    pub fn values(&self) -> impl Iterator<Item = (Option<u64>, &Value<'a>)> {
        let objects = self.objects.iter().map(|(object, values)| (Some(object.id), values));
        std::iter::once((None, &self.globals))
            .chain(objects)
            .flat_map(|(owner, values)| values.iter().map(move |value| (owner, value)))
    }

    /// Such as `/level/goblin`. A subtree's paths start at its top.
    pub fn path(&self, id: u64) -> String {
        let entry = |id| self.get(id).map(|(entry, _)| entry);
        // A file's parents may form a cycle.
        let line = std::iter::successors(entry(id), |object| entry(object.parent?))
            .take(self.objects.len());
        path_of(line.map(|object| object.name))
    }
}

impl<'a> Sink<'a> for Outline<'a> {
    fn object(&mut self, object: ObjectEntry<'a>) {
        self.positions.insert(object.id, self.objects.len());
        self.objects.push((object, Vec::new()));
    }

    fn value(
        &mut self,
        owner: Option<u64>,
        entry: ValueEntry<'a>,
        input: &mut Reader<'a>,
    ) -> Result<()> {
        let values =
            owner.and(self.objects.last_mut()).map_or(&mut self.globals, |(_, values)| values);
        values.push(Value { entry, fields: input.cursor });
        input.cursor.skip().map(drop)
    }
}

/// The path of an object, from its name and those of its ancestors, nearest first.
pub(crate) fn path_of<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let mut names: Vec<&str> = names.collect();
    names.reverse();
    if names == [""] { "/".to_owned() } else { names.join("/") }
}
