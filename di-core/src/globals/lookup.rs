//! Fetches globals, and builds lazy ones on the way.

use std::any::{TypeId, type_name};
use std::mem::ManuallyDrop;
use std::rc::Rc;

use smallvec::SmallVec;

use super::{Event, Global, Globals, is_traced, trace};
use crate::dep::Dep;
use crate::error::{Error, Result, Site};
use crate::meta::{Arity, Behavior, Field, Source, TypeInfo, Wanted, Wires, Wiring, view};
use crate::need::{self, Call, Providers};
use crate::shelf::Stocked;
use crate::slot::{Handle, SlotRef, ValueType};
use crate::sort::sort_by_number;

impl Globals {
    /// The global `T`, unless that is `asker`.
    #[inline(always)]
    pub fn get<T: ?Sized + 'static>(
        self: &Rc<Self>,
        asker: Option<SlotRef<'_>>,
        site: Site,
    ) -> Result<Dep<T>> {
        // The log is asked first, so that nothing stands between taking a handle and dropping it.
        if !is_traced(Event::Fetched)
            && let Some(found) = self.fetched.get::<T>()
            && (asker.is_none() || found.slot() != asker)
        {
            return Ok(Dep(found));
        }
        // Another shape than the result's, or LLVM joins both paths and tests the result again.
        let mut error = None;
        match self.get_uncached(asker, site, &mut error) {
            found if found.0.slot().is_some() => Ok(found),
            _ => Err(error.expect("a miss has its error")),
        }
    }

    #[cold]
    #[inline(never)]
    fn get_uncached<T: ?Sized + 'static>(
        self: &Rc<Self>,
        asker: Option<SlotRef<'_>>,
        site: Site,
        error: &mut Option<Error>,
    ) -> Dep<T> {
        let sole = self.shelf.borrow().sole::<T>();
        match sole {
            Some(dep) if dep.0.slot() != asker => {
                dep.0.slot().inspect(|&slot| self.fetched.offer(slot));
                trace(Event::Fetched, type_name::<T>(), None, site);
                dep
            }
            _ => {
                self.find(None, asker, site).map_err(|miss| *error = Some(miss)).unwrap_or_default()
            }
        }
    }

    #[inline(never)]
    pub fn find<T: ?Sized + 'static>(
        self: &Rc<Self>,
        name: Option<&str>,
        asker: Option<SlotRef<'_>>,
        site: Site,
    ) -> Result<Dep<T>> {
        self.find_erased(Wanted::of::<T>(), name, asker, site).map(view)
    }

    fn find_erased(
        self: &Rc<Self>,
        wanted: Wanted,
        name: Option<&str>,
        asker: Option<SlotRef<'_>>,
        site: Site,
    ) -> Result<Handle> {
        let is_asker =
            |global: &Rc<Global>| global.handle().is_some_and(|own| Some(own.slot()) == asker);
        let quick = match self.shelf.borrow().get(wanted.key, name) {
            [only] if !is_asker(only) => only.ready(),
            _ => None,
        };
        let result = quick.map(Ok).unwrap_or_else(|| {
            let mut found = self.answering(wanted.key, name);
            found.retain(|global| !is_asker(global));
            match &*found {
                [only] => self.built(only, site),
                _ => Err(self.unmet_lookup(wanted, name, &found, site)),
            }
        });
        trace(
            if result.is_ok() { Event::Fetched } else { Event::Missed },
            wanted.key_name,
            name,
            site,
        );
        result
    }

    fn built(self: &Rc<Self>, global: &Rc<Global>, site: Site) -> Result<Handle> {
        if global.handle().is_none() {
            self.build(std::slice::from_ref(global), &[], Call { verb: &"asked for", site })?;
        }
        Ok(global.handle().expect("it has just been built"))
    }

    /// Every global that answers for `key`, named or not, in update order.
    #[inline]
    pub fn all(self: &Rc<Self>, key: TypeId, site: Site) -> impl Iterator<Item = Handle> {
        let mut found = SmallVec::<[Rc<Global>; 4]>::new();
        self.shelf.borrow().under_any_name(key).for_each(|global| found.push(global.clone()));
        if found.len() > 1 {
            self.in_order();
            sort_by_number(&mut found, |global| global.rank.get() as u64);
        }
        let built = found.into_iter().map(move |global| self.built(&global, site));
        built.filter_map(|handle| handle.inspect_err(|error| log::error!("{error}")).ok())
    }

    /// Fills a value that no engine owns.
    #[inline(always)]
    pub fn fill<B: Behavior>(self: &Rc<Self>, behavior: B, call: Call) -> Result<B> {
        // A derived `fill` never panics. With no drop to prepare for, the value can stay in registers.
        let mut behavior = ManuallyDrop::new(behavior);
        let mut source = Direct { globals: self, is_complete: true };
        behavior.fill(&mut source);
        if source.is_complete {
            Ok(ManuallyDrop::into_inner(behavior))
        } else {
            self.build_and_fill(ManuallyDrop::into_inner(behavior), call)
        }
    }

    #[cold]
    #[inline(never)]
    fn build_and_fill<B: Behavior>(self: &Rc<Self>, mut behavior: B, call: Call) -> Result<B> {
        let providers = self.providers(ValueType::of::<B>(), Wiring::of::<B>(), call)?;
        behavior.fill(&mut Wires::new(&providers));
        Ok(behavior)
    }

    #[cold]
    fn providers(
        self: &Rc<Self>,
        ty: &'static ValueType,
        wiring: &'static Wiring,
        call: Call,
    ) -> Result<Providers> {
        let info = TypeInfo::of(ty, Some(wiring))?;
        let (mut providers, mut unbuilt, mut problems) = (Providers::new(), Vec::new(), Vec::new());
        for field in &info.fields {
            let start = providers.len();
            self.look(field, None, &mut providers, start, &mut unbuilt);
            if need::close(field.arity, &mut providers, start).is_err() {
                let found = self.answering(field.key, field.name);
                problems.push(self.unmet_field(&info.name, field, &found, call));
            }
        }
        Error::all(problems)?;
        if unbuilt.is_empty() {
            return Ok(providers);
        }
        self.build(&unbuilt, &[], call)?;
        self.providers(ty, wiring, call)
    }
}

/// Fills fields straight from the shelf, and gives up on any that needs a build or an error.
struct Direct<'a> {
    globals: &'a Globals,
    is_complete: bool,
}

impl Source for Direct<'_> {
    #[inline(always)]
    fn fill<F: Field>(&mut self, field: &mut F, name: Option<&'static str>) {
        let is_plain = name.is_none() && F::ARITY != Arity::Many;
        if is_plain && let Some(sole) = self.globals.fetched.get() {
            *field = F::of(Dep(sole));
        } else {
            let (found, is_complete) = self.globals.field_from_shelf(name);
            (*field, self.is_complete) = (found, self.is_complete & is_complete);
        }
    }
}

impl Globals {
    /// Returns the field, and whether it is complete.
    #[cold]
    #[inline(never)]
    fn field_from_shelf<F: Field>(&self, name: Option<&str>) -> (F, bool) {
        let (shelf, key) = (self.shelf(), TypeId::of::<F::Target>());
        shelf.sole_slot(key).inspect(|&slot| self.fetched.offer(slot));
        let found = shelf.get(key, name);
        let mut handles = found.iter().map(|global| global.handle());
        let is_complete = need::judge(F::ARITY, found.len()).is_ok()
            && handles.clone().all(|handle| handle.is_some());
        (F::collect(|| handles.next()?.map(view)), is_complete)
    }
}
