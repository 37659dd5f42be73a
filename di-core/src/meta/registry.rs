//! The registrations that `inventory` collects from every linked crate.

use std::any::TypeId;
use std::collections::HashMap;
use std::sync::OnceLock;

use super::behavior::{Behavior, Wiring};
use super::provision::{Provision, Submitted};
use super::recipe::Recipe;
use crate::name::bare;
use crate::slot::ValueType;
use crate::sort::sort_by_cached_key;

/// What one annotated item submits.
pub struct Registration(Item);

enum Item {
    Behavior(&'static ValueType, &'static Wiring),
    Generic { module: &'static str, name: &'static str },
    Manager(fn() -> Recipe),
    Manual(TypeId),
    Deferred(fn() -> Option<Registration>),
}

inventory::collect!(Registration);

impl Registration {
    /// Lets the type be recognized when it arrives as a plain value.
    pub const fn behavior<B: Behavior>() -> Self {
        Self(Item::Behavior(ValueType::of::<B>(), Wiring::of::<B>()))
    }

    /// A generic behavior, whose instantiations cannot be listed.
    pub const fn generic(module: &'static str, name: &'static str) -> Self {
        Self(Item::Generic { module, name })
    }

    /// A manager that engines build.
    pub const fn manager(recipe: fn() -> Recipe) -> Self {
        Self(Item::Manager(recipe))
    }

    /// A manager that the user builds.
    pub const fn manual<T: 'static>() -> Self {
        Self(Item::Manual(TypeId::of::<T>()))
    }

    /// A `#[provides]` impl.
    pub const fn provides(provision: fn() -> Provision) -> Submitted {
        Submitted(provision)
    }

    /// A registration that cannot be worked out in a constant.
    pub const fn deferred(registration: fn() -> Option<Self>) -> Self {
        Self(Item::Deferred(registration))
    }
}

#[derive(Default)]
pub(crate) struct Registry {
    pub behaviors: HashMap<TypeId, (&'static ValueType, &'static Wiring)>,
    generics: Vec<(&'static str, &'static str)>,
    /// Ordered by name, so that link order never shows.
    pub recipes: Vec<Recipe>,
    /// Every manager type, with the index of its recipe unless it is manual.
    pub managers: HashMap<TypeId, Option<usize>>,
}

impl Registry {
    fn add(&mut self, item: &Item) {
        match *item {
            Item::Behavior(ty, wiring) => _ = self.behaviors.insert(ty.id(), (ty, wiring)),
            Item::Generic { module, name } => self.generics.push((module, name)),
            Item::Manager(recipe) => self.recipes.push(recipe()),
            Item::Manual(id) => _ = self.managers.insert(id, None),
            Item::Deferred(registration) => {
                registration().iter().for_each(|inner| self.add(&inner.0))
            }
        }
    }

    pub fn is_generic_behavior(&self, type_name: &str) -> bool {
        let Some((path, _)) = type_name.split_once('<') else { return false };
        // A function's name may stand between the module and the type.
        self.generics.iter().any(|&(module, name)| {
            path.strip_prefix(module).is_some_and(|rest| rest.starts_with("::"))
                && path.rsplit("::").next() == Some(name)
        })
    }
}

pub(crate) fn registry() -> &'static Registry {
    static REGISTRY: OnceLock<Registry> = OnceLock::new();
    REGISTRY.get_or_init(|| {
        let mut registry = Registry::default();
        inventory::iter::<Registration>().for_each(|registration| registry.add(&registration.0));
        sort_by_cached_key(&mut registry.recipes, |recipe| {
            (bare(recipe.ty.name()), recipe.ty.name(), recipe.site)
        });
        for (index, recipe) in registry.recipes.iter().enumerate() {
            registry.managers.insert(recipe.ty.id(), Some(index));
        }
        registry
    })
}
