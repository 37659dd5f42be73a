//! A subtree's image, and the copies that are made of it.
//!
//! A copy's values are decoded from bytes, because serde then finds every id in them.

use std::ops::{Deref, Range};
use std::sync::{Arc, OnceLock};

use di_core::ObjectId;
use di_core::state::{self, ById, Filler, Image};

use super::catalog::{CATALOG, Entry};
use super::handling::Destination;
use crate::codec::{Limits, Reader, Writer};
use crate::error::Result;

/// What a snapshot of a subtree holds.
pub struct Original {
    image: Image,
    /// Made for the first copy, so an undo step never pays for it.
    mold: OnceLock<Mold>,
}

/// The work that all copies share.
struct Mold {
    objects: Arc<ById>,
    values: Vec<Value>,
    tape: Vec<u8>,
}

struct Value {
    entry: &'static Entry,
    object_index: usize,
    name: Option<String>,
    bytes: Range<usize>,
}

impl Original {
    /// Adds a copy of each value, for objects that have these ids.
    pub(super) fn fill(&self, new_ids: &[ObjectId], filler: &mut Filler<'_>) -> Result<()> {
        let mold = match self.mold.get() {
            Some(mold) => mold,
            None => Mold::of(&self.image).map(|mold| self.mold.get_or_init(|| mold))?,
        };
        let (objects, new_ids) = (mold.objects.clone(), new_ids.to_vec());
        let follow = move |old| objects.get(old).map_or_else(|| cut(old), |index| new_ids[index]);
        let add = |&Value { entry, object_index, ref name, ref bytes }: &Value| {
            let input = &mut Reader::new(&mold.tape[bytes.clone()], &Limits::NONE);
            let destination = Destination::Copy { filler, object_index, name: name.as_deref() };
            (entry.handling.read)(input, destination).map_err(|error| error.about(&entry.name))
        };
        state::map_ids(follow, || mold.values.iter().try_for_each(add))
    }
}

impl Mold {
    fn of(image: &Image) -> Result<Self> {
        let objects = ById::new(image.objects().iter().map(|object| object.id));
        let (mut values, mut out) = (Vec::new(), Writer::in_memory());
        for value in image.values() {
            let (entry, start) = (CATALOG.of_type(value.value_type()), out.tape.len());
            (entry.handling.write)(value.saved(), &mut out).map_err(|e| e.about(&entry.name))?;
            let owner = value.owner().and_then(|id| objects.get(id));
            values.push(Value {
                entry,
                object_index: owner.expect("a subtree has no globals"),
                name: value.name().map(String::from),
                bytes: start..out.tape.len(),
            });
        }
        Ok(Self { objects: Arc::new(objects), values, tape: out.tape.0 })
    }
}

/// What an id from outside becomes. Such ids stay distinct, so that a map keyed by them loses no
/// entry. Each depends on the old id alone, as the order in which a map yields them must not matter.
fn cut(old: ObjectId) -> ObjectId {
    if old == ObjectId::default() {
        return old;
    }
    // Fibonacci hashing folds ordinary, transient and already dead ids into the 48 bits.
    state::dead_id(state::id_to_raw(old).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 16)
}

impl From<Image> for Original {
    fn from(image: Image) -> Self {
        Self { image, mold: OnceLock::new() }
    }
}

impl Deref for Original {
    type Target = Image;

    fn deref(&self) -> &Image {
        &self.image
    }
}
