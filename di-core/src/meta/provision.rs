//! How a value answers for a trait.

use std::any::{Any, TypeId, type_name};
use std::sync::OnceLock;

use crate::dep::Dep;
use crate::slot::{Handle, Slot};
use crate::sort::sort_by;
use crate::type_map::TypeMap;

/// One `#[provides]` impl.
pub struct Provision {
    provider: TypeId,
    provider_name: &'static str,
    pub(crate) key: TypeId,
    pub(crate) key_name: &'static str,
    /// A `Cast<dyn Trait>`.
    cast: Box<dyn Any + Send + Sync>,
}

/// What a `#[provides]` impl submits.
pub struct Submitted(pub(super) fn() -> Provision);

inventory::collect!(Submitted);

type Cast<U> = Box<dyn Fn(Handle) -> Dep<U> + Send + Sync>;

impl Provision {
    /// `coerce` is the identity, which the compiler turns into an unsizing coercion.
    pub fn new<T: 'static, U: ?Sized + 'static>(coerce: fn(&Slot<T>) -> &Slot<U>) -> Self {
        let cast: Cast<U> = Box::new(move |handle| {
            handle.downcast().map_or_else(|_| Dep::default(), |ptr| Dep(ptr.unsize(coerce)))
        });
        Self {
            provider: TypeId::of::<T>(),
            provider_name: type_name::<T>(),
            key: TypeId::of::<U>(),
            key_name: type_name::<U>(),
            cast: Box::new(cast),
        }
    }
}

/// The traits that a type answers for.
#[inline]
pub(crate) fn provisions(provider: TypeId) -> &'static [Provision] {
    static BY_PROVIDER: OnceLock<TypeMap<(TypeId, Vec<Provision>)>> = OnceLock::new();
    let table = BY_PROVIDER.get_or_init(|| {
        let mut all: Vec<Provision> =
            inventory::iter::<Submitted>().map(|submitted| submitted.0()).collect();
        // Link order must not show.
        sort_by(&mut all, |a, b| a.key_name.cmp(b.key_name));
        let mut table = TypeMap::<(TypeId, Vec<Provision>)>::default();
        for provision in all {
            let provider = provision.provider;
            table.get_or_insert_with(provider, || (provider, Vec::new())).1.push(provision);
        }
        table
    });
    table.get(provider).map_or(&[], |(_, provisions)| provisions)
}

/// Each `#[provides]` impl of the program, as its type and its trait, in no meaningful order.
pub(crate) fn every_provision() -> impl Iterator<Item = [super::Wanted; 2]> {
    inventory::iter::<Submitted>().map(|submitted| submitted.0()).map(|found| {
        [(found.provider, found.provider_name), (found.key, found.key_name)]
            .map(|(key, key_name)| super::Wanted { key, key_name })
    })
}

/// Sees a value as `T`: its own type, or a trait that it provides.
#[inline]
pub(crate) fn view<T: ?Sized + 'static>(handle: Handle) -> Dep<T> {
    match handle.downcast() {
        Ok(ptr) => Dep(ptr),
        Err(handle) => view_as_trait(handle),
    }
}

fn view_as_trait<T: ?Sized + 'static>(handle: Handle) -> Dep<T> {
    cast_from(handle.slot().ty().id())(handle)
}

/// What sees values of the type `provider` as a trait that they provide.
pub(crate) fn cast_from<T: ?Sized + 'static>(provider: TypeId) -> &'static Cast<T> {
    let provision =
        provisions(provider).iter().find(|provision| provision.key == TypeId::of::<T>());
    let cast = provision.and_then(|provision| provision.cast.downcast_ref::<Cast<T>>());
    cast.expect("a value is found only under its type and its traits")
}
