//! Which engine `T::instance()` means.

use std::any::type_name;
use std::cell::RefCell;
use std::rc::Rc;

use super::{Event, Globals, trace};
use crate::dep::Dep;
use crate::error::{Error, ErrorKind, Line, Result, Site};
use crate::name::bare;

struct Engines {
    running: Option<Rc<Globals>>,
    listed: Vec<Rc<Globals>>,
}

thread_local! {
    static ENGINES: RefCell<Engines> = const { RefCell::new(Engines { running: None, listed: Vec::new() }) };
}

/// An engine may itself live in a thread-local, and be dropped after this one.
#[inline(always)]
fn with_engines<R>(body: impl FnOnce(&mut Engines) -> R) -> Option<R> {
    ENGINES.try_with(|engines| body(&mut engines.borrow_mut())).ok()
}

/// Marks an engine's call for as long as it lives.
pub(crate) struct Running {
    outer: Option<Rc<Globals>>,
}

impl Running {
    #[inline]
    pub fn enter(globals: &Rc<Globals>) -> Self {
        Self { outer: with_engines(|engines| engines.running.replace(globals.clone())).flatten() }
    }
}

impl Drop for Running {
    #[inline]
    fn drop(&mut self) {
        with_engines(|engines| std::mem::swap(&mut engines.running, &mut self.outer));
    }
}

/// Counts an engine among its thread's for as long as it lives.
pub(crate) struct Listed(Rc<Globals>);

impl Listed {
    pub fn new(globals: &Rc<Globals>) -> Self {
        with_engines(|engines| engines.listed.push(globals.clone()));
        Self(globals.clone())
    }
}

impl Drop for Listed {
    fn drop(&mut self) {
        with_engines(|engines| engines.listed.retain(|other| !Rc::ptr_eq(other, &self.0)));
    }
}

#[inline]
pub(crate) fn instance<T: ?Sized + 'static>(site: Site) -> Result<Dep<T>> {
    let chosen = with_engines(|engines| match (&engines.running, &*engines.listed) {
        (Some(globals), _) | (None, [globals]) => Ok(globals.clone()),
        (None, listed) => Err(listed.len()),
    });
    match chosen.unwrap_or(Err(0)) {
        Ok(globals) => globals.get(None, site),
        Err(engines) => Err(no_engine(type_name::<T>(), engines, site)),
    }
}

#[cold]
fn no_engine(type_name: &str, engines: usize, site: Site) -> Error {
    trace(Event::Missed, type_name, None, site);
    let name = bare(type_name);
    let (text, advice) = match engines {
        0 => (
            format!("`{name}::instance()` found no engine on this thread"),
            "call `Engine::new()` first, and keep the engine in a variable".to_owned(),
        ),
        _ => (
            format!("`{name}::instance()` cannot choose among this thread's {engines} engines"),
            format!("outside a hook, ask one of them: `engine.global::<{name}>()`"),
        ),
    };
    let error = Error::new(ErrorKind::NoEngine, text).about(type_name);
    error.note(format_args!("asked at {}", Line(site))).help(advice)
}
