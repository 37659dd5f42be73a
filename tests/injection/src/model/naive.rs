//! The state of a game as two plain lists. Nothing is cached: each question is a fresh search.

use std::iter::successors;

use di_core::ErrorKind::{self, Ambiguous, Duplicate, InvalidTree, Missing, NoSuchObject};

use super::kinds::{Kind, Mark};
use super::op::{Blueprint, Key, Op, Sought, Target, Value};
use super::probe::Tag;

pub const ROOT: Key = 0;
/// The tag of the lazy manager that the engine builds.
pub const LAZY: Tag = Kind::Cache as Tag;

#[derive(Clone, Copy, Default)]
pub struct Object {
    pub key: Key,
    pub parent: Option<Key>,
    pub transient: bool,
    pub paused: bool,
    pub inactive: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placed {
    pub value: Value,
    pub object: Option<Key>,
}

#[derive(Clone)]
pub struct World {
    /// Siblings are in the order of their arrival.
    pub objects: Vec<Object>,
    /// In attach order.
    pub values: Vec<Placed>,
    pub is_lazy_built: bool,
}

impl Placed {
    pub fn is_global(&self) -> bool {
        self.object.is_none() || self.value.kind.is_manager() && self.value.name.is_none()
    }

    pub fn answers(&self, target: &str, name: Option<&str>) -> bool {
        self.value.name == name && self.value.kind.targets().contains(&target)
    }

    pub fn suits(&self, mark: &Mark) -> bool {
        self.answers(mark.target, mark.attribute.split('"').nth(1))
    }
}

impl World {
    pub fn new(given: [Value; 2]) -> Self {
        let managers = [Kind::Bank, Kind::Cache, Kind::Clock].map(|kind| Value {
            kind,
            tag: kind as Tag,
            name: None,
        });
        let values = managers.into_iter().chain(given).map(|value| Placed { value, object: None });
        Self { objects: vec![Object::default()], values: values.collect(), is_lazy_built: false }
    }

    pub fn object(&self, key: Key) -> Option<&Object> {
        self.objects.iter().find(|object| object.key == key)
    }

    pub fn value(&self, tag: Tag) -> Option<Placed> {
        self.values.iter().copied().find(|placed| placed.value.tag == tag)
    }

    /// Every value but the lazy manager, if that was never asked for.
    pub fn built(&self) -> impl Iterator<Item = Placed> {
        self.values.iter().copied().filter(|placed| self.is_lazy_built || placed.value.tag != LAZY)
    }

    /// The object, then each ancestor.
    pub fn lineage(&self, key: Option<Key>) -> impl Iterator<Item = &Object> {
        successors(key.and_then(|key| self.object(key)), |object| self.object(object.parent?))
    }

    pub fn children(&self, key: Key) -> Vec<Key> {
        let mut children = self.objects.clone();
        children.retain(|object| object.parent == Some(key));
        children.sort_by_key(|object| object.transient);
        children.iter().map(|object| object.key).collect()
    }

    /// The object and its descendants, depth first.
    pub fn subtree(&self, key: Key) -> Vec<Key> {
        let below = self.children(key).into_iter().flat_map(|child| self.subtree(child));
        std::iter::once(key).chain(below).collect()
    }

    /// What a field of `user` finds: all for a `Vec`, and otherwise those in the nearest container.
    pub fn providers(&self, user: Placed, mark: &Mark) -> Vec<Placed> {
        let says = |word| mark.attribute.contains(word);
        let only_globals = says("global") || user.object.is_none();
        let reach = match () {
            () if only_globals => 0,
            () if says("recursive") => usize::MAX,
            () => 1,
        };
        let mut suitable = self.values.clone();
        suitable.retain(|other| other.suits(mark) && *other != user);

        let mut found = Vec::new();
        let looks_on = |found: &Vec<Placed>| found.is_empty() || mark.shape == "Every";
        for object in self.lineage(user.object).skip(says("parent").into()).take(reach) {
            if looks_on(&found) {
                found.extend(suitable.iter().filter(|other| other.object == Some(object.key)));
            }
        }
        if (only_globals || says("recursive")) && looks_on(&found) {
            suitable.retain(|other| other.is_global() && !found.contains(other));
            suitable.sort_by_key(|other| other.value.kind.name());
            found.append(&mut suitable);
        }
        found
    }

    pub fn fields(&self, user: Placed) -> Vec<Vec<Tag>> {
        let tags = |mark| self.providers(user, mark).iter().map(|found| found.value.tag).collect();
        user.value.kind.marks().iter().map(tags).collect()
    }

    pub fn unmet(&self, user: Placed) -> impl Iterator<Item = ErrorKind> {
        user.value.kind.marks().iter().filter_map(move |mark| {
            match (mark.shape, self.providers(user, mark).len()) {
                ("One", 0) => Some(Missing),
                ("One" | "Maybe", 2..) => Some(Ambiguous),
                _ => None,
            }
        })
    }

