//! What a [`GameObject`](crate::GameObject) holds.
//!
//! Spawning hands its emptied blueprints back to the thread, buffers and all, so that building the
//! next objects allocates nothing.

use std::any::Any;
use std::cell::RefCell;

use crate::meta::Behavior;
use crate::name::Name;
use crate::tree::Switches;
use crate::values::Values;

const MOST_SPARES: usize = 256;
const LARGEST_SPARE: usize = 1024;

type Blueprints = Vec<Box<Blueprint>>;

thread_local! {
    static SPARES: RefCell<Blueprints> = const { RefCell::new(Vec::new()) };
}

#[derive(Default)]
pub(crate) struct Blueprint {
    pub name: Name,
    pub values: Values,
    pub children: Blueprints,
    pub switches: Switches,
    pub is_transient: bool,
    #[cfg(feature = "state")]
    pub template: Option<Box<Template>>,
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

impl Blueprint {
    #[inline]
    pub fn blank() -> Box<Self> {
        let spare = SPARES.try_with(|spares| spares.borrow_mut().pop());
        spare.ok().flatten().unwrap_or_else(Self::allocate)
    }

    #[cold]
    fn allocate() -> Box<Self> {
        Box::default()
    }

    /// Carries one behavior to an object that exists.
    pub fn of_behavior(behavior: impl Behavior) -> Box<Self> {
        let mut blueprint = Self::blank();
        blueprint.values.push_behavior(behavior);
        blueprint
    }

    /// Carries one value to an object that exists, or to the globals.
    pub fn of(value: impl Any) -> Box<Self> {
        let mut blueprint = Self::blank();
        blueprint.values.push(None, value);
        blueprint
    }
}

/// The thread's spare blueprints, which it gets back when this is dropped.
pub(crate) struct Spares(Blueprints);

impl Spares {
    #[inline]
    pub fn lent() -> Self {
        Self(SPARES.try_with(RefCell::take).unwrap_or_default())
    }

    /// Its values, children and template have been taken.
    #[inline(always)]
    pub fn keep(&mut self, mut spare: Box<Blueprint>) {
        let size = spare.values.footprint() + spare.children.capacity() * size_of::<usize>();
        if size <= LARGEST_SPARE && self.0.len() < MOST_SPARES {
            (spare.switches, spare.is_transient) = (0, false);
            self.0.push(spare);
        }
    }
}

impl Drop for Spares {
    #[inline]
    fn drop(&mut self) {
        _ = SPARES.try_with(|spares| std::mem::swap(&mut *spares.borrow_mut(), &mut self.0));
    }
}

impl Drop for Blueprint {
    fn drop(&mut self) {
        // A loop, because a deep chain would overflow the stack.
        while let Some(mut child) = self.children.pop() {
            self.children.append(&mut child.children);
        }
    }
}
