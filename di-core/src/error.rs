//! The one error type.

use std::fmt;
use std::panic::Location;
use std::sync::LazyLock;

use crate::id::ObjectId;
use crate::name::bare;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;
pub(crate) type Cause = Box<dyn std::error::Error + Send + Sync>;
/// A line of the user's source.
pub(crate) type Site = &'static Location<'static>;

const HELP: &str = "\n  help: ";

/// What went wrong, for a program to match on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A look-up or a required field found nothing.
    Missing,
    /// A single field or look-up found several values in the nearest container.
    Ambiguous,
    /// There already is a manager or global of this type, or a container already has such a value.
    Duplicate,
    /// The id names no object.
    NoSuchObject,
    /// The value is borrowed in a way that rules this out.
    Borrowed,
    /// The [`Dep`](crate::Dep) has not been filled.
    Unfilled,
    /// The value behind the [`Dep`](crate::Dep) has been removed.
    Gone,
    /// `#[singleton]` functions need each other.
    Cycle,
    /// A `#[singleton]` function or a prefab failed. [`source`](std::error::Error::source) says why.
    Constructor,
    /// The objects would not form a tree, such as with an object below itself.
    InvalidTree,
    /// `instance()` found no engine on this thread, or could not choose among several.
    NoEngine,
    /// A generic behavior was added as a plain value, and needs [`register!`](crate::register).
    Unregistered,
    /// Hooks kept queueing changes past the limit, or queued one from `restored`.
    Queue,
    /// A closure given to [`Context::defer`](crate::Context::defer) failed.
    /// [`source`](std::error::Error::source) is its error.
    Deferred,
    /// A snapshot met something that it cannot hold.
    NotSaveable,
}

/// Says who needed what, where it looked, and how to fix it.
///
/// One error can carry several [`problems`](Self::problems), and then prints them all. The other
/// methods describe the first. `Debug` prints the same text as `Display`.
pub struct Error(Box<Details>);

struct Details {
    kind: ErrorKind,
    text: String,
    type_name: Option<String>,
    field: Option<String>,
    object: Option<ObjectId>,
    cause: Option<Cause>,
    others: Vec<Error>,
    /// Stands for `text` and `type_name`, which are then empty.
    postponed: Option<LazyLock<Error, Wording>>,
}

type Wording = Box<dyn FnOnce() -> Error + Send>;

impl Error {
    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The type that was wanted or refused, without its module path: `"Health"`.
    pub fn type_name(&self) -> Option<&str> {
        self.worded().type_name.as_deref()
    }

    /// The field that could not be filled: `"Poison.health"`.
    pub fn field(&self) -> Option<&str> {
        self.0.field.as_deref()
    }

    /// The object concerned.
    pub fn object(&self) -> Option<ObjectId> {
        self.0.object
    }

    /// This problem, then each other one that the same call found.
    pub fn problems(&self) -> impl Iterator<Item = &Error> {
        std::iter::once(self).chain(&self.0.others)
    }

    #[cold]
    pub(crate) fn new(kind: ErrorKind, text: impl Into<String>) -> Self {
        let (type_name, field, object, cause, others, postponed) = Default::default();
        Self(Box::new(Details {
            kind,
            text: text.into(),
            type_name,
            field,
            object,
            cause,
            others,
            postponed,
        }))
    }

    /// An error that is put into words only if it is read. Games miss a look-up as a way to ask.
    pub(crate) fn postponed(
        kind: ErrorKind,
        wording: impl FnOnce() -> Self + Send + 'static,
    ) -> Self {
        let mut error = Self::new(kind, String::new());
        error.0.postponed = Some(LazyLock::new(Box::new(wording)));
        error
    }

    fn worded(&self) -> &Details {
        self.0.postponed.as_ref().map_or(&self.0, |worded| &worded.0)
    }

    fn text_mut(&mut self) -> &mut String {
        if let Some(worded) = self.0.postponed.take() {
            (self.0.text, self.0.type_name) = (worded.0.text.clone(), worded.0.type_name.clone());
        }
        &mut self.0.text
    }

    /// Folds a call's problems into its result.
    #[inline(always)]
    pub(crate) fn all(problems: Vec<Self>) -> Result<()> {
        if problems.is_empty() { Ok(()) } else { Self::fold(problems) }
    }

    #[cold]
    fn fold(problems: Vec<Self>) -> Result<()> {
        let mut problems = problems.into_iter();
        let Some(mut first) = problems.next() else { return Ok(()) };
        for mut problem in problems {
            let nested = std::mem::take(&mut problem.0.others);
            first.0.others.push(problem);
            first.0.others.extend(nested);
        }
        Err(first)
    }

    pub(crate) fn about(mut self, type_name: &str) -> Self {
        self.0.type_name = Some(bare(type_name));
        self
    }

    pub(crate) fn in_field(mut self, field: String) -> Self {
        self.0.field = Some(field);
        self
    }

    pub(crate) fn on(mut self, object: ObjectId) -> Self {
        self.0.object = Some(object);
        self
    }

    pub(crate) fn caused_by(mut self, cause: Cause) -> Self {
        self.0.cause = Some(cause);
        self
    }

    /// Adds an indented line, ahead of any help.
    pub(crate) fn note(mut self, line: impl fmt::Display) -> Self {
        let text = self.text_mut();
        text.insert_str(text.find(HELP).unwrap_or(text.len()), &format!("\n  {line}"));
        self
    }

    pub(crate) fn help(mut self, advice: impl fmt::Display) -> Self {
        *self.text_mut() += &format!("{HELP}{advice}");
        self
    }
}

/// Prints a site as `file:line`.
pub(crate) struct Line(pub Site);

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.0.file(), self.0.line())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 20;
        let count = self.0.others.len() + 1;
        if count == 1 {
            return f.write_str(&self.worded().text);
        }
        write!(f, "{count} problems:")?;
        for (number, problem) in (1..).zip(self.problems().take(SHOWN)) {
            write!(f, "\n{number}. {}", problem.worded().text)?;
        }
        if count > SHOWN {
            write!(f, "\nand {} more, which `Error::problems` lists", count - SHOWN)?;
        }
        Ok(())
    }
}

// `unwrap` and `fn main() -> Result` print `Debug`.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.cause.as_deref().map(|cause| cause as _)
    }
}
