//! Which types inject and provide which, from what the macros have registered.

use std::any::TypeId;
use std::collections::HashMap;

use crate::meta::{Arity, FieldInfo, Scope, Spec, Wanted, every_provision, registry};
use crate::name::bare;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Manager,
    Behavior,
    /// A trait, or a type without annotations.
    Other,
}

pub(super) struct Node {
    pub label: String,
    pub role: Role,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Edge {
    pub from: usize,
    pub to: usize,
    pub label: String,
    /// It leads from a trait to a provider, and not from a user to what it injects.
    pub is_provision: bool,
}

/// Ordered by name, so that link order never shows.
pub(super) struct Graph {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
}

impl Graph {
    pub fn of_program() -> Self {
        let registry = registry();
        let behaviors =
            registry.behaviors.values().map(|&(ty, wiring)| (ty, Spec::of(wiring.describe).fields));
        let recipes = registry.recipes.iter().map(|recipe| (recipe.ty, recipe.parameters.clone()));

        let mut types: Vec<Wanted> = Vec::new();
        let mut links: Vec<(TypeId, TypeId, Option<String>)> = Vec::new();
        for (ty, fields) in behaviors.chain(recipes) {
            types.push(Wanted { key: ty.id(), key_name: ty.name() });
            for field in &fields {
                types.push(Wanted { key: field.key, key_name: field.key_name });
                links.push((ty.id(), field.key, Some(label(field))));
            }
        }
        for [provider, provided] in every_provision() {
            types.extend([provider, provided]);
            links.push((provided.key, provider.key, None));
        }
        types.sort_by_cached_key(|ty| (bare(ty.key_name), ty.key_name, ty.key));
        types.dedup_by_key(|ty| ty.key);

        let index: HashMap<TypeId, usize> = types.iter().map(|ty| ty.key).zip(0..).collect();
        let edge = |(from, to, label): (TypeId, TypeId, Option<String>)| Edge {
            from: index[&from],
            to: index[&to],
            is_provision: label.is_none(),
            label: label.unwrap_or_else(|| "provided by".to_owned()),
        };
        let mut edges: Vec<Edge> = links.into_iter().map(edge).collect();
        edges.sort();
        Self { nodes: nodes(&types), edges }
    }
}

/// `types` is ordered by bare name. Those that share one keep their module paths.
fn nodes(types: &[Wanted]) -> Vec<Node> {
    let role = |id: &TypeId| match () {
        () if registry().managers.contains_key(id) => Role::Manager,
        () if registry().behaviors.contains_key(id) => Role::Behavior,
        () => Role::Other,
    };
    let namesakes = types.chunk_by(|a, b| bare(a.key_name) == bare(b.key_name));
    let labelled = namesakes.flat_map(|group| {
        group.iter().map(|ty| Node {
            label: if group.len() > 1 { ty.key_name.to_owned() } else { bare(ty.key_name) },
            role: role(&ty.key),
        })
    });
    labelled.collect()
}

/// `music (global, optional, named theme)`
fn label(field: &FieldInfo) -> String {
    let scope = match field.scope {
        Scope::Own => None,
        Scope::Recursive => Some("recursive"),
        Scope::Parent => Some("parent"),
        Scope::ParentRecursive => Some("parent, recursive"),
        Scope::Global => Some("global"),
    };
    let arity = match field.arity {
        Arity::One => None,
        Arity::Optional => Some("optional"),
        Arity::Many => Some("all"),
    };
    let name = field.name.map(|name| format!("named {name}"));
    let notes: Vec<&str> = [scope, arity, name.as_deref()].into_iter().flatten().collect();
    if notes.is_empty() {
        field.path.clone()
    } else {
        format!("{} ({})", field.path, notes.join(", "))
    }
}
