//! One object with its descendants: restored in place, or spawned again as a prefab.

use std::rc::Rc;

use di_core::state::{self, Filler, Image, ValueState};
use di_core::{Engine, GameObject, ObjectId};

use super::Subtree;
use super::catalog::{CATALOG, copier};
use super::handling::Destination;
use crate::codec::{Limits, Reader, Writer};
use crate::error::Result;
use crate::{History, Snapshot};

/// A snapshot of one object with its descendants. Pass `&prefab` to `spawn` for a copy, in any
/// engine, any number of times.
///
/// A copy has new ids. Each saved [`ObjectId`] that points inside the prefab follows the copy, and
/// each that points outside it names nothing.
///
/// ```
/// use di_core::prelude::*;
/// use memento::prelude::*;
///
/// let mut engine = Engine::new()?;
/// let cart = GameObject::new("cart").child(GameObject::new("wheel"));
/// let cart = engine.spawn(engine.root(), cart)?;
///
/// let prefab: Prefab = engine.snapshot_subtree(cart)?;
/// let copy = engine.spawn(engine.root(), &prefab)?;
/// assert_eq!(engine.children(copy).count(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type Prefab = Snapshot<Subtree>;

/// Snapshots of a part of an [`Engine`].
pub trait SubtreeSnapshots {
    /// Captures `top`, its descendants and everything on them, except transient objects.
    fn snapshot_subtree(&self, top: ObjectId) -> Result<Prefab>;

    /// Puts a subtree back as it was, with the ids that it had, and leaves all else alone. Whole
    /// or nothing.
    ///
    /// A subtree from a file or another engine is refused, as its ids mean nothing here: `spawn` it.
    fn restore_subtree(&mut self, subtree: &Prefab) -> Result<()>;
}

impl SubtreeSnapshots for Engine {
    #[track_caller]
    fn snapshot_subtree(&self, top: ObjectId) -> Result<Prefab> {
        Ok(Snapshot::new(state::capture_subtree(self, top, copier)?))
    }

    #[track_caller]
    fn restore_subtree(&mut self, subtree: &Prefab) -> Result<()> {
        Ok(state::rebuild(self, subtree.data(), copier)?)
    }
}

impl History<Engine> {
    /// A history of `top` and its descendants only: an editor's undo that leaves the score alone.
    ///
    /// `top` must exist at each step, so choose an object above the ones that are edited.
    pub fn of_subtree(top: ObjectId) -> Self {
        // An image knows how much it covers, so restoring these needs nothing special.
        Self::of_part(Some(Box::new(move |engine| {
            Ok(Snapshot::new(state::capture_subtree(engine, top, copier)?))
        })))
    }
}

impl From<&Prefab> for GameObject {
    fn from(prefab: &Prefab) -> Self {
        let prefab = prefab.clone();
        let image = prefab.data().clone();
        state::template(&image, move |ids, filler| Ok(fill(prefab.data(), ids, filler)?))
    }
}

/// Adds a copy of each value. The copies pass through serde, which finds every id in them.
fn fill(image: &Image, new_ids: &[ObjectId], filler: &mut Filler<'_>) -> Result<()> {
    let (copies, mut out) = (Copies::new(image, new_ids), Writer::in_memory());
    let add = |value: &ValueState<'_>| {
        let (object_index, _) =
            value.owner.and_then(|id| copies.of(id)).expect("a subtree has no globals");
        let entry = CATALOG.of_type(value.type_id);
        let destination = Destination::Copy { filler, object_index, name: value.name };
        out.tape.0.clear();
        (entry.handling.write)(value.saved, &mut out)
            .and_then(|()| {
                (entry.handling.read)(&mut Reader::new(&out.tape.0, &Limits::NONE), destination)
            })
            .map_err(|error| error.about(&entry.name))
    };
    let map = copies.clone();
    state::map_ids(move |old| map.follow(old), || image.values().iter().try_for_each(add))
}

/// Each old id in ascending order, with its object's index and new id.
#[derive(Clone)]
struct Copies(Rc<Vec<(ObjectId, (usize, ObjectId))>>);

impl Copies {
    fn new(image: &Image, new_ids: &[ObjectId]) -> Self {
        let old_ids = image.objects().into_iter().map(|object| object.id);
        let mut pairs: Vec<_> = old_ids.zip(new_ids.iter().copied().enumerate()).collect();
        pairs.sort_unstable_by_key(|&(old, _)| old);
        Self(Rc::new(pairs))
    }

    fn of(&self, old: ObjectId) -> Option<(usize, ObjectId)> {
        self.0.binary_search_by_key(&old, |&(old, _)| old).ok().map(|found| self.0[found].1)
    }

    /// Ids from outside stay distinct, so that a map keyed by them loses no entry. Each depends on
    /// the old id alone, as the order in which a hash map yields them must not matter.
    fn follow(&self, old: ObjectId) -> ObjectId {
        match self.of(old) {
            Some((_, copy)) => copy,
            None if old == ObjectId::default() => old,
            // Fibonacci hashing folds ordinary, transient and already dead ids into the 48 bits.
            None => state::dead_id(state::id_to_raw(old).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 16),
        }
    }
}
