//! Injection without an engine.

mod stock;

use std::any::{Any, TypeId, type_name};
use std::cell::RefCell;
use std::fmt;
use std::iter::successors;
use std::panic::Location;
use std::rc::Rc;

use self::stock::Stock;
use crate::dep::{Dep, refusal};
use crate::error::{Error, ErrorKind, Line, Result, Site};
use crate::meta::{Behavior, FieldInfo, Scope, TypeInfo, Wires, Wiring, view};
use crate::name::one;
use crate::need::{self, Call, Providers};
use crate::slot::{Handle, Owned, ValueType};

/// Owns values by type and fills marked fields from them, without an engine.
///
/// ```
/// # use di_core::prelude::*;
/// struct Gravity(f32);
///
/// #[derive(Behavior, Default)]
/// struct Body {
///     #[inject(recursive)]
///     gravity: Dep<Gravity>,
/// }
///
/// # fn main() -> Result<(), di_core::Error> {
/// let game = Container::new();
/// game.register(Gravity(9.8))?;
/// let moon = game.child();
/// moon.register(Gravity(1.6))?;
///
/// let mut body = Body::default();
/// moon.inject(&mut body)?;
/// assert_eq!(body.gravity.borrow().0, 1.6);
/// # Ok(()) }
/// ```
#[derive(Default)]
pub struct Container(Rc<Level>);

#[derive(Default)]
struct Level {
    stock: RefCell<Stock>,
    parent: Option<Rc<Level>>,
}

impl Container {
    /// An empty container.
    #[inline]
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty container that falls back on this one, and keeps its values alive.
    #[inline]
    pub fn child(&self) -> Self {
        Self(Rc::new(Level { stock: RefCell::default(), parent: Some(self.0.clone()) }))
    }

    /// Adds a value, under its type and each trait that it `#[provides]`.
    ///
    /// # Errors
    /// If this container already has one of that type. The first stays.
    #[inline]
    #[track_caller]
    pub fn register<T: Any>(&self, value: T) -> Result<(), Error> {
        self.add(Owned::new(value), None, Location::caller())
    }

    /// Adds a value that answers only to its name.
    ///
    /// # Errors
    /// If this container already has one of that type and name. The first stays.
    #[track_caller]
    pub fn register_named<T: Any>(&self, name: &str, value: T) -> Result<(), Error> {
        self.add(Owned::new(value), Some(name), Location::caller())
    }

