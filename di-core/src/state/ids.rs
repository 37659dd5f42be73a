//! Ids as numbers in files.

use std::cell::RefCell;
use std::rc::Rc;

use serde_core::{Deserialize, Deserializer, Serialize, Serializer};

use crate::id::ObjectId;

/// No image has an id from here on, so counting up from a loaded one never nears the dead range.
pub(super) const ID_LIMIT: u64 = 1 << 48;
const FIRST_DEAD: u64 = 1 << 51;

type Map = Rc<dyn Fn(ObjectId) -> ObjectId>;

thread_local! {
    static MAP: RefCell<Option<Map>> = const { RefCell::new(None) };
}

/// While `body` runs, each id that is deserialized on this thread passes through `map`.
pub fn map_ids<R>(map: impl Fn(ObjectId) -> ObjectId + 'static, body: impl FnOnce() -> R) -> R {
    struct Reset(Option<Map>);
    impl Drop for Reset {
        fn drop(&mut self) {
            MAP.set(self.0.take());
        }
    }
    let _reset = Reset(MAP.replace(Some(Rc::new(map))));
    body()
}

/// An id that names nothing in any engine, and differs for each `n` below 2^48.
pub fn dead_id(n: u64) -> ObjectId {
    ObjectId(FIRST_DEAD + n % ID_LIMIT)
}

/// The number that a file holds for an id.
pub fn id_to_raw(id: ObjectId) -> u64 {
    id.0
}

/// The id for a number in a file.
pub fn id_from_raw(raw: u64) -> ObjectId {
    ObjectId(raw)
}

impl Serialize for ObjectId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(self.0)
    }
}

impl<'de> Deserialize<'de> for ObjectId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let id = Self(u64::deserialize(deserializer)?);
        Ok(MAP.with_borrow(|map| map.as_ref().map_or(id, |map| map(id))))
    }
}
