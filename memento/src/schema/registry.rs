//! Every memento of the program, by the name that it is saved under.

use std::any::{Any, TypeId, type_name};
use std::collections::HashMap;
use std::sync::LazyLock;

use super::part::Part;
use super::version::Schema;
use crate::error::{Error, ErrorKind, Result};
use crate::sort::sorted_indexes;

/// What the derive, or `register!`, hands to the linker.
pub struct Registration {
    pub(crate) type_id: TypeId,
    type_name: fn() -> &'static str,
    schema: &'static Schema,
    /// Earlier names of one instantiation of a generic type.
    was: &'static [&'static str],
    /// What an engine needs to handle the type, which this module knows nothing about.
    #[cfg_attr(not(feature = "engine"), expect(dead_code))]
    pub(crate) for_engine: &'static (dyn Any + Send + Sync),
}

/// The saved name of a type that the game no longer has.
pub struct RemovedType(pub &'static str);

inventory::collect!(Registration);
inventory::collect!(RemovedType);

impl Registration {
    pub(crate) const fn new<T: Part>(
        was: &'static [&'static str],
        for_engine: &'static (dyn Any + Send + Sync),
    ) -> Self {
        Self {
            type_id: TypeId::of::<T>(),
            type_name: type_name::<T>,
            schema: T::SCHEMA,
            was,
            for_engine,
        }
    }

    /// The present name, then the earlier ones.
    pub(crate) fn names(&self) -> Vec<String> {
        let mut names = saved_names(self.schema, (self.type_name)());
        names.extend(self.was.iter().map(|&name| name.to_owned()));
        names
    }
}

/// The present name, then the earlier ones. Each has the type's arguments, without their paths.
pub(crate) fn saved_names(schema: &Schema, type_name: &str) -> Vec<String> {
    // A type that is declared in a method has the `<Type as Trait>` of that method in its path.
    let mut depth = 0;
    let opens_arguments = |(at, c): &(usize, char)| {
        depth += i32::from(*c == '>' && !type_name[..*at].ends_with('-')) - i32::from(*c == '<');
        depth == 0
    };
    let start = type_name.char_indices().rev().find(opens_arguments).filter(|&(_, c)| c == '<');
    let pieces = type_name[start.map_or(type_name.len(), |(at, _)| at)..]
        .split_inclusive(|c: char| !c.is_alphanumeric() && !"_:{}#".contains(c));
    let arguments: String = pieces.filter_map(|piece| piece.rsplit("::").next()).collect();
    [schema.name].iter().chain(schema.was).map(|name| format!("{name}{arguments}")).collect()
}

/// Who answers to a name.
#[derive(Clone, Copy)]
pub(crate) enum Claim {
    Type(&'static Registration),
    Contested(&'static Registration, &'static Registration),
    Removed,
}

pub(crate) fn registry() -> &'static HashMap<String, Claim> {
    static CLAIMS: LazyLock<HashMap<String, Claim>> = LazyLock::new(collect_claims);
    &CLAIMS
}

fn collect_claims() -> HashMap<String, Claim> {
    let all: Vec<&Registration> = inventory::iter::<Registration>().collect();
    // The old end of a migration may keep the name, and yields it to the newest version.
    let retired: Vec<TypeId> = all.iter().filter_map(|entry| entry.schema.previous).collect();
    let key = |entry: &Registration| {
        (retired.contains(&entry.type_id), !entry.schema.version, (entry.type_name)())
    };

    let mut claims = HashMap::new();
    for index in sorted_indexes(all.len(), &|a, b| key(all[a]).cmp(&key(all[b]))) {
        let entry = all[index];
        for name in entry.names() {
            let claim = claims.entry(name).or_insert(Claim::Type(entry));
            if let Claim::Type(first) = *claim
                && first.type_id != entry.type_id
                && !retired.contains(&entry.type_id)
            {
                *claim = Claim::Contested(first, entry);
            }
        }
    }
    for removed in inventory::iter::<RemovedType> {
        claims.entry(removed.0.to_owned()).or_insert(Claim::Removed);
    }
    claims
}

pub(crate) fn check_unique(name: &str) -> Result<()> {
    let Some(Claim::Contested(first, second)) = registry().get(name) else { return Ok(()) };
    let (first, second) = ((first.type_name)(), (second.type_name)());
    Err(Error::new(
        ErrorKind::DuplicateName,
        format!("`{first}` and `{second}` are both saved under this name"),
    )
    .about(name)
    .help("give one of them `#[memento(name = \"..\")]`"))
}
