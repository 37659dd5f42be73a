//! An object that is not yet in an engine.

use std::any::Any;
use std::fmt;

use crate::blueprint::Blueprint;
use crate::meta::Behavior;
use crate::name::Name;
use crate::tree::{INACTIVE, PAUSED};

/// An object with its behaviors and children, ready to be spawned.
///
/// The order of its behaviors never matters to injection.
///
/// ```
/// # use di_core::prelude::*;
/// #[derive(Behavior)]
/// struct Health(u32);
///
/// # fn main() -> Result<(), di_core::Error> {
/// let goblin = GameObject::new("goblin").with(Health(10));
/// let mut engine = Engine::new()?;
/// engine.spawn(engine.root(), GameObject::new("cave").child(goblin))?;
/// assert!(engine.find("cave/goblin").is_some());
/// # Ok(()) }
/// ```
#[must_use = "an object does nothing until it is spawned"]
pub struct GameObject(pub(crate) Box<Blueprint>);

impl GameObject {
    /// An empty object. Names need not be unique. [`find`](crate::Engine::find) cannot reach one
    /// that is empty or has a `/`.
    #[inline(always)]
    pub fn new(name: impl AsRef<str>) -> Self {
        Self(Blueprint::named(Name::new(name.as_ref())))
    }

    /// Adds a behavior.
    #[inline(always)]
    pub fn with<B: Behavior>(mut self, behavior: B) -> Self {
        self.0.values.push_behavior(behavior);
        self
    }

    /// Adds a value of any type, for behaviors to inject.
    #[inline(always)]
    pub fn with_value<T: Any>(mut self, value: T) -> Self {
        self.0.values.push(None, value);
        self
    }

    /// Adds a value that answers only to its name, as in `#[inject(name = "music")]`.
    pub fn with_named<T: Any>(mut self, name: &str, value: T) -> Self {
        self.0.values.push(Some(Name::new(name)), value);
        self
    }

    /// Adds a child, after those that it has.
    #[inline]
    pub fn child(mut self, child: impl Into<GameObject>) -> Self {
        self.0.children.push(child.into().0);
        self
    }

    /// Adds several children, after those that it has.
    #[inline]
    pub fn children(self, children: impl IntoIterator<Item: Into<GameObject>>) -> Self {
        children.into_iter().fold(self, Self::child)
    }

    /// Keeps the object and everything below it out of snapshots and saves, as for a HUD.
    ///
    /// A restore leaves it alone for as long as its parent stays. Its ids come from a range of their
    /// own, so spawning it never shifts the ids of saved objects.
    pub fn transient(mut self) -> Self {
        self.0.is_transient = true;
        self
    }

    /// Spawns the object [paused](crate::Engine::set_paused).
    pub fn paused(mut self) -> Self {
        self.0.switches |= PAUSED;
        self
    }

    /// Spawns the object [inactive](crate::Engine::set_active). It is still wired and woken.
    pub fn inactive(mut self) -> Self {
        self.0.switches |= INACTIVE;
        self
    }
}

impl fmt::Debug for GameObject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GameObject")
            .field("name", &self.0.name.as_str())
            .field("children", &self.0.children.len())
            .finish_non_exhaustive()
    }
}
