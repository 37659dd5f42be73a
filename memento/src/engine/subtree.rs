//! One object with its descendants: restored in place, or spawned again as a prefab.

use di_core::{Engine, GameObject, ObjectId, state};

use super::Subtree;
use super::catalog::copier;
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
        Ok(Snapshot::new(state::capture_subtree(self, top, copier)?.into()))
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
        let shared = prefab.clone();
        state::template(prefab.data(), move |ids, filler| Ok(shared.data().fill(ids, filler)?))
    }
}