    /// Makes a change with no regard for fields.
    pub fn edit(&mut self, op: &Op) -> Result<(), ErrorKind> {
        let sought = |kind: Sought| kind.map_or("dyn Food", Kind::name);
        match *op {
            Op::Spawn(parent, ref new) => {
                self.index(parent)?;
                self.spawn(parent.0, new)?;
            }
            Op::Destroy(it) if it.0 == ROOT => return Err(InvalidTree),
            Op::Destroy(it) => self.destroy(it.0),
            Op::ReplaceObject(it, ref new) => {
                let index = self.index(it)?;
                let old = self.objects[index];
                let doomed = self.subtree(it.0);
                self.values.retain(|placed| placed.object.is_none_or(|key| !doomed.contains(&key)));
                let newest = self.objects.len();
                self.spawn(old.parent.ok_or(InvalidTree)?, new)?;
                if self.objects[newest].transient == old.transient {
                    self.objects.swap(index, newest);
                }
                self.destroy(it.0);
            }
            Op::SetParent(it, parent) => self.set_parent(it, parent)?,
            Op::SetActive(it, active) => self.edit_object(it)?.inactive = !active,
            Op::SetPaused(it, paused) => self.edit_object(it)?.paused = paused,
            Op::Attach(it, value) | Op::Register(it, value) => {
                self.index(it)?;
                self.add(Some(it.0), value)?;
            }
            Op::Detach(it, kind) => self.detach(it, sought(kind))?,
            Op::Replace(it, value, any_food) => {
                self.detach(it, sought((!any_food).then_some(value.kind)))?;
                self.add(Some(it.0), value)?;
            }
            Op::RegisterGlobal(value) => self.add(None, value)?,
            Op::ReplaceGlobal(value) => {
                let old = self.remove_global(value.kind.name())?;
                self.add(old.object, value)?;
            }
            Op::RemoveGlobal(kind) => _ = self.remove_global(sought(kind))?,
            Op::Emit => {}
        }
        Ok(())
    }

    fn index(&self, it: Target) -> Result<usize, ErrorKind> {
        self.objects.iter().position(|object| object.key == it.0).ok_or(NoSuchObject)
    }

    fn edit_object(&mut self, it: Target) -> Result<&mut Object, ErrorKind> {
        self.index(it).map(|index| &mut self.objects[index])
    }

    fn spawn(&mut self, parent: Key, new: &Blueprint) -> Result<(), ErrorKind> {
        let &Blueprint { key, paused, inactive, .. } = new;
        let transient = new.transient || self.object(parent).unwrap().transient;
        self.objects.push(Object { key, parent: Some(parent), transient, paused, inactive });
        new.values.iter().try_for_each(|&value| self.add(Some(key), value))?;
        new.children.iter().try_for_each(|child| self.spawn(key, child))
    }

    fn destroy(&mut self, key: Key) {
        let doomed = self.subtree(key);
        self.objects.retain(|object| !doomed.contains(&object.key));
        self.values.retain(|placed| placed.object.is_none_or(|key| !doomed.contains(&key)));
    }

    fn set_parent(&mut self, it: Target, parent: Target) -> Result<(), ErrorKind> {
        let index = self.index(it)?;
        let object = self.objects[index];
        object.parent.ok_or(InvalidTree)?;
        let would_be_lost = self.objects[self.index(parent)?].transient && !object.transient;
        if would_be_lost || self.subtree(it.0).contains(&parent.0) {
            return Err(InvalidTree);
        }
        self.objects.remove(index);
        self.objects.push(Object { parent: Some(parent.0), ..object });
        Ok(())
    }

    fn add(&mut self, object: Option<Key>, value: Value) -> Result<(), ErrorKind> {
        let new = Placed { value, object };
        let is_rival = |old: &Placed| old.is_global() && old.answers(value.kind.name(), value.name);
        if new.is_global() && self.values.iter().any(is_rival) {
            return Err(Duplicate);
        }
        self.values.push(new);
        Ok(())
    }

    fn detach(&mut self, it: Target, target: &str) -> Result<(), ErrorKind> {
        self.index(it)?;
        let is_sought = |old: &Placed| old.object == Some(it.0) && old.answers(target, None);
        self.values.remove(self.values.iter().position(is_sought).ok_or(Missing)?);
        Ok(())
    }

    fn remove_global(&mut self, target: &str) -> Result<Placed, ErrorKind> {
        let found = self.values.extract_if(.., |old| old.is_global() && old.answers(target, None));
        match found.collect::<Vec<_>>()[..] {
            [] => Err(Missing),
            [old] => Ok(old),
            _ => Err(Ambiguous),
        }
    }
}
