//! Decides whether a staged change may stand, and works out the fields that it rewires.

use std::rc::Rc;

use super::World;
use super::change::{Change, Placed, Unwired};
use crate::dep::refusal;
use crate::error::{Error, Result};
use crate::globals::Global;
use crate::meta::TypeInfo;
use crate::need::{Call, Providers};
use crate::slot::{Handle, SlotRef};
use crate::tree::{NOWHERE, Pos};

/// One mistake in a prefab repeats in each copy, and more of the same help nobody.
const MOST_PROBLEMS: usize = 100;

/// A value with marked fields, on the object at `pos` or `NOWHERE`.
pub(super) struct User {
    pub info: &'static TypeInfo,
    pub handle: Handle,
    pub pos: Pos,
}

#[derive(Default)]
struct Findings {
    problems: Vec<Error>,
    unbuilt: Vec<Rc<Global>>,
}

impl World {
    /// Validates the change and fills what arrives. Nothing else is written until it is committed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn plan(&mut self, change: &mut Change, call: Call) -> Result<()> {
        if change.has_leavers() {
            change.leaving.check_borrows(&self.store);
            self.forget_climbs();
        }
        if !change.unwired.is_empty() {
            self.wire_by_shortcuts(&mut change.unwired, &change.runs);
        }
        if change.needs_validating() { self.plan_fully(change, call) } else { Ok(()) }
    }

    fn plan_fully(&mut self, change: &mut Change, call: Call) -> Result<()> {
        loop {
            let unbuilt = self.validate(change, call)?;
            if unbuilt.is_empty() {
                return Ok(());
            }
            // Lazy managers are built only for a change that is known to stand.
            self.globals.build(&unbuilt, &[], call)?;
            change.fills.clear();
            change.providers.clear();
        }
    }

    /// Returns the lazy managers that the change needs and that are not built.
    pub fn validate(&mut self, change: &mut Change, call: Call) -> Result<Vec<Rc<Global>>> {
        if change.leaving.has_borrowed {
            self.refuse_borrowed_leaver(change, call)?;
        }
        if change.touched.iter().any(|&(_, touch)| self.reaches_down(touch)) {
            self.forget_climbs();
        }
        let (mut findings, mut providers) =
            (Findings::default(), std::mem::take(&mut change.providers));
        let on_objects = change.unwired.iter().map(|value| (self.user(value.placed), Some(value)));
        let globals = change.joined.iter().filter_map(user_without_object).map(|user| (user, None));
        for (user, value) in on_objects.chain(globals) {
            if self.wire(&user, &mut providers, &mut findings, change, call) {
                user.info.fill(user.handle.slot(), &providers);
                if let Some(&Unwired { placed, run: Some(run) }) = value {
                    self.wire_followers(placed, &change.runs[run as usize..], &mut providers);
                }
            }
            providers.clear();
        }
        change.providers = providers;
        if !findings.problems.is_empty() && self.break_up_runs(change) {
            return self.validate(change, call);
        }
        if !(change.touched.is_empty() && change.joined.is_empty() && change.left.is_empty()) {
            self.plan_affected(change, &mut findings, call);
        }
        Error::all(findings.problems).map(|()| findings.unbuilt)
    }

    #[inline]
    fn user(&self, Placed { pos, member }: Placed) -> User {
        User { info: self.info(member), handle: self.slot(member).handle(), pos }
    }

    #[cold]
    fn refuse_borrowed_leaver(&self, change: &Change, call: Call) -> Result<()> {
        let on_objects = self.leavers(change).map(|placed| self.slot(placed.member).handle());
        let mut leavers = on_objects.chain(change.left.iter().filter_map(|global| global.handle()));
        let busy = leavers.find(|handle| handle.slot().is_borrowed());
        busy.map_or(Ok(()), |handle| Err(borrowed(handle.slot(), "removed", call)))
    }

    /// Pushes the providers of all the user's fields, and returns whether all is well so far.
    fn wire(
        &self,
        user: &User,
        providers: &mut Providers,
        findings: &mut Findings,
        change: &Change,
        call: Call,
    ) -> bool {
        for field in &user.info.fields {
            let start = providers.len();
            let met =
                self.resolve(field, user.handle.slot(), user.pos, providers, &mut findings.unbuilt);
            if met.is_err() && findings.problems.len() < MOST_PROBLEMS {
                findings.problems.push(self.unmet_field(
                    user,
                    field,
                    &providers[start..],
                    change,
                    call,
                ));
            }
        }
        findings.problems.is_empty() && findings.unbuilt.is_empty()
    }

    fn plan_affected(&mut self, change: &mut Change, findings: &mut Findings, call: Call) {
        let on_objects =
            self.affected_on_objects(change).into_iter().map(|placed| self.user(placed));
        let globals = self.affected_globals(change);
        let (mut providers, mut busy) = (std::mem::take(&mut change.providers), Vec::new());
        for user in globals.iter().filter_map(user_without_object).chain(on_objects) {
            let start = providers.len();
            self.wire(&user, &mut providers, findings, change, call);
            if user.handle.slot().is_borrowed() {
                busy.push((user, providers.split_off(start)));
            } else {
                change.fills.push((user.info, user.handle, start..providers.len()));
            }
        }
        change.providers = providers;
        if !busy.is_empty() && findings.problems.is_empty() {
            findings.problems.extend(self.rewired_while_borrowed(change, &busy, call));
        }
    }

    /// A borrowed value cannot be filled, which matters only if its providers differ from before.
    #[cold]
    fn rewired_while_borrowed(
        &mut self,
        change: &mut Change,
        busy: &[(User, Providers)],
        call: Call,
    ) -> Option<Error> {
        self.rewind(change);
        let rewired = busy.iter().find(|(user, after)| {
            let (mut before, mut unbuilt) = (Providers::new(), Vec::new());
            for field in &user.info.fields {
                _ = self.resolve(field, user.handle.slot(), user.pos, &mut before, &mut unbuilt);
            }
            before != *after
        });
        self.replay(change);
        rewired.map(|(user, _)| borrowed(user.handle.slot(), "rewired", call))
    }
}

fn user_without_object(global: &Rc<Global>) -> Option<User> {
    let handle = global.handle().filter(|_| global.object().is_none())?;
    Some(User { info: global.info, handle, pos: NOWHERE })
}

/// Refuses a call that would touch a borrowed value.
#[cold]
pub(crate) fn borrowed(slot: SlotRef<'_>, fate: &str, call: Call) -> Error {
    let error = refusal(Some(slot), slot.ty().name(), call.site);
    let error = error.note(format_args!("it cannot be {fate} while it is borrowed"));
    match slot.record().owner {
        crate::id::ObjectId::NONE => error,
        owner => error.on(owner),
    }
}
