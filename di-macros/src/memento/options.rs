//! Reads `#[memento(..)]`.

use quote::ToTokens;
use syn::meta::ParseNestedMeta;
use syn::parse::Parse;
use syn::{Attribute, Error, LitInt, LitStr, Meta, Path, Result, Token, Type};

use crate::mistakes::Mistakes;

/// The options on a type.
#[derive(Default)]
pub(super) struct TypeOptions {
    pub name: Option<LitStr>,
    pub was: Vec<LitStr>,
    pub version: Option<u32>,
    pub migrate: Option<Type>,
    pub removed: Vec<LitStr>,
    pub separate: Option<()>,
}

/// The options on a field. They keep their tokens, for errors to point at.
#[derive(Default)]
pub(super) struct FieldOptions {
    pub skip: Option<Path>,
    pub nested: Option<Path>,
}

impl TypeOptions {
    pub fn read(attributes: &[Attribute], mistakes: &mut Mistakes) -> Self {
        let mut this = Self::default();
        each_option(attributes, mistakes, |word, option| match word {
            "name" => once(&mut this.name, option, type_name(option)?),
            "was" => type_name(option).map(|name| this.was.push(name)),
            "version" => once(&mut this.version, option, version(option)?),
            "migrate" => once(
                &mut this.migrate,
                option,
                value(option, "a type: write `migrate = PlayerV1`")?,
            ),
            "removed" => value(option, "a field's name in quotes: write `removed = \"mana\"`")
                .map(|name| this.removed.push(name)),
            "separate" => once(&mut this.separate, option, flag(option).map(drop)?),
            "skip" | "nested" => {
                refuse(option, &format!("`{word}` is an option of a field: move it there"))
            }
            _ => refuse(
                option,
                &format!(
                    "unknown option `{word}`: write `name`, `was`, `version`, `migrate`, `removed` or `separate`"
                ),
            ),
        });
        if let Some(old) =
            this.migrate.as_ref().filter(|_| this.version.unwrap_or(1) == 1 && mistakes.is_empty())
        {
            mistakes.add(
                old,
                "a type that migrates from another is a later version of it: add `version = 2`",
            );
        }
        this
    }
}

impl FieldOptions {
    pub fn read(attributes: &[Attribute], mistakes: &mut Mistakes) -> Self {
        let mut this = Self::default();
        each_option(attributes, mistakes, |word, option| match word {
            "skip" => once(&mut this.skip, option, flag(option)?),
            "nested" => once(&mut this.nested, option, flag(option)?),
            "was" | "alias" => refuse(
                option,
                "a field's earlier name is a serde option: write `#[serde(alias = \"..\")]`",
            ),
            "name" | "rename" => refuse(
                option,
                "a field's saved name is a serde option: write `#[serde(rename = \"..\")]`",
            ),
            "default" => refuse(
                option,
                "a default for older saves is a serde option: write `#[serde(default)]`",
            ),
            "version" | "migrate" | "removed" | "separate" => refuse(
                option,
                &format!("`{word}` is an option of the type: move it below the derive"),
            ),
            _ => refuse(
                option,
                &format!("unknown option `{word}`: a field takes `skip` or `nested`"),
            ),
        });
        if let (Some(_), Some(nested)) = (&this.skip, &this.nested) {
            mistakes.add(nested, "a field is either skipped or nested: remove one");
        }
        this
    }
}

pub(super) fn is_option(attribute: &Attribute) -> bool {
    attribute.path().is_ident("memento")
}

fn each_option(
    attributes: &[Attribute],
    mistakes: &mut Mistakes,
    mut read: impl FnMut(&str, &ParseNestedMeta) -> Result<()>,
) {
    for attribute in attributes.iter().filter(|attribute| is_option(attribute)) {
        mistakes.check(match &attribute.meta {
            Meta::List(_) => {
                attribute.parse_nested_meta(|option| read(&option.path.to_token_stream().to_string(), &option))
            }
            other => Err(Error::new_spanned(
                other,
                "here `#[memento]` needs options in parentheses, as in `#[memento(skip)]`: add them, or remove it",
            )),
        });
    }
}

fn refuse<T>(option: &ParseNestedMeta, message: &str) -> Result<T> {
    Err(Error::new_spanned(&option.path, message))
}

fn once<T>(place: &mut Option<T>, option: &ParseNestedMeta, value: T) -> Result<()> {
    match place.replace(value) {
        Some(_) => refuse(
            option,
            &format!("`{}` is given twice: remove one", option.path.to_token_stream()),
        ),
        None => Ok(()),
    }
}

fn flag(option: &ParseNestedMeta) -> Result<Path> {
    if option.input.is_empty() || option.input.peek(Token![,]) {
        return Ok(option.path.clone());
    }
    refuse(option, &format!("`{}` takes no value: write it alone", option.path.to_token_stream()))
}

fn value<T: Parse>(option: &ParseNestedMeta, rule: &str) -> Result<T> {
    let message = format!("`{}` takes {rule}", option.path.to_token_stream());
    let Ok(input) = option.value() else { return refuse(option, &message) };
    let start = input.span();
    input.parse().map_err(|_| Error::new(start, message))
}

fn type_name(option: &ParseNestedMeta) -> Result<LitStr> {
    let rule = format!("a name in quotes: write `{} = \"Player\"`", option.path.to_token_stream());
    let name: LitStr = value(option, &rule)?;
    // Keys that start with `$` belong to the file format.
    if name.value().is_empty() || name.value().starts_with('$') {
        return Err(Error::new_spanned(
            name,
            "a saved name is not empty and does not start with `$`: choose another",
        ));
    }
    Ok(name)
}

fn version(option: &ParseNestedMeta) -> Result<u32> {
    let number: LitInt = value(option, "a whole number: write `version = 2`")?;
    let version = number.base10_parse().ok().filter(|&version| version > 0);
    version.ok_or_else(|| {
        Error::new_spanned(
            number,
            "versions count from 1: write `version = 2` for the first change",
        )
    })
}
