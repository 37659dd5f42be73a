//! Builds managers from their recipes, each after those that it needs.

use std::collections::HashSet;
use std::rc::Rc;

use super::{Event, Global, Globals, Running, Value, trace};
use crate::error::{Error, ErrorKind, Line, Result};
use crate::meta::{FieldInfo, Wires};
use crate::need::{self, Call, Providers};
use crate::order::{cycle_through, providers_first};
use crate::slot::Owned;
use crate::sort::sort_by;

/// Undoes a build that ends in an error or a panic.
struct Attempt<'a> {
    globals: &'a Globals,
    /// The length of the journal when the build began.
    mark: usize,
    succeeded: bool,
}

impl Drop for Attempt<'_> {
    fn drop(&mut self) {
        // A build inside a constructor stays in the journal, as the outer one may yet fail.
        if self.succeeded && self.mark > 0 {
            return;
        }
        let begun = self.globals.journal.borrow_mut().split_off(self.mark);
        if !self.succeeded {
            begun.iter().rev().for_each(|global| self.globals.unbuild(global));
        }
    }
}

impl Globals {
    /// Builds those of `wanted` that are not built, and fills the fields of `given`, or does nothing.
    pub fn build(
        self: &Rc<Self>,
        wanted: &[Rc<Global>],
        given: &[Rc<Global>],
        call: Call,
    ) -> Result<()> {
        let members = self.to_build(wanted, given);
        self.check(&members, call)?;
        if let Some(early) = members.iter().find(|global| global.is_building.get()) {
            let text = format!("{} was asked for while it was being built", early.quoted());
            return Err(Error::new(ErrorKind::Cycle, text)
                .about(early.info.ty.name())
                .note(call)
                .help("take it as an `#[inject_global]` field, not with `instance()` in a constructor"));
        }
        let _running = Running::enter(self);
        let mut attempt =
            Attempt { globals: self, mark: self.journal.borrow().len(), succeeded: false };
        for group in providers_first(&self.graph_of_needs(&members)) {
            // A constructor's `instance()` may have built some meanwhile.
            let group: Vec<Rc<Global>> = group
                .into_iter()
                .map(|index| members[index].clone())
                .filter(|global| global.handle().is_none() || global.recipe().is_none())
                .collect();
            self.build_group(&group, call)?;
        }
        attempt.succeeded = true;
        Ok(())
    }

    /// The given globals, and every unbuilt one that they or `wanted` lead to, by name.
    pub fn to_build(&self, wanted: &[Rc<Global>], given: &[Rc<Global>]) -> Vec<Rc<Global>> {
        let (mut members, mut seen) = (given.to_vec(), HashSet::new());
        let mut found = wanted.to_vec();
        for next in 0.. {
            found.retain(|global| global.handle().is_none() && seen.insert(Rc::as_ptr(global)));
            members.append(&mut found);
            let Some(user) = members.get(next) else { break };
            found = self.candidates_of(user, &mut user.needs());
        }
        sort_by(&mut members, |a, b| a.cmp_by_name(b));
        members
    }

    /// Reports every unmet need of `members`, and every cycle of functions among them.
    pub fn check(&self, members: &[Rc<Global>], call: Call) -> Result<()> {
        let mut problems = Vec::new();
        for user in members {
            let function = user.recipe().and_then(|recipe| recipe.function);
            for (index, field) in user.needs().enumerate() {
                let found = self.candidates(user, field);
                if need::judge(field.arity, found.len()).is_err() {
                    let function = function.filter(|_| index < user.parameters().len());
                    problems.push(self.unmet_field(
                        function.unwrap_or(&user.info.name),
                        field,
                        &found,
                        call,
                    ));
                }
            }
        }
        let calls = self.graph_of_calls(members);
        for group in providers_first(&calls).iter().filter(|group| group.len() > 1) {
            problems
                .push(cycle(cycle_through(group, &calls).iter().map(|&index| &*members[index])));
        }
        Error::all(problems)
    }

