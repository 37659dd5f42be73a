//! An object that is not yet in an engine.

use std::any::Any;
use std::collections::VecDeque;
use std::fmt;

use crate::meta::{Behavior, Wiring};
use crate::name::Name;
use crate::slot::{Loose, Parcel};
use crate::tree::{INACTIVE, PAUSED, Switches};

/// Values on their way onto objects.
#[derive(Default)]
pub(crate) struct Values {
    parcel: Parcel<Label>,
    /// Boxed, because few objects have any.
    #[expect(clippy::box_collection)]
    names: Option<Box<VecDeque<Name>>>,
}

#[derive(Clone, Copy)]
struct Label {
    wiring: Option<&'static Wiring>,
    is_named: bool,
}

/// One of [`Values`].
pub(crate) struct Arrival<'a> {
    pub value: Loose<'a>,
    pub wiring: Option<&'static Wiring>,
    pub name: Option<Name>,
}

impl Values {
    #[inline(always)]
    pub fn push_behavior<B: Behavior>(&mut self, behavior: B) {
        self.parcel.push(Label { wiring: Some(Wiring::of::<B>()), is_named: false }, behavior);
    }

    #[inline(always)]
    pub fn push<T: Any>(&mut self, name: Option<Name>, value: T) {
        self.parcel.push(Label { wiring: None, is_named: name.is_some() }, value);
        if let Some(name) = name {
            self.names.get_or_insert_default().push_back(name);
        }
    }

    pub fn of_behavior(behavior: impl Behavior) -> Self {
        let mut values = Self::default();
        values.push_behavior(behavior);
        values
    }

    pub fn of(value: impl Any) -> Self {
        let mut values = Self::default();
        values.push(None, value);
        values
    }

    #[inline]
    pub fn take(&mut self) -> Option<Arrival<'_>> {
        let (label, value) = self.parcel.take()?;
        let name =
            self.names.as_mut().filter(|_| label.is_named).and_then(|names| names.pop_front());
        Some(Arrival { value, wiring: label.wiring, name })
    }
}

/// Makes the values of a subtree once its ids are known.
#[cfg(feature = "state")]
pub(crate) struct Template {
    /// How many objects it covers, depth first from the one that has it.
    pub objects: usize,
    pub fill: Box<Fill>,
}

/// Returns the values, and for each the index of its object.
#[cfg(feature = "state")]
type Fill = dyn FnOnce(&[crate::id::ObjectId]) -> Result<(Values, Vec<usize>), crate::error::Cause>;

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
pub struct GameObject {
    pub(crate) name: Name,
    pub(crate) values: Values,
    pub(crate) children: Vec<GameObject>,
    pub(crate) switches: Switches,
    pub(crate) is_transient: bool,
    #[cfg(feature = "state")]
    pub(crate) template: Option<Box<Template>>,
}

impl GameObject {
    /// An empty object. Names need not be unique. [`find`](crate::Engine::find) cannot reach one
    /// that is empty or has a `/`.
    #[inline]
    pub fn new(name: impl AsRef<str>) -> Self {
        Self {
            name: Name::new(name.as_ref()),
            values: Values::default(),
            children: Vec::new(),
            switches: 0,
            is_transient: false,
            #[cfg(feature = "state")]
            template: None,
        }
    }

    /// Adds a behavior.
    #[inline(always)]
    pub fn with<B: Behavior>(mut self, behavior: B) -> Self {
        self.values.push_behavior(behavior);
        self
    }

    /// Adds a value of any type, for behaviors to inject.
    #[inline(always)]
    pub fn with_value<T: Any>(mut self, value: T) -> Self {
        self.values.push(None, value);
        self
    }

    /// Adds a value that answers only to its name, as in `#[inject(name = "music")]`.
    pub fn with_named<T: Any>(mut self, name: &str, value: T) -> Self {
        self.values.push(Some(Name::new(name)), value);
        self
    }

    /// Adds a child, after those that it has.
    #[inline]
    pub fn child(mut self, child: impl Into<GameObject>) -> Self {
        self.children.push(child.into());
        self
    }

    /// Keeps the object and everything below it out of snapshots and saves, as for a HUD.
    ///
    /// A restore leaves it alone for as long as its parent stays. Its ids come from a range of their
    /// own, so spawning it never shifts the ids of saved objects.
    pub fn transient(mut self) -> Self {
        self.is_transient = true;
        self
    }

    /// Spawns the object [paused](crate::Engine::set_paused).
    pub fn paused(mut self) -> Self {
        self.switches |= PAUSED;
        self
    }

    /// Spawns the object [inactive](crate::Engine::set_active). It is still wired and woken.
    pub fn inactive(mut self) -> Self {
        self.switches |= INACTIVE;
        self
    }
}

impl Drop for GameObject {
    #[inline]
    fn drop(&mut self) {
        // A loop, because a deep chain would overflow the stack.
        while let Some(mut child) = self.children.pop() {
            self.children.append(&mut child.children);
        }
    }
}

impl fmt::Debug for GameObject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GameObject")
            .field("name", &self.name.as_str())
            .field("children", &self.children.len())
            .finish_non_exhaustive()
    }
}
