//! Everything that is known of one type.

use std::any::TypeId;
use std::cmp::Ordering;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::behavior::{Hook, Hooks, Spec, Wiring};
use super::field::{FieldInfo, Wires};
use super::provision::{Provision, provisions};
use super::recipe::Mode;
use super::registry::registry;
use crate::error::{Error, ErrorKind, Result};
use crate::name::bare;
use crate::slot::{Handle, Series, SlotRef, ValueType};
use crate::type_map::TypeMap;

pub(crate) struct TypeInfo {
    pub ty: &'static ValueType,
    /// The name without module paths.
    pub name: String,
    pub order: i32,
    pub fields: Vec<FieldInfo>,
    pub traits: &'static [Provision],
    pub is_manager: bool,
    pub hooks: Hooks,
    /// The hooks that may do something. A default hook clears its bit the first time it runs.
    hook_bits: AtomicU8,
    wiring: Option<&'static Wiring>,
}

impl TypeInfo {
    /// `wiring` is `None` where the caller cannot tell whether the type is a behavior.
    pub fn of(ty: &'static ValueType, wiring: Option<&'static Wiring>) -> Result<&'static Self> {
        static KNOWN: Mutex<Option<TypeMap<(TypeId, &TypeInfo)>>> = Mutex::new(None);
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let known = known.get_or_insert_default();
        if let Some((_, info)) = known.get(ty.id()) {
            return Ok(info);
        }
        let info = &*Box::leak(Box::new(Self::new(ty, wiring)?));
        known.get_or_insert_with(ty.id(), || (ty.id(), info));
        Ok(info)
    }

    fn new(ty: &'static ValueType, wiring: Option<&'static Wiring>) -> Result<Self> {
        let (registry, name) = (registry(), bare(ty.name()));
        let wiring = wiring.or_else(|| registry.behaviors.get(&ty.id()).map(|&(_, wiring)| wiring));
        if wiring.is_none() && registry.is_generic_behavior(ty.name()) {
            let text = format!(
                "`{name}` is a generic behavior, and as a plain value its fields and hooks cannot be found"
            );
            return Err(Error::new(ErrorKind::Unregistered, text)
                .about(ty.name())
                .help(format_args!("write `di_core::register!({name});` once, beside the type")));
        }
        let spec = wiring.map_or_else(Spec::default, |wiring| Spec::of(wiring.describe));
        let manager = registry.managers.get(&ty.id());
        let recipe = manager.copied().flatten().map(|index| &registry.recipes[index]);
        let hooks = match recipe {
            Some(recipe) if recipe.mode == Mode::Lazy => Hooks::default(),
            _ => Hooks(spec.hooks.0.or(recipe.and_then(|recipe| recipe.hooks.0))),
        };
        Ok(Self {
            ty,
            name,
            order: spec.order,
            fields: spec.fields,
            traits: provisions(ty.id()),
            is_manager: manager.is_some(),
            hooks,
            hook_bits: AtomicU8::new(if hooks.0.is_some() { u8::MAX } else { 0 }),
            wiring,
        })
    }

    /// The type itself, then each trait that it answers for.
    pub fn keys(&self) -> impl Iterator<Item = TypeId> + use<> {
        std::iter::once(self.ty.id()).chain(self.traits.iter().map(|provision| provision.key))
    }

    #[inline]
    pub fn answers(&self, key: TypeId) -> bool {
        self.ty.id() == key || self.traits.iter().any(|provision| provision.key == key)
    }

    #[inline]
    pub fn has_hook(&self, hook: Hook) -> bool {
        self.hook_bits() & hook as u8 != 0
    }

    #[inline]
    pub fn hook_bits(&self) -> u8 {
        self.hook_bits.load(Relaxed)
    }

    pub fn forget_hook(&self, hook: Hook) {
        self.hook_bits.fetch_and(!(hook as u8), Relaxed);
    }

    /// Fills a value's marked fields.
    #[inline]
    pub fn fill(&self, user: SlotRef<'_>, providers: &[Option<Handle>]) {
        if let Some(wiring) = self.wiring {
            (wiring.fill)(user, Wires::new(providers));
        }
    }

    /// Fills the marked fields of new values, from a series of providers for each field.
    #[inline]
    pub fn fill_run(&self, users: &Series<'_>, providers: &mut [Series<'_>]) {
        if let Some(wiring) = self.wiring {
            (wiring.fill_run)(users, providers);
        }
    }

    /// The bare name leads, so that moving a type to another module keeps its place.
    pub fn cmp_by_name(&self, other: &Self) -> Ordering {
        self.name.cmp(&other.name).then_with(|| self.ty.name().cmp(other.ty.name()))
    }
}
