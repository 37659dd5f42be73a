//! Chooses an engine's managers, and builds them.

use std::any::Any;
use std::collections::HashSet;
use std::fmt;
use std::rc::Rc;

use crate::error::{Error, ErrorKind, Result};
use crate::globals::{Global, Globals, Origin, Value};
use crate::meta::{Arity, Mode, TypeInfo, Wanted, provisions, registry};
use crate::name::{Name, bare};
use crate::need::{self, Call};
use crate::runtime::Engine;
use crate::slot::{Owned, ValueType};
use crate::sort::sort_by;

const DEFAULT_QUEUE_LIMIT: usize = 1_000_000;

/// Sets up an engine with extra globals, with stand-ins, or with only some of the managers.
///
/// ```
/// # use di_core::prelude::*;
/// trait Audio {
///     fn play(&mut self, sound: &str);
/// }
///
/// #[derive(Default)]
/// struct Recorder(Vec<String>);
///
/// #[provides]
/// impl Audio for Recorder {
///     fn play(&mut self, sound: &str) {
///         self.0.push(sound.to_owned());
///     }
/// }
///
/// # fn main() -> Result<(), di_core::Error> {
/// let engine = Engine::builder().replace::<dyn Audio>(Recorder::default()).build()?;
/// engine.global::<dyn Audio>()?.borrow_mut().play("coin");
/// assert_eq!(engine.global::<Recorder>()?.borrow().0, ["coin"]);
/// # Ok(()) }
/// ```
#[must_use = "a builder does nothing until `build` is called"]
pub struct EngineBuilder {
    given: Vec<Result<Rc<Global>, &'static ValueType>>,
    /// Each with the type of its stand-in.
    replaced: Vec<(Wanted, &'static ValueType)>,
    only: Vec<Wanted>,
    queue_limit: usize,
}

impl Engine {
    /// An engine with every `#[singleton]` of the program built, filled and woken.
    ///
    /// # Errors
    /// If the managers' needs cannot be met, which lists every problem, or if a constructor
    /// fails, which drops those that were built.
    #[track_caller]
    pub fn new() -> Result<Self, Error> {
        Self::builder().build()
    }

    /// Starts setting up an engine.
    pub fn builder() -> EngineBuilder {
        let (given, replaced, only) = Default::default();
        EngineBuilder { given, replaced, only, queue_limit: DEFAULT_QUEUE_LIMIT }
    }
}

impl EngineBuilder {
    /// Adds a global, which managers may inject.
    pub fn with<T: Any>(self, value: T) -> Self {
        self.give(Owned::new(value), None)
    }

    /// Adds a global that answers only to its name.
    pub fn with_named<T: Any>(self, name: &str, value: T) -> Self {
        self.give(Owned::new(value), Some(Name::new(name)))
    }

    /// Leaves out each manager that is or provides `T`, and adds `stand_in` in its place. The
    /// stand-in's own fields are filled, and it can be fetched by its own type.
    pub fn replace<T: ?Sized + 'static>(mut self, stand_in: impl Any) -> Self {
        let stand_in = Owned::new(stand_in);
        self.replaced.push((Wanted::of::<T>(), stand_in.slot().ty()));
        self.give(stand_in, None)
    }

