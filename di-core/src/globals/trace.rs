//! Tells the `log` crate who did what to which manager.

use log::{Level, Record};

use crate::error::{Line, Site};
use crate::hint::rare;
use crate::name::quoted;

#[derive(Clone, Copy)]
pub(crate) enum Event {
    Added,
    Fetched,
    Missed,
    Removed,
}

impl Event {
    #[inline(always)]
    fn level_and_verb(self) -> (Level, &'static str) {
        match self {
            Self::Added => (Level::Debug, "added"),
            Self::Fetched => (Level::Trace, "fetched"),
            Self::Missed => (Level::Warn, "missed"),
            Self::Removed => (Level::Debug, "removed"),
        }
    }
}

#[inline(always)]
pub(crate) fn is_traced(event: Event) -> bool {
    let (level, _) = event.level_and_verb();
    let is_traced = level <= log::STATIC_MAX_LEVEL && level <= log::max_level();
    if is_traced {
        rare();
    }
    is_traced
}

#[inline(always)]
pub(crate) fn trace(event: Event, type_name: &str, name: Option<&str>, site: Site) {
    if is_traced(event) {
        let (level, verb) = event.level_and_verb();
        write(level, verb, type_name, name, site);
    }
}

#[cold]
fn write(level: Level, verb: &str, type_name: &str, name: Option<&str>, site: Site) {
    log::logger().log(
        &Record::builder()
            .level(level)
            .target("di_core")
            .file_static(Some(site.file()))
            .line(Some(site.line()))
            .args(format_args!("{verb} {} at {}", quoted(type_name, name), Line(site)))
            .build(),
    );
}