    /// Constructs globals that may inject each other, and only then fills them.
    fn build_group(&self, group: &[Rc<Global>], call: Call) -> Result<()> {
        let unbuilt = || group.iter().filter(|global| global.handle().is_none());
        unbuilt().for_each(|global| global.is_building.set(true));
        self.journal.borrow_mut().extend(unbuilt().cloned());
        let order = match group {
            [_] => vec![vec![0]],
            _ => providers_first(&self.graph_of_calls(group)),
        };
        for global in order.concat().into_iter().map(|index| &group[index]) {
            if global.handle().is_none() {
                global.value.replace(Value::Owned(self.construct(global, call)?));
            }
        }
        for global in group {
            self.fill_fields(global);
            self.finish(global);
            trace(Event::Added, global.info.ty.name(), global.name(), call.site);
        }
        Ok(())
    }

    /// The lazy managers that nothing has asked for.
    pub fn unbuilt(&self) -> Vec<Rc<Global>> {
        self.members.borrow().iter().filter(|global| global.handle().is_none()).cloned().collect()
    }

    /// Rewires those of `lazy` that `destroy` hooks have built from the globals as they were before a
    /// change. It is too late to refuse that, so one whose needs are no longer met is unbuilt again.
    #[cold]
    pub fn catch_up(&self, mut lazy: Vec<Rc<Global>>, call: Call) {
        lazy.retain(|global| global.handle().is_some());
        let is_stranded = |global: &Rc<Global>| {
            let global = std::slice::from_ref(global);
            self.check(global, call).is_err() || self.to_build(&[], global).len() > 1
        };
        while let Some(index) = lazy.iter().position(is_stranded) {
            self.unbuild(&lazy.remove(index));
        }
        lazy.iter().for_each(|global| self.fill_fields(global));
    }

    fn fill_fields(&self, global: &Rc<Global>) {
        if let Some(handle) = global.handle() {
            global.info.fill(handle.slot(), &self.wire(global, &global.info.fields));
        }
    }

    fn unbuild(&self, global: &Rc<Global>) {
        let value = global.take();
        self.finish(global);
        drop(value);
    }

    fn finish(&self, global: &Rc<Global>) {
        global.is_building.set(false);
        self.shelf_to_edit(global).refresh(global, global.name());
    }

    /// A second value from the recipe of a global that is built.
    #[cfg(feature = "state")]
    pub fn construct_again(self: &Rc<Self>, global: &Rc<Global>, call: Call) -> Result<Owned> {
        self.check(std::slice::from_ref(global), call)?;
        let needed = self.candidates_of(global, &mut global.parameters().iter());
        self.build(&needed, &[], call)?;
        self.construct(global, call)
    }

    /// Runs a global's recipe. What its parameters need is built.
    fn construct(&self, global: &Rc<Global>, call: Call) -> Result<Owned> {
        let recipe = global.recipe().expect("only a global with a recipe is ever unbuilt");
        (recipe.build)(Wires::new(&self.wire(global, &recipe.parameters))).map_err(|cause| {
            let function = recipe.function.unwrap_or("default");
            let text = format!("`{function}` failed to build {}: {cause}", global.quoted());
            Error::new(ErrorKind::Constructor, text)
                .about(recipe.ty.name())
                .note(format_args!("declared at {}, {call}", Line(recipe.site)))
                .caused_by(cause)
        })
    }

    fn wire(&self, user: &Rc<Global>, fields: &[FieldInfo]) -> Providers {
        let mut providers = Providers::new();
        for field in fields {
            let start = providers.len();
            providers.extend(self.candidates(user, field).iter().map(|global| global.handle()));
            // `check` has judged it.
            _ = need::close(field.arity, &mut providers, start);
        }
        providers
    }
}

fn cycle<'a>(path: impl Iterator<Item = &'a Global> + Clone) -> Error {
    let text = "`#[singleton]` functions need each other, so none can be called first";
    let mut error = Error::new(ErrorKind::Cycle, text);
    let needed = path.clone().cycle().skip(1);
    for (number, (global, next)) in (1..).zip(path.zip(needed)) {
        let recipe = global.recipe().expect("a global with parameters has a recipe");
        let (function, site) = (recipe.function.unwrap_or_default(), Line(recipe.site));
        let (built, next) = (global.quoted(), next.quoted());
        error = error.note(format_args!(
            "{number}. `{function}` builds {built} and needs {next}, at {site}"
        ));
        if number == 1 {
            error = error.about(recipe.ty.name());
        }
    }
    error.help("make one of them a `#[singleton]` struct with an `#[inject_global]` field")
}
