//! What a [`GameObject`](crate::GameObject) holds.
//!
//! Spawning hands its emptied blueprints back to the thread, buffers and all, so that building the
//! next objects allocates nothing.

use std::any::Any;
use std::cell::Cell;

use crate::meta::Behavior;
use crate::name::Name;
use crate::tree::Switches;
use crate::values::Values;

const MOST_SPARES: u16 = 256;
const LARGEST_SPARE: usize = 1024;

thread_local! {
    static SPARES: Cell<Option<Box<Blueprint>>> = const { Cell::new(None) };
}

#[derive(Default)]
pub(crate) struct Blueprint {
    pub name: Name,
    pub values: Values,
    #[expect(clippy::vec_box, reason = "the boxes are what is recycled")]
    pub children: Vec<Box<Blueprint>>,
    pub switches: Switches,
    pub is_transient: bool,
    #[cfg(feature = "state")]
    pub template: Option<Box<Template>>,
    /// While it is a spare: the rest of the list, and its length.
    next_spare: Option<Box<Blueprint>>,
    spares_below: u16,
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
        let spare = SPARES.try_with(|spares| {
            let mut spare = spares.take()?;
            spares.set(spare.next_spare.take());
            Some(spare)
        });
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

    /// Its values, children and template have been taken.
    #[inline]
    pub fn recycle(mut self: Box<Self>) {
        if self.values.footprint() + self.children.capacity() * size_of::<usize>() > LARGEST_SPARE {
            return;
        }
        _ = SPARES.try_with(|spares| match spares.take() {
            Some(rest) if rest.spares_below + 1 == MOST_SPARES => spares.set(Some(rest)),
            rest => {
                (self.switches, self.is_transient) = (0, false);
                self.spares_below = rest.as_ref().map_or(0, |rest| rest.spares_below + 1);
                self.next_spare = rest;
                spares.set(Some(self));
            }
        });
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