    /// Builds only the manager `T`, those of other `only` calls, and what their required fields and
    /// parameters need. Values given to this builder are always there, with what they need.
    pub fn only<T: ?Sized + 'static>(mut self) -> Self {
        self.only.push(Wanted::of::<T>());
        self
    }

    /// How many commands may follow from those that the hooks of one engine call have queued,
    /// before the queue counts as feeding itself and is cut. The default is 1,000,000.
    pub fn queue_limit(mut self, follow_ups: usize) -> Self {
        self.queue_limit = follow_ups;
        self
    }

    /// Reports every wiring problem of the managers at once, lazy ones included, and builds none.
    ///
    /// # Errors
    /// If a need is missing or ambiguous, a manager is there twice, or functions form a cycle.
    #[track_caller]
    pub fn check(&self) -> Result<(), Error> {
        let call = Call::here(&"checked");
        let (globals, mut problems) = self.gather(call);
        let mut members = globals.members();
        sort_by(&mut members, |a, b| a.cmp_by_name(b));
        problems.extend(globals.check(&members, call).err());
        Error::all(problems)
    }

    /// Builds the managers, fills their fields and wakes them.
    ///
    /// # Errors
    /// As for [`Engine::new`].
    #[track_caller]
    pub fn build(self) -> Result<Engine, Error> {
        let call = Call::here(&"built");
        let (globals, mut problems) = self.gather(call);
        let (mut eager, given): (Vec<_>, Vec<_>) =
            globals.members().into_iter().partition(|global| global.recipe().is_some());
        eager.retain(|global| global.recipe().is_some_and(|recipe| recipe.mode == Mode::Eager));
        if !problems.is_empty() {
            problems.extend(globals.check(&globals.to_build(&eager, &given), call).err());
        }
        Error::all(problems)?;
        globals.build(&eager, &given, call)?;
        let engine = Engine::wake(globals, self.queue_limit, call);
        #[cfg(feature = "state")]
        crate::state::remember_given(&engine);
        Ok(engine)
    }

    fn give(mut self, value: Owned, name: Option<Name>) -> Self {
        let ty = value.slot().ty();
        let info = TypeInfo::of(ty, None).map_err(|_| ty);
        self.given
            .push(info.map(|info| Global::new(info, name, Origin::Builder, Value::Owned(value))));
        self
    }

    /// Lists the globals of the engine to be, without building any.
    fn gather(&self, call: Call) -> (Rc<Globals>, Vec<Error>) {
        let (globals, mut problems) = (Rc::<Globals>::default(), Vec::new());
        let managers = registry().recipes.iter().filter_map(|recipe| {
            let global = TypeInfo::of(recipe.ty, None)
                .map(|info| Global::new(info, None, Origin::Recipe(recipe), Value::Absent));
            (!self.replaced.iter().any(|(wanted, _)| answers(recipe.ty, wanted))).then_some(global)
        });
        // An error cannot be cloned, so that of a given value is made again.
        let given = self.given.iter().filter_map(|given| match *given {
            Ok(ref global) => Some(Ok(global.clone())),
            Err(ty) => TypeInfo::of(ty, None).err().map(Err),
        });
        let mut members = Vec::new();
        for global in managers.chain(given) {
            global.map_or_else(|error| problems.push(error), |global| members.push(global));
        }
        if !self.only.is_empty() {
            self.narrow(&mut members, &mut problems, call);
        }
        for global in &members {
            globals
                .admit(global, call)
                .map_or_else(|error| problems.push(error), |()| globals.insert(global));
        }
        for (wanted, stand_in) in
            self.replaced.iter().filter(|(wanted, stand_in)| !answers(stand_in, wanted))
        {
            if let Some(advice) = need::provides_rule(wanted.key_name) {
                let text = format!(
                    "the stand-in `{}` does not provide `{}`",
                    bare(stand_in.name()),
                    bare(wanted.key_name)
                );
                problems.push(
                    Error::new(ErrorKind::Missing, text)
                        .about(wanted.key_name)
                        .note(call)
                        .help(advice),
                );
            }
        }
        (globals, problems)
    }

    /// Keeps what `only` names, what was given, and what those require.
    fn narrow(&self, members: &mut Vec<Rc<Global>>, problems: &mut Vec<Error>, call: Call) {
        let all = Globals::default();
        members.iter().for_each(|global| all.insert(global));
        let mut found: Vec<Rc<Global>> = self.given.iter().flatten().cloned().collect();
        for &wanted in &self.only {
            let named = all.answering(wanted.key, None);
            problems
                .extend(named.is_empty().then(|| all.unmet_lookup(wanted, None, &[], call.site)));
            found.extend(named);
        }
        let mut kept = HashSet::new();
        while let Some(user) = found.pop() {
            if kept.insert(Rc::as_ptr(&user)) {
                let mut required = user.needs().filter(|field| field.arity == Arity::One);
                found.append(&mut all.candidates_of(&user, &mut required));
            }
        }
        members.retain(|global| kept.contains(&Rc::as_ptr(global)));
    }
}

fn answers(ty: &ValueType, wanted: &Wanted) -> bool {
    ty.id() == wanted.key || provisions(ty.id()).iter().any(|provision| provision.key == wanted.key)
}

impl fmt::Debug for EngineBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EngineBuilder")
            .field("queue_limit", &self.queue_limit)
            .finish_non_exhaustive()
    }
}
