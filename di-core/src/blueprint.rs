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

const MOST_SPARES: u32 = 256;
const MOST_SPARE_BYTES: usize = 1024;
const MOST_SPARE_CHILDREN: usize = 64;

thread_local! {
    static SPARES: Cell<Option<Box<Blueprint>>> = const { Cell::new(None) };
}

#[derive(Default)]
pub(crate) struct Blueprint {
    pub name: Name,
    pub values: Values,
    #[expect(clippy::vec_box, reason = "a `GameObject` is one pointer, and is passed on as that")]
    pub children: Vec<Box<Blueprint>>,
    pub switches: Switches,
    pub is_transient: bool,
    #[cfg(feature = "state")]
    pub template: Option<Box<Template>>,
    /// Its parent while it is unpacked, and then the next spare.
    pub link: Option<Box<Blueprint>>,
    spares_below: u32,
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
    #[inline(always)]
    pub fn named(name: Name) -> Box<Self> {
        let mut blank = spare();
        // A spare's name is short, and needs no drop.
        std::mem::forget(std::mem::replace(&mut blank.name, name));
        // Here, so that the compiler knows where the first values go.
        blank.values.reset();
        blank
    }

    #[inline(always)]
    pub fn blank() -> Box<Self> {
        Self::named(Name::EMPTY)
    }

    /// Its switches and whether it is transient, in a form that is quick to compare.
    #[inline(always)]
    pub fn marks(&self) -> u16 {
        u16::from_le_bytes([self.is_transient.into(), self.switches])
    }

    /// Whether it stands for one object alone.
    #[inline(always)]
    pub fn is_leaf(&self) -> bool {
        #[cfg(feature = "state")]
        return self.children.is_empty() & self.template.is_none();
        #[cfg(not(feature = "state"))]
        self.children.is_empty()
    }

    /// True for leaves that are alike, and seldom for others.
    #[inline(always)]
    pub fn may_run_with(&self, other: &Self) -> bool {
        self.values.likeness() == other.values.likeness() && self.is_leaf() && other.is_leaf()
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

/// Cannot unwind, so the values that wait for a blueprint need not be put in memory to be dropped.
#[inline(always)]
extern "C" fn spare() -> Box<Blueprint> {
    #[cold]
    #[inline(never)]
    fn allocate() -> Box<Blueprint> {
        Box::default()
    }
    let spare = SPARES.try_with(|spares| {
        let mut spare = spares.take()?;
        std::mem::forget(spares.replace(spare.link.take()));
        Some(spare)
    });
    spare.unwrap_or_default().unwrap_or_else(allocate)
}

/// The thread's spare blueprints, which it gets back when this is dropped.
pub(crate) struct Spares(Option<Box<Blueprint>>);

impl Spares {
    #[inline(always)]
    pub fn lent() -> Self {
        Self(SPARES.try_with(Cell::take).unwrap_or_default())
    }

    /// Its values and template have been taken, and it has had no children.
    #[inline(always)]
    pub fn keep(&mut self, spare: Box<Blueprint>) {
        self.keep_each([spare]);
    }

    #[inline(always)]
    pub fn keep_each(&mut self, spares: impl IntoIterator<Item = Box<Blueprint>>) {
        let mut count = self.0.as_ref().map_or(0, |top| top.spares_below + 1);
        for mut spare in spares {
            if count < MOST_SPARES && spare.values.footprint() <= MOST_SPARE_BYTES {
                (spare.switches, spare.is_transient, spare.spares_below) = (0, false, count);
                // Both are `None`.
                std::mem::forget(std::mem::replace(&mut spare.link, self.0.take()));
                std::mem::forget(self.0.replace(spare));
                count += 1;
            }
        }
    }

    /// The same for one whose children have been taken.
    pub fn keep_parent(&mut self, mut spare: Box<Blueprint>) {
        if spare.children.capacity() > MOST_SPARE_CHILDREN {
            spare.children = Vec::new();
        }
        self.keep(spare);
    }
}

impl Drop for Spares {
    #[inline(always)]
    fn drop(&mut self) {
        _ = SPARES.try_with(|spares| spares.set(self.0.take()));
    }
}

impl Drop for Blueprint {
    fn drop(&mut self) {
        // A loop, because a deep chain would overflow the stack.
        while let Some(mut next) = self.children.pop().or_else(|| self.link.take()) {
            self.children.append(&mut next.children);
            self.link = next.link.take().or(self.link.take());
        }
    }
}
