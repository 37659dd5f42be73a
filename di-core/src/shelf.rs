//! Values listed under their type, their traits and their name.

use std::any::TypeId;
use std::collections::BTreeMap;

use smallvec::SmallVec;

use crate::dep::Dep;
use crate::meta::provisions;
use crate::slot::{Handle, SlotRef, Tagged};
use crate::type_map::{Keyed, TypeMap};

/// What a shelf lists.
pub(crate) trait Stocked: Clone {
    fn type_id(&self) -> TypeId;
    /// The value, once it may be handed out without further checks.
    fn ready(&self) -> Option<Handle>;
    fn is(&self, other: &Self) -> bool;
    /// Whether this stays ahead of a newcomer that answers for the same trait.
    fn precedes(&self, newcomer: &Self) -> bool;
}

struct Bucket<E> {
    /// The only entry, if it is ready and the key is its own type.
    sole: Tagged,
    entries: SmallVec<[E; 1]>,
}

impl<E> Keyed for Bucket<E> {
    #[inline(always)]
    fn key(&self) -> TypeId {
        self.sole.id()
    }
}

pub(crate) struct Shelf<E> {
    unnamed: TypeMap<Bucket<E>>,
    named: Vec<TypeMap<Bucket<E>>>,
    /// Indexes into `named`, so that this map is compiled once, and not for each kind of entry.
    names: BTreeMap<Box<str>, usize>,
}

impl<E> Default for Shelf<E> {
    #[inline]
    fn default() -> Self {
        Self { unnamed: TypeMap::default(), named: Vec::new(), names: BTreeMap::new() }
    }
}

impl<E: Stocked> Shelf<E> {
    /// The quick answer to most look-ups. `None` only means that [`get`](Self::get) must be asked.
    #[inline(always)]
    pub fn sole<T: ?Sized + 'static>(&self) -> Option<Dep<T>> {
        self.unnamed.get(TypeId::of::<T>())?.sole.get().map(Dep)
    }

    /// As [`sole`](Self::sole), for a type that is not known at compile time.
    #[inline(always)]
    pub fn sole_slot(&self, key: TypeId) -> Option<SlotRef<'_>> {
        self.unnamed.get(key)?.sole.slot()
    }

    #[inline]
    pub fn get(&self, key: TypeId, name: Option<&str>) -> &[E] {
        let buckets =
            name.map_or(Some(&self.unnamed), |name| Some(&self.named[*self.names.get(name)?]));
        buckets.and_then(|buckets| buckets.get(key)).map_or(&[], |bucket| &bucket.entries)
    }

    /// Each name under which something answers for `key`.
    pub fn names(&self, key: TypeId) -> impl Iterator<Item = Option<&str>> {
        let names = std::iter::once(None).chain(self.names.keys().map(|name| Some(&**name)));
        names.filter(move |&name| !self.get(key, name).is_empty())
    }

    /// The entries for `key`: the unnamed ones, then the others by name.
    #[inline]
    pub fn under_any_name(&self, key: TypeId) -> impl Iterator<Item = &E> {
        let tables = std::iter::once(&self.unnamed)
            .chain(self.names.values().map(|&index| &self.named[index]));
        tables.filter_map(move |buckets| buckets.get(key)).flat_map(|bucket| &bucket.entries)
    }

    #[inline]
    pub fn insert(&mut self, entry: &E, name: Option<&str>) {
        self.edit(entry, name, |entries| {
            entries.insert(entries.partition_point(|other| other.precedes(entry)), entry.clone());
        });
    }

    pub fn remove(&mut self, entry: &E, name: Option<&str>) {
        self.edit(entry, name, |entries| entries.retain(|other| !other.is(entry)));
    }

    /// Takes note that an entry has become ready, or has stopped being so.
    pub fn refresh(&mut self, entry: &E, name: Option<&str>) {
        self.edit(entry, name, |_| ());
    }

    #[inline]
    fn edit(&mut self, entry: &E, name: Option<&str>, edit: impl Fn(&mut SmallVec<[E; 1]>)) {
        let buckets = match name {
            Some(name) => {
                let index = *self.names.entry(name.into()).or_insert(self.named.len());
                self.named.resize_with(self.names.len(), TypeMap::default);
                &mut self.named[index]
            }
            None => &mut self.unnamed,
        };
        let own = entry.type_id();
        for provision in provisions(own) {
            edit(&mut Self::bucket(buckets, provision.key).entries);
        }
        let bucket = Self::bucket(buckets, own);
        edit(&mut bucket.entries);
        let sole = if let [only] = &*bucket.entries { only.ready() } else { None };
        bucket.sole = Tagged::new(own, sole);
    }

    #[inline]
    fn bucket(buckets: &mut TypeMap<Bucket<E>>, key: TypeId) -> &mut Bucket<E> {
        let empty = || Bucket { sole: Tagged::new(key, None), entries: SmallVec::new() };
        buckets.get_or_insert_with(key, empty)
    }
}
