//! The handle that marked fields hold and look-ups return.

use std::any::type_name;
use std::fmt;
use std::panic::Location;

use crate::error::{Error, ErrorKind, Line, Result, Site};
use crate::id::ObjectId;
use crate::name::bare;
use crate::slot::{Ptr, Ref, RefMut, Refusal, SlotRef};

/// A handle to a value that an engine or a container owns. `T` may be `dyn Trait`.
///
/// It is cheap to clone, and checks borrows at run time as a `RefCell` does. It does not keep the
/// value alive: once the value is removed, the handle is *gone*, and it never points to another
/// value, even after its engine is dropped. The default handle is *unfilled*.
///
/// ```
/// # use di_core::prelude::*;
/// # fn main() -> Result<(), di_core::Error> {
/// let container = Container::new();
/// container.register(3_u32)?;
/// let lives = container.resolve::<u32>()?;
/// *lives.borrow_mut() -= 1;
/// assert_eq!(*lives.borrow(), 2);
///
/// drop(container);
/// assert!(!lives.is_alive());
/// # Ok(()) }
/// ```
///
/// A handle stays on its thread:
///
/// ```compile_fail,E0277
/// let dep = di_core::Dep::<u32>::default();
/// std::thread::spawn(move || drop(dep));
/// ```
pub struct Dep<T: ?Sized>(pub(crate) Ptr<T>);

impl<T: ?Sized> Dep<T> {
    /// Borrows the value.
    ///
    /// # Panics
    /// If the handle is unfilled or gone, or the value is borrowed mutably.
    #[inline(always)]
    #[track_caller]
    pub fn borrow(&self) -> Ref<'_, T> {
        match self.0.read(Location::caller()) {
            Some(value) => value,
            None => refuse::<T>(self.0.slot()),
        }
    }

    /// Borrows the value mutably.
    ///
    /// # Panics
    /// If the handle is unfilled or gone, or the value is borrowed.
    #[inline(always)]
    #[track_caller]
    pub fn borrow_mut(&self) -> RefMut<'_, T> {
        match self.0.write(Location::caller()) {
            Some(value) => value,
            None => refuse::<T>(self.0.slot()),
        }
    }

    /// Borrows the value.
    ///
    /// # Errors
    /// Where [`borrow`](Self::borrow) would panic.
    #[inline]
    #[track_caller]
    pub fn try_borrow(&self) -> Result<Ref<'_, T>, Error> {
        let site = Location::caller();
        self.0.read(site).ok_or_else(|| refusal(self.0.slot(), type_name::<T>(), site))
    }

    /// Borrows the value mutably.
    ///
    /// # Errors
    /// Where [`borrow_mut`](Self::borrow_mut) would panic.
    #[inline]
    #[track_caller]
    pub fn try_borrow_mut(&self) -> Result<RefMut<'_, T>, Error> {
        let site = Location::caller();
        self.0.write(site).ok_or_else(|| refusal(self.0.slot(), type_name::<T>(), site))
    }

    /// Whether the handle is filled and its value is still there.
    #[inline]
    pub fn is_alive(&self) -> bool {
        self.0.slot().is_some_and(SlotRef::is_alive)
    }

    /// Whether both are handles to one instance, whatever type or trait each sees it as.
    /// An unfilled handle equals none.
    pub fn ptr_eq<U: ?Sized>(&self, other: &Dep<U>) -> bool {
        self.0.slot().is_some() && self.0.slot() == other.0.slot()
    }

    /// The object that the value is on. For a value without one, or one that is gone, this is the
    /// default id, which names nothing.
    #[inline]
    pub fn object(&self) -> ObjectId {
        self.0
            .slot()
            .filter(|slot| slot.is_alive())
            .map_or(ObjectId::NONE, |slot| slot.record().owner)
    }
}

/// Generic, so that a borrow that succeeds does not load the type's name.
#[cold]
#[inline(never)]
#[track_caller]
fn refuse<T: ?Sized>(slot: Option<SlotRef<'_>>) -> ! {
    refuse_named(slot, type_name::<T>())
}

#[track_caller]
fn refuse_named(slot: Option<SlotRef<'_>>, type_name: &str) -> ! {
    panic!("{}", refusal(slot, type_name, Location::caller()))
}

/// Explains a borrow that has just failed at `site`.
#[cold]
pub(crate) fn refusal(slot: Option<SlotRef<'_>>, type_name: &str, site: Site) -> Error {
    let name = bare(type_name);
    let why = slot.map_or(Refusal::Unfilled, SlotRef::refusal);
    let (kind, state, earlier) = match why {
        Refusal::Unfilled => (ErrorKind::Unfilled, "has not been injected", ""),
        Refusal::Gone => (ErrorKind::Gone, "is gone", "removed"),
        Refusal::BorrowedMutably => {
            (ErrorKind::Borrowed, "is already borrowed mutably", "borrowed")
        }
        Refusal::Borrowed => (ErrorKind::Borrowed, "is already borrowed", "borrowed"),
    };
    let error = Error::new(kind, format!("`{name}` {state}")).about(type_name);
    let error = match slot.map(SlotRef::site) {
        Some(Some(first)) => {
            error.note(format_args!("{earlier} at {}, used at {}", Line(first), Line(site)))
        }
        Some(None) if cfg!(debug_assertions) && why == Refusal::BorrowedMutably => error.note(
            format_args!("borrowed by its own hook, which is running, used at {}", Line(site)),
        ),
        _ => error.note(format_args!("used at {}", Line(site))),
    };
    error.help(match why {
        Refusal::Unfilled => "mark the field `#[inject]` or `#[inject_global]`; it is filled when its owner joins an engine",
        Refusal::Gone => "only marked fields are kept up to date; test any other handle with `is_alive`",
        _ => "end the first borrow sooner, or from a hook use `cx.later(&dep, |value, cx| ..)`",
    })
}

impl<T: ?Sized> Clone for Dep<T> {
    #[inline]
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: ?Sized> Default for Dep<T> {
    #[inline]
    fn default() -> Self {
        Self(Ptr::EMPTY)
    }
}

// Never prints the value: handles form cycles.
impl<T: ?Sized> fmt::Debug for Dep<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Dep<{}>", bare(type_name::<T>()))?;
        match (self.0.slot(), self.object()) {
            (None, _) => f.write_str("(unfilled)"),
            _ if !self.is_alive() => f.write_str("(gone)"),
            (_, ObjectId::NONE) => Ok(()),
            (_, object) => write!(f, "(on {object})"),
        }
    }
}
