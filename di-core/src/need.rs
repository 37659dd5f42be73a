//! When a field's need is met, and what to say when it is not.

use crate::error::{Error, ErrorKind, Line, Site};
use crate::meta::{Arity, FieldInfo, every_provision};
use crate::name::{bare, one, quoted};
use crate::slot::Handle;
use crate::sort::sort_by;

/// How many types a message lists.
const SHOWN: usize = 8;

/// The providers of a value's fields, laid out as [`Wires`](crate::meta::Wires) reads them.
pub(crate) type Providers = Vec<Option<Handle>>;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Unmet {
    Missing,
    Ambiguous,
}

/// Whether a search that has found `count` providers goes on to the next container.
#[inline(always)]
pub(crate) fn looks_further(arity: Arity, count: usize) -> bool {
    count == 0 || arity == Arity::Many
}

#[inline(always)]
pub(crate) fn judge(arity: Arity, count: usize) -> Result<(), Unmet> {
    match (arity, count) {
        (_, 1) | (Arity::Many, _) | (Arity::Optional, 0) => Ok(()),
        (Arity::One, 0) => Err(Unmet::Missing),
        _ => Err(Unmet::Ambiguous),
    }
}

/// Ends a field whose providers were pushed from `start` on.
#[inline(always)]
pub(crate) fn close(arity: Arity, providers: &mut Providers, start: usize) -> Result<(), Unmet> {
    let count = providers.len() - start;
    if looks_further(arity, count) {
        providers.push(None);
    }
    judge(arity, count)
}

/// What a user's call was doing, and where: "spawned at src/level.rs:52".
#[derive(Clone, Copy)]
pub(crate) struct Call {
    /// One word, so that a call is passed in registers.
    pub verb: &'static &'static str,
    pub site: Site,
}

impl Call {
    #[inline(always)]
    #[track_caller]
    pub fn here(verb: &'static &'static str) -> Self {
        Self { verb, site: std::panic::Location::caller() }
    }
}

impl std::fmt::Display for Call {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} at {}", self.verb, Line(self.site))
    }
}

/// A field of `user` that cannot be filled. `found` has the type of each provider in `place`, so it
/// is empty or has several.
#[cold]
pub(crate) fn unmet_field(
    user: &str,
    field: &FieldInfo,
    place: &str,
    found: &[&str],
    call: Call,
) -> Error {
    let path = format!("{user}.{}", field.path);
    let wanted = quoted(field.key_name, field.name);
    let error = match found {
        [] => {
            let wanted = one(field.key_name, field.name);
            let text = format!("`{path}` needs {wanted} {place}, and there is none");
            Error::new(ErrorKind::Missing, text)
        }
        _ => {
            let text = format!("`{path}` needs one {wanted} {place}, and {}", several(found));
            Error::new(ErrorKind::Ambiguous, text)
        }
    };
    let error = error.about(field.key_name).in_field(path);
    let error = error.note(format_args!("declared at {}, {call}", Line(field.site)));
    if found.is_empty() {
        return error;
    }
    let all = format!("Vec<Dep<{}>>", bare(field.key_name));
    error.help(format_args!("keep only one, tell them apart by name, or take them all as `{all}`"))
}

/// A look-up that found nothing in `place`, or the several types in `found`.
#[cold]
pub(crate) fn unmet_lookup(
    key_name: &str,
    name: Option<&str>,
    place: &str,
    found: &[&str],
    site: Site,
) -> Error {
    let wanted = quoted(key_name, name);
    let error = match found {
        [] => Error::new(ErrorKind::Missing, format!("there is no {wanted} {place}")),
        _ => {
            let text = format!("one {wanted} was asked for {place}, and {}", several(found));
            Error::new(ErrorKind::Ambiguous, text)
        }
    };
    error.about(key_name).note(format_args!("asked at {}", Line(site)))
}

fn several(found: &[&str]) -> String {
    let names: Vec<String> = found.iter().take(SHOWN).map(|name| quoted(name, None)).collect();
    let more = if found.len() > SHOWN { ", …" } else { "" };
    format!("there are {}: {}{more}", found.len(), names.join(", "))
}

/// Advice when the wanted type is there, but under these other names.
pub(crate) fn other_name<'a>(mut names: impl Iterator<Item = Option<&'a str>>) -> Option<String> {
    Some(match names.next()? {
        Some(name) => format!("there is one named {name:?}, which answers only to that name"),
        None => "there is one without a name".to_owned(),
    })
}

/// Advice for a trait that nothing at hand answers for.
pub(crate) fn unprovided(key_name: &str) -> Option<String> {
    let rule = provides_rule(key_name)?;
    let providers = every_provision().filter(|[_, provided]| provided.key_name == key_name);
    let mut names: Vec<String> =
        providers.map(|[provider, _]| quoted(provider.key_name, None)).collect();
    sort_by(&mut names, Ord::cmp);
    Some(match names.len() {
        0 => rule,
        1..=SHOWN => format!("add a value that provides it: {}", names.join(" or ")),
        _ => format!("add a value that provides it, such as {}", names[0]),
    })
}

/// `None` unless the key is a trait.
pub(crate) fn provides_rule(key_name: &str) -> Option<String> {
    let name = bare(key_name);
    let name = name.strip_prefix("dyn ")?;
    Some(format!("a value answers for a trait only if its `impl {name}` is marked `#[provides]`"))
}
