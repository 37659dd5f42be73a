//! Tells the `log` crate who did what to which manager.

use log::{Level, Record};

use crate::error::{Line, Site};
use crate::name::quoted;

#[derive(Clone, Copy)]
pub(crate) enum Event {
    Added,
    Fetched,
    Missed,
    Removed,
}

#[inline(always)]
pub(crate) fn trace(event: Event, type_name: &str, name: Option<&str>, site: Site) {
    let (level, verb) = match event {
        Event::Added => (Level::Debug, "added"),
        Event::Fetched => (Level::Trace, "fetched"),
        Event::Missed => (Level::Warn, "missed"),
        Event::Removed => (Level::Debug, "removed"),
    };
    if level <= log::STATIC_MAX_LEVEL && level <= log::max_level() {
        write(level, verb, type_name, name, site);
    }
}

/// The record carries the caller's place, where `log!` would give this file's.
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
