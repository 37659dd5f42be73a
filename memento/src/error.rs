//! The one error type.

use std::fmt::{self, Display};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, for a program to match on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Nothing has been saved in this slot.
    NoSave,
    /// The file exists and holds nothing.
    Empty,
    /// The file is cut short, fails its checksum, or is not a save at all.
    Damaged,
    /// The storage failed. [`source`](std::error::Error::source) says how.
    Io,
    /// The name cannot be a slot's on every platform.
    BadSlotName,
    /// The file, or a value in it, was written by a newer version of the game.
    NewerVersion,
    /// The file is whole but does not fit the code: a type or a field is unknown, missing or wrong.
    Mismatch,
    /// The file, or what was to be saved, is past one of the [`Limits`](crate::Limits).
    TooLarge,
    /// A value cannot be saved, or would not load again.
    Unsaveable,
    /// Two types are saved under one name.
    DuplicateName,
    /// The engine refused the snapshot or the restore. [`source`](std::error::Error::source) is its error.
    Engine,
}

/// Says what went wrong and where: the file and line, the object, the type and the field.
///
/// `Debug` prints the same text as `Display`.
pub struct Error(Box<Details>);

struct Details {
    kind: ErrorKind,
    text: String,
    advice: Vec<String>,
    file: Option<String>,
    backup: Option<String>,
    line: Option<usize>,
    object: Option<String>,
    type_name: Option<String>,
    /// Such as `.items[2].count`.
    path: String,
    position: Position,
    cause: Option<Box<dyn std::error::Error + Send + Sync>>,
}

/// Where the fault lies in the encoded bytes. A line number is worked out from it.
#[derive(Clone, Copy)]
enum Position {
    /// This far into a value whose own start is not yet known.
    Relative(usize),
    Absolute(usize),
}

impl Error {
    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The file concerned.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// A good backup of a file that could not be read.
    pub fn backup(&self) -> Option<&str> {
        self.0.backup.as_deref()
    }

    /// The line of a JSON file, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The path of the object concerned: `"/level/goblin"`.
    pub fn object(&self) -> Option<&str> {
        self.0.object.as_deref()
    }

    /// The saved name of the type concerned: `"Inventory"`.
    pub fn type_name(&self) -> Option<&str> {
        self.0.type_name.as_deref()
    }

    /// The path of the field within that type: `"items[2].count"`.
    pub fn field(&self) -> Option<&str> {
        Some(self.0.path.strip_prefix('.').unwrap_or(&self.0.path)).filter(|path| !path.is_empty())
    }
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, text: impl Into<String>) -> Self {
        let (advice, file, backup, line, object, type_name, path, cause) = Default::default();
        let (text, position) = (text.into(), Position::Relative(0));
        Self(Box::new(Details {
            kind,
            text,
            advice,
            file,
            backup,
            line,
            object,
            type_name,
            path,
            position,
            cause,
        }))
    }

    #[cold]
    pub(crate) fn damaged(cause: impl Display) -> Self {
        Self::new(ErrorKind::Damaged, format!("the save is damaged: {cause}"))
    }

    #[cold]
    pub(crate) fn mismatch(text: impl Display) -> Self {
        Self::new(ErrorKind::Mismatch, text.to_string())
    }

    pub(crate) fn in_file(mut self, file: impl Display) -> Self {
        self.0.file = Some(file.to_string());
        self
    }

    pub(crate) fn with_backup(mut self, backup: impl Display) -> Self {
        self.0.backup = Some(backup.to_string());
        self.help(format_args!("`Saves::recover` loads the backup {backup}"))
    }

    pub(crate) fn help(mut self, advice: impl Display) -> Self {
        self.0.advice.push(advice.to_string());
        self
    }

    pub(crate) fn caused_by(
        mut self,
        cause: impl std::error::Error + Send + Sync + 'static,
    ) -> Self {
        self.0.cause = Some(Box::new(cause));
        self
    }

    pub(crate) fn on_line(mut self, line: usize) -> Self {
        self.0.line = Some(line);
        self
    }

    #[cfg(feature = "engine")]
    pub(crate) fn on_object(mut self, path: String) -> Self {
        self.0.object = Some(path);
        self
    }

    #[cold]
    pub(crate) fn about(mut self, type_name: &str) -> Self {
        self.0.type_name = Some(type_name.to_owned());
        self
    }

    /// Puts a step such as `.items` or `[2]` before the field's path, as the error travels outwards.
    #[cold]
    pub(crate) fn under(mut self, step: impl Display) -> Self {
        if self.0.type_name.is_none() {
            self.0.path.insert_str(0, &step.to_string());
        }
        self
    }

    /// Records the start of the value that was being read, unless one inside it already has.
    #[cold]
    pub(crate) fn at(mut self, start: usize) -> Self {
        if let Position::Relative(offset) = self.0.position {
            self.0.position = Position::Absolute(start + offset);
        }
        self
    }

    /// For an error that was found in a copy of one value, and not in the file's own bytes.
    pub(crate) fn in_copy(mut self) -> Self {
        self.0.position = Position::Relative(self.offset().unwrap_or(0));
        self
    }

    pub(crate) fn offset(&self) -> Option<usize> {
        match self.0.position {
            Position::Absolute(offset) => Some(offset),
            Position::Relative(_) => None,
        }
    }

    /// Turns the error from reading back a freshly written value into a refusal to save it.
    pub(crate) fn would_not_load(mut self) -> Self {
        if self.0.kind != ErrorKind::TooLarge {
            self.0.kind = ErrorKind::Unsaveable;
            self.0.text.insert_str(0, "not saved, because it would not load again: ");
            self.0.advice.clear();
        }
        self
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let details = &*self.0;
        match (&details.file, details.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        let subject = match (&details.type_name, self.field()) {
            (Some(name), _) => Some(format!("`{name}{}`", details.path)),
            (None, field) => field.map(|field| format!("`{field}`")),
        };
        match (subject, &details.object) {
            (Some(subject), Some(object)) => write!(f, "{subject} on {object}: ")?,
            (Some(subject), None) => write!(f, "{subject}: ")?,
            (None, Some(object)) => write!(f, "{object}: ")?,
            (None, None) => {}
        }
        f.write_str(&details.text)?;
        details.advice.iter().try_for_each(|advice| write!(f, "\n  help: {advice}"))
    }
}

// `unwrap` and `fn main() -> Result` print `Debug`.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.cause.as_deref().map(|cause| cause as _)
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::new(ErrorKind::Io, error.to_string()).caused_by(error)
    }
}
