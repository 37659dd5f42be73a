//! Finds a memento's handling by its type, or by a name in a file.

use std::any::TypeId;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::LazyLock;

use di_core::state::Copier;

use super::handling::Handling;
use crate::error::{Error, Result};
use crate::schema::{Claim, Registration, check_unique, registry};

pub(super) struct Entry {
    pub type_id: TypeId,
    pub name: String,
    /// Another type has this name too.
    pub is_contested: bool,
    pub handling: &'static Handling,
}

pub(super) struct Catalog {
    by_type: QuickMap<TypeId, Entry>,
    /// `None` for a removed type. A contested name is absent.
    by_name: QuickMap<&'static [u8], Option<Entry>>,
}

pub(super) static CATALOG: LazyLock<Catalog> = LazyLock::new(|| Catalog {
    by_type: inventory::iter::<Registration>()
        .map(|found| (found.type_id, Entry::new(found)))
        .collect(),
    by_name: registry()
        .iter()
        .filter_map(|(name, claim)| match claim {
            Claim::Type(found) => Some((name.as_bytes(), Some(Entry::new(found)))),
            Claim::Removed => Some((name.as_bytes(), None)),
            Claim::Contested(..) => None,
        })
        .collect(),
});

impl Entry {
    fn new(registration: &Registration) -> Self {
        let name = registration.names().swap_remove(0);
        let handling =
            registration.for_engine.downcast_ref().expect("each registration carries a `Handling`");
        Self {
            type_id: registration.type_id,
            is_contested: check_unique(&name).is_err(),
            name,
            handling,
        }
    }
}

impl Catalog {
    /// For a value in an image, which only a registered type can have got into.
    #[inline]
    pub fn of_type(&self, type_id: TypeId) -> &Entry {
        &self.by_type[&type_id]
    }

    /// `None` if the type was declared removed.
    #[inline]
    pub fn named(&self, name: &[u8]) -> Result<Option<&Entry>> {
        self.by_name
            .get::<[u8]>(name)
            .map(Option::as_ref)
            .ok_or_else(|| self.unknown(&String::from_utf8_lossy(name)))
    }

    /// As [`named`](Self::named), when the reason for `None` does not matter.
    pub fn known(&self, name: &[u8]) -> Option<&Entry> {
        self.by_name.get::<[u8]>(name)?.as_ref()
    }

    #[cold]
    fn unknown(&self, name: &str) -> Error {
        if let Err(contested) = check_unique(name) {
            return contested;
        }
        let error = Error::mismatch("no memento is saved under this name").about(name);
        let names = self.by_type.values().map(|entry| &entry.name);
        if let Some(meant) = names.filter(|known| known.eq_ignore_ascii_case(name)).min() {
            return error.help(format_args!("names are case-sensitive: did you mean `{meant}`?"));
        }
        let error = error
            .help(format_args!("if the type was renamed, give it `#[memento(was = {name:?})]`"))
            .help(format_args!("if it was removed, write `memento::removed_type!({name:?});`"))
            .help("if it is in a crate that the game never names, write `use that_crate as _;`");
        with_generic_hint(error, name)
    }
}

/// How a type is copied in and out of an engine, if it is a memento.
pub(crate) fn copier(type_id: TypeId) -> Option<Copier> {
    CATALOG.by_type.get(&type_id).map(|entry| entry.handling.copier)
}

inventory::submit!(di_core::state::Catalog(copier));
di_core::__private::anchor!(Catalog);

pub(super) fn with_generic_hint(error: Error, name: &str) -> Error {
    if name.contains('<') {
        error.help(format_args!("a generic memento needs `memento::register!({name});`"))
    } else {
        error
    }
}

/// The keys are the program's own, so they need no defence against chosen collisions.
type QuickMap<K, V> = HashMap<K, V, BuildHasherDefault<QuickHasher>>;

#[derive(Default)]
struct QuickHasher(u64);

impl Hasher for QuickHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash.rotate_left(7) ^ u64::from(byte));
    }

    #[inline]
    fn write_u64(&mut self, bits: u64) {
        self.0 ^= bits;
    }

    #[inline]
    fn write_usize(&mut self, len: usize) {
        self.write_u64(len as u64);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26)
    }
}
