//! What the `log` crate is told.

use std::cell::RefCell;
use std::sync::Once;

use di_core::prelude::*;
use log::{Level, LevelFilter, Log, Metadata, Record};

use crate::support::*;

thread_local! {
    /// `None` on the threads of other tests.
    static RECORDS: RefCell<Option<Vec<(Level, u32, String)>>> = const { RefCell::new(None) };
}

struct Recorder;

impl Log for Recorder {
    fn enabled(&self, _: &Metadata) -> bool {
        true
    }

    fn log(&self, record: &Record) {
        RECORDS.with_borrow_mut(|records| {
            if let Some(records) = records {
                let line = record.line().filter(|_| record.file() == Some(file!()));
                records.push((record.level(), line.unwrap_or(0), without_lines(record.args())));
            }
        });
    }

    fn flush(&self) {}
}

/// Each record's level, its line if that is in this file, and its text.
fn logged<R>(body: impl FnOnce() -> R) -> Vec<(Level, u32, String)> {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        log::set_logger(&Recorder).unwrap();
        log::set_max_level(LevelFilter::Trace);
    });
    RECORDS.set(Some(Vec::new()));
    let _result = body();
    RECORDS.take().unwrap()
}

macro_rules! assert_logs {
    ($call:expr, $level:ident, $text:literal) => {
        assert_eq!(
            logged(|| $call),
            [(Level::$level, line!(), concat!($text, " at logging.rs").to_owned())]
        )
    };
}

#[singleton(manual)]
struct Radio;

#[test]
fn a_managers_whole_life_is_logged_with_the_callers_line() {
    let (mut engine, car) = engine_with(object("car"));
    assert_logs!(Radio::instance(), Warn, "missed `Radio`");
    assert_logs!(engine.attach(car, Radio), Debug, "added `Radio`");
    assert_logs!(Radio::instance(), Trace, "fetched `Radio`");
    assert_logs!(engine.global::<Radio>(), Trace, "fetched `Radio`");
    assert_logs!(engine.destroy(car), Debug, "removed `Radio`");
    assert_logs!(engine.global::<Radio>(), Warn, "missed `Radio`");
}

#[test]
fn the_managers_of_a_new_engine_are_logged_where_it_is_built() {
    assert_logs!(builder().build(), Debug, "added `Score`");
}

#[test]
fn a_queued_change_is_logged_with_the_line_in_the_hook() {
    let (script, line) = (on_update(|cx| cx.register_global(Radio)), line!());
    let (mut engine, _) = engine_with(object("car").with(script));
    let added = (Level::Debug, line, "added `Radio` at logging.rs".to_owned());
    assert_eq!(logged(|| engine.update(0.0)), [added]);
}

#[test]
fn a_refused_manager_is_not_logged_as_added() {
    let mut engine = engine();
    let car = object("car").with(Radio).with(Poison::default());
    assert_eq!(logged(|| engine.spawn(engine.root(), car)), []);
}

#[test]
fn a_refused_queued_change_is_logged_as_an_error() {
    let (mut engine, _) =
        engine_with(object("car").with(on_update(|cx| cx.remove_global::<Radio>())));
    let mut error = String::new();
    let records = logged(|| error = without_lines(engine.update(0.0).unwrap_err()));
    assert_eq!(records, [(Level::Error, 0, error)]);
}
