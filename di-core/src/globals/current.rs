//! Which engine `T::instance()` means.

use std::any::type_name;
use std::cell::{Cell, RefCell};
use std::mem::ManuallyDrop;
use std::rc::Rc;

use super::{Event, Globals, trace};
use crate::dep::Dep;
use crate::error::{Error, ErrorKind, Line, Result, Site};
use crate::name::bare;

thread_local! {
    /// Empty between calls, so it needs no destructor.
    static RUNNING: ManuallyDrop<Cell<Option<Rc<Globals>>>> = const { ManuallyDrop::new(Cell::new(None)) };
    /// An engine may itself live in a thread-local, and be dropped after this.
    static LISTED: RefCell<Vec<Rc<Globals>>> = const { RefCell::new(Vec::new()) };
}

/// Marks an engine's call for as long as it lives.
pub(crate) struct Running {
    outer: Option<Rc<Globals>>,
}

impl Running {
    #[inline(always)]
    pub fn enter(globals: &Rc<Globals>) -> Self {
        let outer = RUNNING.try_with(|running| running.replace(Some(globals.clone())));
        Self { outer: outer.unwrap_or_default() }
    }
}

impl Drop for Running {
    #[inline(always)]
    fn drop(&mut self) {
        _ = RUNNING.try_with(|running| running.set(self.outer.take()));
    }
}

/// Counts an engine among its thread's for as long as it lives.
pub(crate) struct Listed(Rc<Globals>);

impl Listed {
    pub fn new(globals: &Rc<Globals>) -> Self {
        _ = LISTED.try_with(|listed| listed.borrow_mut().push(globals.clone()));
        Self(globals.clone())
    }
}

impl Drop for Listed {
    fn drop(&mut self) {
        _ = LISTED
            .try_with(|listed| listed.borrow_mut().retain(|other| !Rc::ptr_eq(other, &self.0)));
    }
}

#[inline]
pub(crate) fn instance<T: ?Sized + 'static>(site: Site) -> Result<Dep<T>> {
    match current() {
        Ok(globals) => globals.get(None, site),
        Err(engines) => Err(no_engine(type_name::<T>(), engines, site)),
    }
}

/// The engine whose call is running, or else the thread's only one, or else their number.
#[inline]
fn current() -> Result<Rc<Globals>, usize> {
    let running = RUNNING.try_with(|running| {
        let globals = running.take()?;
        running.set(Some(globals.clone()));
        Some(globals)
    });
    if let Ok(Some(globals)) = running {
        return Ok(globals);
    }
    let only = LISTED.try_with(|listed| match &**listed.borrow() {
        [globals] => Ok(globals.clone()),
        listed => Err(listed.len()),
    });
    only.unwrap_or(Err(0))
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
