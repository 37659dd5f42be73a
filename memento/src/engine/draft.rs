//! The step between decoding a save and wiring it.

use std::any::{Any, TypeId};
use std::collections::HashSet;
use std::sync::Arc;

use di_core::ObjectId;
use di_core::state::{ImageBuilder, id_from_raw, id_to_raw};

use super::catalog::CATALOG;
use super::handling::Via;
use crate::codec::{Limits, Reader};
use crate::file::LoadOptions;
use crate::layout::{Outline, Value};
use crate::snapshot::Memento;

type Step = Box<dyn Fn(&mut Draft<'_>) + Send + Sync>;

impl LoadOptions {
    /// Runs `step` on each engine or subtree that is read, after decoding and before wiring. It can
    /// add a behavior that older saves lack and that others now inject.
    #[must_use]
    pub fn with_upgrade(self, step: impl Fn(&mut Draft<'_>) + Send + Sync + 'static) -> Self {
        Self { upgrade: Some(Arc::<Step>::new(Box::new(step))), ..self }
    }
}

/// A save that is decoded and migrated, and not yet in an engine.
///
/// The step that gets it runs for every save, old or new, so it adds only what is missing.
pub struct Draft<'a> {
    outline: Outline<'a>,
    builder: &'a mut ImageBuilder,
    attached: HashSet<(ObjectId, TypeId)>,
}

impl<'a> Draft<'a> {
    pub(super) fn run(
        step: &(dyn Any + Send + Sync),
        outline: Outline<'a>,
        builder: &'a mut ImageBuilder,
    ) {
        let step: &Step = step.downcast_ref().expect("only `with_upgrade` sets the step");
        step(&mut Self { outline, builder, attached: HashSet::new() });
    }

    /// Every object, in the order of the save.
    pub fn objects(&self) -> Vec<ObjectId> {
        self.outline.objects.iter().map(|(object, _)| id_from_raw(object.id)).collect()
    }

    /// The objects that have a `T`.
    pub fn objects_with<T: Memento>(&self) -> Vec<ObjectId> {
        self.objects().into_iter().filter(|&id| self.has::<T>(id)).collect()
    }

    /// The object's name, if the save has the object.
    pub fn name(&self, id: ObjectId) -> Option<&str> {
        self.outline.get(id_to_raw(id)).map(|(object, _)| object.name)
    }

    /// Whether the object has a `T`, from the save or from [`attach`](Self::attach).
    pub fn has<T: Memento>(&self, id: ObjectId) -> bool {
        self.attached.contains(&(id, TypeId::of::<T>())) || self.saved::<T>(id).is_some()
    }

    /// A copy of the first `T` that the save has on the object. Its injected fields are unfilled.
    pub fn get<T: Memento>(&self, id: ObjectId) -> Option<T> {
        let mut input = Reader::new(self.saved::<T>(id)?.fields.rest(), &Limits::NONE);
        T::read_saved(&mut input).ok().map(|saved| T::revive(&saved))
    }

    /// Adds a value to an object, as if the save had held it after all others. If the save has no
    /// such object, the load fails.
    pub fn attach<T: Memento>(&mut self, id: ObjectId, value: T) {
        self.attached.insert((id, TypeId::of::<T>()));
        self.builder.value::<Via<T>>(Some(id), None, u64::MAX, T::capture(&value));
    }

    fn saved<T: Memento>(&self, id: ObjectId) -> Option<&Value<'a>> {
        self.outline.get(id_to_raw(id))?.1.iter().find(|value| {
            matches!(CATALOG.named(value.entry.type_name), Ok(Some(entry)) if entry.type_id == TypeId::of::<T>())
        })
    }
}
