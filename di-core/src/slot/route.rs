//! Writes many values of one type in turn, with one check of that type.

use std::any::TypeId;
use std::marker::PhantomData;
use std::ptr::NonNull;

use arrayvec::ArrayVec;

use super::fetch::prefetch;
use super::gate::{Gate, Uncounted};
use super::handle::SlotRef;
use super::header::{Header, READER, Slot};
use super::page::Page;
use super::value_type::ValueType;
use crate::hint::rare;
use crate::ledger::Changes;

/// A longer list is no quicker.
pub(crate) const MOST_STOPS: usize = 64;

/// Some live slots of one page.
#[derive(Clone, Copy)]
struct Stop {
    first: NonNull<Header>,
    /// One bit for each.
    slots: u64,
}

/// The stops of a route, on pages of one type that are borrowed for `'a`.
///
/// Listing many pages first lets the processor fetch their chunks side by side. Between two stops
/// it would wait for each.
pub(crate) struct Stops<'a> {
    ty: &'static ValueType,
    list: ArrayVec<Stop, MOST_STOPS>,
    pages: PhantomData<&'a Page>,
}

impl<'a> Stops<'a> {
    /// Adds the values among `chosen`. Their change is noted here, so no snapshot may be taken until
    /// the route is done.
    ///
    /// # Panics
    /// If the page is for another type, or there are [`MOST_STOPS`] already.
    #[inline(always)]
    pub fn push(&mut self, page: &'a Page, chosen: u64) {
        let (head, slots) = (&page.chunk().head, chosen & page.live());
        assert!(head.ty.is(self.ty), "a route has pages of one type");
        self.list.push(Stop { first: page.first(), slots });
        head.note(Changes::Values);
    }
}

/// A type that has sole ownership of each page that can be reached through it, so that to borrow it
/// mutably is to borrow them all. Soundness rests on this, so never implement it for a shared pointer.
pub(crate) trait OwnsPages {}

/// Values to visit, on pages that belong to a `W`.
pub(crate) struct Route<'a, W> {
    owner: &'a W,
    stops: &'a Stops<'a>,
}

/// A route that is being followed.
pub(crate) struct Visit<'a, W> {
    gate: Gate<'a, W>,
    stops: &'a Stops<'a>,
}

impl<W> Route<'_, W> {
    /// Has `list` choose among the pages of `owner`, and gives the route to `follow`. From then on
    /// the route's gate is the only way to those pages.
    #[inline(always)]
    pub fn plan(
        owner: &mut W,
        ty: &'static ValueType,
        list: impl for<'w> FnOnce(&'w W, &mut Stops<'w>),
        follow: impl FnOnce(Route<'_, W>),
    ) where
        W: OwnsPages,
    {
        let mut stops = Stops { ty, list: ArrayVec::new(), pages: PhantomData };
        list(owner, &mut stops);
        follow(Route { owner, stops: &stops });
    }
}

impl<'a, W> Visit<'a, W> {
    #[inline(always)]
    pub fn of(route: Route<'a, W>) -> Self {
        Self { gate: Gate::shut(route.owner), stops: route.stops }
    }

    #[inline(always)]
    pub fn gate(&self) -> &Gate<'a, W> {
        &self.gate
    }

    /// Visits the values of each page by ascending index. For one that is borrowed, it gives the slot.
    ///
    /// # Panics
    /// If their type is not `T`, or `visit` calls this again.
    #[inline(always)]
    pub fn for_each_mut<T: 'static>(&self, mut visit: impl FnMut(Result<&mut T, SlotRef<'_>>)) {
        let (gate, mut stops) = (&self.gate, self.stops.list.as_slice());
        assert!(self.stops.ty.id == TypeId::of::<T>(), "a route is read as its own type");
        assert!(!gate.is_in_a_turn(), "a visit does not start within a turn");
        // No iterators, which would cost calls in a debug build.
        while let [stop, later @ ..] = stops {
            let (first, mut rest) = (stop.first.cast::<Slot<T>>(), stop.slots);
            stops = later;
            // SAFETY: the loops visit the slots in `rest`. Each is live and a `Slot<T>`, and its page
            // holds it for `'a`.
            unsafe {
                if rest & rest.wrapping_add(1) == 0 {
                    let (mut slot, end) = (first, first.add(rest.trailing_ones() as usize));
                    while slot != end && write_uncounted(slot, gate, &mut visit) {
                        slot = slot.add(1);
                    }
                    while slot != end {
                        write(slot, gate, &mut visit);
                        slot = slot.add(1);
                    }
                    continue;
                }
                // Once objects have come and gone, the processor cannot guess where the next lie.
                let mut unfetched =
                    if let [_, ahead, ..] | [ahead] = later { *ahead } else { *stop };
                while rest != 0 {
                    prefetch_next(unfetched.first.cast::<Slot<T>>(), &mut unfetched.slots);
                    write(first.add(rest.trailing_zeros() as usize), gate, &mut visit);
                    rest &= rest - 1;
                }
            }
        }
        gate.end_turn();
    }
}

/// Gives one value its turn.
///
/// # Safety
/// The slot is live and of the type `T`, and its page is borrowed for `'a`.
#[inline(always)]
unsafe fn write<'a, T, W>(
    typed: NonNull<Slot<T>>,
    gate: &Gate<'a, W>,
    visit: &mut impl FnMut(Result<&mut T, SlotRef<'_>>),
) {
    // SAFETY: the page holds the slot.
    let slot = unsafe { SlotRef::new(typed.cast()) };
    let header = slot.header();
    if !header.is_below(READER) {
        gate.end_turn();
        return visit(Err(slot));
    }
    // SAFETY: the page outlives the gate.
    unsafe { gate.start_turn(slot) };
    let _writing = header.write_briefly();
    header.remember(None);
    // SAFETY: the value is a `T`, and the state keeps out other borrows. It cannot be removed
    // meanwhile, since its page is borrowed.
    visit(Ok(unsafe { &mut *(*typed.as_ptr()).value.get() }));
}

/// As [`write`], but two stores quicker. Returns false, having done nothing, if the value is in reach.
///
/// # Safety
/// As for `write`, and the page belongs to the gate's owner.
#[inline(always)]
unsafe fn write_uncounted<'a, T, W>(
    typed: NonNull<Slot<T>>,
    gate: &Gate<'a, W>,
    visit: &mut impl FnMut(Result<&mut T, SlotRef<'_>>),
) -> bool {
    // SAFETY: the page holds the slot.
    let slot = unsafe { SlotRef::new(typed.cast()) };
    if !(gate.is_shut() && slot.header().is_idle_and_unshared()) {
        rare();
        return false;
    }
    // SAFETY: the page outlives the gate.
    unsafe { gate.start_turn(slot) };
    let _turn = Uncounted(gate, slot);
    // SAFETY: the value is a `T`, and has no borrow and no handle. So the only way to it is through the
    // gate, which counts this borrow before it lets anything pass.
    visit(Ok(unsafe { &mut *(*typed.as_ptr()).value.get() }));
    true
}

/// Takes the first of `slots` and has it fetched. Without one, it fetches the last of the page.
#[inline(always)]
fn prefetch_next<T>(first: NonNull<Slot<T>>, slots: &mut u64) {
    if cfg!(not(debug_assertions)) {
        let slot = first.as_ptr().wrapping_add((*slots | 1 << 63).trailing_zeros() as usize);
        *slots &= slots.wrapping_sub(1);
        prefetch(slot);
        prefetch(slot.wrapping_add(1).cast::<u8>().wrapping_sub(1));
    }
}
