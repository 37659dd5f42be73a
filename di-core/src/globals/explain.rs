//! Errors about globals.

use std::any::TypeId;
use std::rc::Rc;

use super::{Global, Globals};
use crate::error::{Error, ErrorKind, Line, Site};
use crate::meta::{FieldInfo, Wanted, provisions, registry};
use crate::name::{bare, quoted};
use crate::need::{self, Call};

const PLACE: &str = "in the globals";

fn type_names(found: &[Rc<Global>]) -> Vec<&'static str> {
    found.iter().map(|global| global.info.ty.name()).collect()
}

impl Globals {
    #[cold]
    pub fn unmet_field(
        &self,
        user: &str,
        field: &FieldInfo,
        found: &[Rc<Global>],
        call: Call,
    ) -> Error {
        let error = need::unmet_field(user, field, PLACE, &type_names(found), call);
        if found.is_empty() {
            error.help(self.advice(field.key, field.key_name, field.name))
        } else {
            error
        }
    }

    #[cold]
    pub fn unmet_lookup(
        &self,
        Wanted { key, key_name }: Wanted,
        name: Option<&str>,
        found: &[Rc<Global>],
        site: Site,
    ) -> Error {
        let error = need::unmet_lookup(key_name, name, PLACE, &type_names(found), site);
        error.help(match found {
            [] => self.advice(key, key_name, name),
            _ => "ask for one by its own type, or for each with `all`".to_owned(),
        })
    }

    /// Why a global may be missing.
    pub fn advice(&self, key: TypeId, key_name: &str, name: Option<&str>) -> String {
        if self.first(key, name).is_some() {
            return "the only one is the value that asks, and a value never finds itself"
                .to_owned();
        }
        if let Some(advice) = need::other_name(self.shelf.borrow().names(key)) {
            return advice;
        }
        if let Some(name) = name {
            return format!("add one with `Engine::builder().with_named({name:?}, ..)`");
        }
        let registry = registry();
        let answers = |id| id == key || provisions(id).iter().any(|provision| provision.key == key);
        if let Some(recipe) = registry.recipes.iter().find(|recipe| answers(recipe.ty.id())) {
            let manager = bare(recipe.ty.name());
            return format!(
                "`{manager}` is a manager, but it was removed, or left out by `only` or `replace`"
            );
        }
        if registry.managers.keys().any(|&id| answers(id)) {
            let ways =
                "attach it to an object, or pass it to `register_global` or the builder's `with`";
            return format!("a `#[singleton(manual)]` manager is never built for you: {ways}");
        }
        let advice = need::unprovided(key_name).unwrap_or_else(|| {
            "mark it `#[singleton]`, or add one with `register_global`".to_owned()
        });
        let linking =
            "if the manager is in a crate that your code never names, write `use that_crate as _;`";
        format!("{advice}\n  help: {linking}")
    }

    /// Refuses a second global of one type and name.
    pub fn admit(&self, newcomer: &Global, call: Call) -> Result<(), Error> {
        let ty = newcomer.info.ty;
        let Some(first) = self.first(ty.id(), newcomer.name()) else { return Ok(()) };
        let text = format!("there already is a global {}", quoted(ty.name(), newcomer.name()));
        let error = Error::new(ErrorKind::Duplicate, text).about(ty.name());
        Err(match (first.recipe(), newcomer.recipe()) {
            (Some(first), Some(second)) => error
                .note(format_args!("declared at {} and at {}", Line(first.site), Line(second.site)))
                .help("keep one `#[singleton]` for it, or wrap each value in a type of its own"),
            (Some(first), None) => error
                .note(format_args!("declared at {}, the second {call}", Line(first.site)))
                .help("to swap it, use `replace_global` or the builder's `replace`; to build it yourself, mark it `#[singleton(manual)]`"),
            (None, _) => error
                .note(format_args!("the second {call}"))
                .help("remove the first, or swap it with `replace_global`"),
        })
    }
}
