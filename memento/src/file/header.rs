//! What a file says about itself before its content.

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use crate::codec::{Limits, Reader, Shape, Tape, Token, Writer, json, missing_field};
use crate::error::{Error, ErrorKind, Result};
use crate::snapshot::{Memento, Stored};

pub(super) const FORMAT_VERSION: u8 = 1;

/// The key whose value is the format's version, and whose presence tells a save from bare fields.
pub(super) const MARK: &str = "$memento";
const SAVED_AT: &str = "saved_at";
const SUMMARY: &str = "summary";
pub(super) const TYPE: &str = "type";
pub(super) const DATA: &str = "data";

/// The start of a file, which a menu can show without decoding the rest.
#[derive(Clone, Debug, Default)]
pub struct Header {
    /// When the file was written, to the millisecond.
    pub saved_at: Option<SystemTime>,
    /// The game's own description of the save.
    pub summary: Option<Summary>,
}

/// A small memento in a file's header, such as the level and the play time.
#[derive(Clone)]
pub struct Summary(Arc<[u8]>);

impl Summary {
    /// Encodes a value.
    ///
    /// # Errors
    /// If it cannot be saved.
    pub fn of<T: Memento>(value: &T) -> Result<Self> {
        let mut out = Writer::for_file(&Limits::default());
        T::write_data(&T::capture(value), &mut out)?;
        Ok(Self(out.tape.0.into()))
    }

    /// Decodes the value, and migrates it if it is older.
    ///
    /// # Errors
    /// If it does not fit `T`.
    pub fn get<T: Memento>(&self) -> Result<T> {
        T::read_data(&mut Reader::new(&self.0, &Limits::default()), None)
            .map(|saved| T::revive(&saved))
    }

    fn read(input: &mut Reader<'_>) -> Result<Self> {
        // Copied, and not sliced, so that it is known to be well formed and within the depth limit.
        input.copy_value().map(|tape| Self(tape.into()))
    }
}

impl fmt::Debug for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&json::excerpt(&self.0))
    }
}

impl Header {
    /// Writes the map of a binary file's header.
    pub(super) fn write(&self, content: &str, tape: &mut Tape) {
        tape.start(Shape::Map, self.len());
        self.write_entries(content, tape);
    }

    /// Writes the map of a whole JSON file, all but its last value.
    pub(super) fn write_before_data(&self, content: &str, tape: &mut Tape) {
        tape.start(Shape::Map, self.len() + 2);
        tape.str(MARK);
        tape.unsigned(FORMAT_VERSION.into());
        self.write_entries(content, tape);
        tape.str(DATA);
    }

    fn len(&self) -> usize {
        1 + usize::from(self.saved_at.is_some()) + usize::from(self.summary.is_some())
    }

    fn write_entries(&self, content: &str, tape: &mut Tape) {
        if let Some(time) = self.saved_at {
            tape.str(SAVED_AT);
            let since_epoch = time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
            tape.unsigned(since_epoch.as_millis().try_into().unwrap_or(u64::MAX));
        }
        if let Some(summary) = &self.summary {
            tape.str(SUMMARY);
            tape.raw(&summary.0);
        }
        tape.str(TYPE);
        tape.str(content);
    }
}

/// A header as it is read.
#[derive(Default)]
pub(super) struct Head {
    pub header: Header,
    /// The name of what the file holds. Bare JSON has none.
    pub content: Option<String>,
}

impl Head {
    pub fn of_binary(input: &mut Reader<'_>) -> Result<Self> {
        Self::read(input, &[SAVED_AT, SUMMARY, TYPE]).map(|(head, _)| head)
    }

    /// Reads the map of a JSON file, and leaves `input` at the content.
    pub fn of_json(input: &mut Reader<'_>) -> Result<Self> {
        if !has_mark(input)? {
            return Ok(Self::default());
        }
        let (head, data) = Self::read(input, &[MARK, SAVED_AT, SUMMARY, TYPE, DATA])?;
        input.cursor.at = data.ok_or_else(|| missing_field(DATA))?;
        Ok(head)
    }

    fn read(input: &mut Reader<'_>, keys: &[&'static str]) -> Result<(Self, Option<usize>)> {
        let (mut head, mut data) = (Self::default(), None);
        input.entries(keys, |key, is_last, input| match key {
            SAVED_AT => input.value().map(|millis| {
                head.header.saved_at =
                    SystemTime::UNIX_EPOCH.checked_add(Duration::from_millis(millis));
            }),
            SUMMARY => Summary::read(input).map(|summary| head.header.summary = Some(summary)),
            TYPE => input.value().map(|name| head.content = Some(name)),
            _ => {
                data = (key == DATA).then_some(input.cursor.at).or(data);
                if is_last { Ok(()) } else { input.cursor.skip().map(drop) }
            }
        })?;
        if head.content.is_none() { Err(missing_field(TYPE)) } else { Ok((head, data)) }
    }
}

/// The version is checked before anything else, since a newer file may have other keys.
fn has_mark(input: &Reader<'_>) -> Result<bool> {
    let mut cursor = input.cursor;
    let Token::Map(len) = cursor.next()? else {
        return Err(Error::damaged("it is not a JSON object"));
    };
    for _ in 0..len {
        if cursor.eat_key(MARK) {
            return match cursor.next()? {
                Token::Unsigned(version) => check_format(version).map(|()| true),
                _ => Err(Error::damaged(format_args!("`{MARK}` is not a version number"))),
            };
        }
        cursor.skip()?;
        cursor.skip()?;
    }
    Ok(false)
}

pub(super) fn check_format(version: u64) -> Result<()> {
    match version {
        0 => Err(Error::damaged("there is no format version 0")),
        known if known <= FORMAT_VERSION.into() => Ok(()),
        _ => Err(Error::new(
            ErrorKind::NewerVersion,
            format!(
                "the save has format version {version}, and this game knows up to version {FORMAT_VERSION}"
            ),
        )),
    }
}
