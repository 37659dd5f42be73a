//! The errors that reading and writing values raise.

use std::cell::Cell;
use std::fmt::{self, Display};

use serde::de::{Expected, Unexpected};

use super::cursor::Cursor;
use super::json;
use super::token::Token;
use crate::error::{Error, ErrorKind};

/// One step of a field's path.
#[derive(Clone, Copy)]
pub(crate) enum Step<'a> {
    Field(&'a str),
    Index(usize),
    /// The key that this tape starts with.
    Key(&'a [u8]),
}

impl Display for Step<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_word = |text: &str| {
            !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "_$".contains(c))
        };
        match *self {
            Self::Field(name) if is_word(name) => write!(f, ".{name}"),
            Self::Field(name) => write!(f, "[{name:?}]"),
            Self::Index(index) => write!(f, "[{index}]"),
            Self::Key(tape) => match Cursor::new(tape).peek() {
                Ok(Token::Str(name)) => Step::Field(&String::from_utf8_lossy(name)).fmt(f),
                _ => write!(f, "[{}]", json::excerpt(tape)),
            },
        }
    }
}

/// The caller adds the field's name to the path.
#[cold]
pub(super) fn unknown_field(known: &[&str]) -> Error {
    let text = match known {
        [] => "unknown field".to_owned(),
        _ => format!("unknown field; the fields are `{}`", known.join("`, `")),
    };
    Error::mismatch(text)
}

/// As [`unknown_field`], for a field of one of the game's own types.
#[cold]
pub(super) fn undeclared_field(known: &[&str]) -> Error {
    unknown_field(known)
        .help("if it was renamed, put `#[serde(alias = \"old_name\")]` on the new field")
        .help("if it was removed from a memento, put `#[memento(removed = \"old_name\")]` on the type")
}

#[cold]
pub(crate) fn missing_field(name: &str) -> Error {
    Error::mismatch("the save lacks this field").under(Step::Field(name))
}

#[cold]
pub(super) fn repeated_key() -> Error {
    Error::mismatch("this key appears twice")
}

#[cold]
pub(crate) fn wrong_count(wanted: usize, found: usize) -> Error {
    Error::mismatch(format_args!("expected {wanted} items, found {found}"))
}

thread_local! {
    static PASSING: Cell<Option<Error>> = const { Cell::new(None) };
}

/// Converts an error for generic serde code, which offers only `custom(text)`. If the target is our
/// own type, as it nearly always is, the error arrives whole, with its kind and path.
pub(super) fn pass<E>(error: Error, custom: fn(String) -> E) -> E {
    let text = error.to_string();
    PASSING.set(Some(error));
    let converted = custom(text);
    PASSING.set(None);
    converted
}

fn custom(kind: ErrorKind, message: &dyn Display) -> Error {
    PASSING.take().unwrap_or_else(|| Error::new(kind, message.to_string()))
}

impl serde::ser::Error for Error {
    fn custom<T: Display>(message: T) -> Self {
        custom(ErrorKind::Unsaveable, &message)
    }
}

impl serde::de::Error for Error {
    fn custom<T: Display>(message: T) -> Self {
        custom(ErrorKind::Mismatch, &message)
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let found = if found == Unexpected::Unit { Unexpected::Other("null") } else { found };
        Self::mismatch(format_args!("expected {expected}, found {found}"))
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn missing_field(name: &'static str) -> Self {
        missing_field(name).help("if the field is new, give it `#[serde(default)]`")
    }

    fn duplicate_field(name: &'static str) -> Self {
        repeated_key().under(Step::Field(name)).help("an `alias` counts as the same key")
    }
}