    /// The `T` in this container, or else in the nearest parent that has one.
    ///
    /// # Errors
    /// If there is none, or the nearest container has several.
    #[inline]
    #[track_caller]
    pub fn resolve<T: ?Sized + 'static>(&self) -> Result<Dep<T>, Error> {
        // No value is of a trait's own type, so this would pass every level in vain.
        let is_trait = size_of::<&T>() > size_of::<usize>();
        if !is_trait
            && let Some(found) = self.levels().find_map(|level| level.stock.borrow().exact())
        {
            return Ok(found);
        }
        self.find(TypeId::of::<T>(), type_name::<T>(), None, Location::caller()).map(view)
    }

    /// As [`resolve`](Self::resolve), for a named value.
    ///
    /// # Errors
    /// If there is none, or the nearest container has several.
    #[track_caller]
    pub fn resolve_named<T: ?Sized + 'static>(&self, name: &str) -> Result<Dep<T>, Error> {
        self.find(TypeId::of::<T>(), type_name::<T>(), Some(name), Location::caller()).map(view)
    }

    /// Whether this container or a parent has a `T`.
    pub fn contains<T: ?Sized + 'static>(&self) -> bool {
        let key = TypeId::of::<T>();
        self.levels().any(|level| level.stock.borrow().has(key, None))
    }

    /// Drops this container's `T`. Handles to it are gone afterwards.
    ///
    /// # Errors
    /// If this container has none or several, or the value is borrowed.
    #[track_caller]
    pub fn unregister<T: ?Sized + 'static>(&self) -> Result<(), Error> {
        let (site, mut stock) = (Location::caller(), self.0.stock.borrow_mut());
        let handle = match &*stock.get(TypeId::of::<T>(), None) {
            [only] => only.clone(),
            found => {
                let (place, found) = ("in this container", type_names(found));
                return Err(need::unmet_lookup(type_name::<T>(), None, place, &found, site));
            }
        };
        if handle.slot().is_borrowed() {
            return Err(refusal(Some(handle.slot()), type_name::<T>(), site));
        }
        let value = stock.remove(&handle).map(|value| value.removed_at(site));
        // The value's `Drop` may use this container.
        drop(stock);
        drop(value);
        Ok(())
    }

    /// Fills the marked fields of `behavior`, once.
    ///
    /// This container stands for the behavior's object, its parents for the ancestors, and the
    /// outermost container for the globals.
    ///
    /// # Errors
    /// If a field is missing or ambiguous. Then no field is changed.
    #[track_caller]
    pub fn inject<B: Behavior>(&self, behavior: &mut B) -> Result<(), Error> {
        let info = TypeInfo::of(ValueType::of::<B>(), Some(Wiring::of::<B>()))?;
        behavior.fill(&mut Wires::new(&self.providers(info, Call::here(&"injected"))?));
        Ok(())
    }

    #[inline]
    fn levels(&self) -> impl Iterator<Item = &Level> {
        successors(Some(&*self.0), |level| level.parent.as_deref())
    }

    #[inline(always)]
    fn add(&self, value: Owned, name: Option<&str>, site: Site) -> Result<()> {
        // A refused value's `Drop` may use this container, so it outlives the borrow.
        let added = self.0.stock.borrow_mut().add(value, name);
        added.map_err(|refused| duplicate(refused.slot().ty(), name, site))
    }

    fn find(&self, key: TypeId, key_name: &str, name: Option<&str>, site: Site) -> Result<Handle> {
        let place = "in this container or its parents";
        for level in self.levels() {
            match &*level.stock.borrow().get(key, name) {
                [] => {}
                [only] => return Ok(only.clone()),
                found => {
                    return Err(need::unmet_lookup(
                        key_name,
                        name,
                        place,
                        &type_names(found),
                        site,
                    ));
                }
            }
        }
        Err(need::unmet_lookup(key_name, name, place, &[], site)
            .help(self.advice(key, key_name, name)))
    }

    fn providers(&self, info: &TypeInfo, call: Call) -> Result<Providers> {
        let (mut providers, mut problems) = (Providers::new(), Vec::new());
        for field in &info.fields {
            let (skipped, taken, place) = match field.scope {
                Scope::Own => (0, 1, "in this container"),
                Scope::Recursive => (0, usize::MAX, "in this container or its parents"),
                Scope::Parent => (1, 1, "in the parent container"),
                Scope::ParentRecursive => (1, usize::MAX, "in a parent container"),
                Scope::Global => (self.levels().count() - 1, 1, "in the outermost container"),
            };
            let start = providers.len();
            for level in self.levels().skip(skipped).take(taken) {
                if need::looks_further(field.arity, providers.len() - start) {
                    let stock = level.stock.borrow();
                    providers.extend(stock.get(field.key, field.name).into_iter().map(Some));
                }
            }
            if need::close(field.arity, &mut providers, start).is_err() {
                let found = type_names(providers[start..].iter().flatten());
                problems.push(self.unmet(info, field, place, &found, call));
            }
        }
        Error::all(problems).map(|()| providers)
    }

    fn unmet(
        &self,
        user: &TypeInfo,
        field: &FieldInfo,
        place: &str,
        found: &[&str],
        call: Call,
    ) -> Error {
        let error = need::unmet_field(&user.name, field, place, found, call);
        if found.is_empty() {
            error.help(self.advice(field.key, field.key_name, field.name))
        } else {
            error
        }
    }

    fn advice(&self, key: TypeId, key_name: &str, name: Option<&str>) -> String {
        if self.levels().any(|level| level.stock.borrow().has(key, name)) {
            return "another container has one; `#[inject(recursive)]` looks in them all"
                .to_owned();
        }
        self.levels()
            .find_map(|level| need::other_name(level.stock.borrow().names(key).into_iter()))
            .or_else(|| need::unprovided(key_name))
            .unwrap_or_else(|| "add one with `register`".to_owned())
    }
}

#[cold]
fn duplicate(ty: &ValueType, name: Option<&str>, site: Site) -> Error {
    let text = format!("this container already has {}", one(ty.name(), name));
    Error::new(ErrorKind::Duplicate, text)
        .about(ty.name())
        .note(format_args!("registered again at {}", Line(site)))
        .help("unregister the first, give each a name, or use a child container")
}

fn type_names<'a>(handles: impl IntoIterator<Item = &'a Handle>) -> Vec<&'static str> {
    handles.into_iter().map(|handle| handle.slot().ty().name()).collect()
}

impl Drop for Level {
    #[inline]
    fn drop(&mut self) {
        // Before the parent's, which they may use.
        self.stock.get_mut().drop_values();
        // A loop, because a long chain of containers would overflow the stack.
        let mut parent = self.parent.take();
        while let Some(mut level) = parent.and_then(Rc::into_inner) {
            parent = level.parent.take();
        }
    }
}

impl fmt::Debug for Container {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Container ")?;
        let stock = self.0.stock.borrow();
        f.debug_list().entries(stock.slots().map(|slot| slot.ty().name())).finish()
    }
}
