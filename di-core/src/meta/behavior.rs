//! How a type declares its marked fields and hooks.

use std::any::{Any, TypeId, type_name};
use std::panic::Location;

use super::field::{Field, FieldInfo, RunWires, Scope, Source, Wires};
use crate::slot::{Series, SlotRef};

/// A type that can be attached to a game object, and whose marked fields are filled.
///
/// Implement it with `#[derive(Behavior)]`, `#[derive(GameObject)]` or `#[singleton]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a behavior",
    label = "this needs `#[derive(Behavior)]`",
    note = "a plain value, which has no hooks or marked fields, is added with `with_value` or `register`",
    note = "a generic behavior also needs an `impl Lifecycle`, even an empty one"
)]
pub trait Behavior: Sized + 'static {
    #[doc(hidden)]
    fn describe(spec: &mut Spec);

    #[doc(hidden)]
    fn fill(&mut self, source: &mut impl Source);
}

/// One of the `Lifecycle` methods, as a bit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Hook {
    Awake = 1,
    Update = 2,
    Destroy = 4,
    Restored = 8,
}

impl Hook {
    pub fn name(self) -> &'static str {
        match self {
            Self::Awake => "awake",
            Self::Update => "update",
            Self::Destroy => "destroy",
            Self::Restored => "restored",
        }
    }
}

/// A type's hooks, if it has any. Only the runtime can name them, so it alone looks inside.
#[derive(Clone, Copy, Default)]
pub struct Hooks(pub(crate) Option<&'static (dyn Any + Send + Sync)>);

/// Collects what a behavior declares.
#[derive(Default)]
pub struct Spec {
    pub(crate) fields: Vec<FieldInfo>,
    pub(crate) order: i32,
    pub(crate) hooks: Hooks,
    starts_at_parent: bool,
}

impl Spec {
    pub(crate) fn of(describe: fn(&mut Self)) -> Self {
        let mut spec = Self::default();
        describe(&mut spec);
        spec
    }

    /// Sets the update order among types.
    pub fn order(&mut self, order: i32) {
        self.order = order;
    }

    /// Sets the hooks.
    pub fn hooks(&mut self, hooks: Hooks) {
        self.hooks = hooks;
    }

    /// Makes the fields that follow start at the parent.
    pub fn start_at_parent(&mut self) {
        self.starts_at_parent = true;
    }

    /// Declares the next marked field.
    #[track_caller]
    pub fn field<F: Field>(&mut self, path: &str, scope: Scope, name: Option<&'static str>) {
        let (key, key_name) = (TypeId::of::<F::Target>(), type_name::<F::Target>());
        let site = Location::caller();
        self.push(FieldInfo {
            path: path.to_owned(),
            key,
            key_name,
            name,
            arity: F::ARITY,
            scope,
            site,
        });
    }

    /// Declares the marked fields of an owned part.
    pub fn nested<B: Behavior>(&mut self, path: &str) {
        self.adopt(path, Self::of(B::describe));
    }

    fn adopt(&mut self, path: &str, part: Self) {
        for field in part.fields {
            self.push(FieldInfo { path: format!("{path}.{}", field.path), ..field });
        }
    }

    fn push(&mut self, mut field: FieldInfo) {
        field.scope = match field.scope {
            Scope::Own if self.starts_at_parent => Scope::Parent,
            Scope::Recursive if self.starts_at_parent => Scope::ParentRecursive,
            scope => scope,
        };
        self.fields.push(field);
    }
}

/// A behavior's methods, with its type erased.
pub(crate) struct Wiring {
    pub describe: fn(&mut Spec),
    pub fill: fn(SlotRef<'_>, Wires<'_>),
    /// See [`RunWires`].
    pub fill_run: fn(&Series<'_>, &mut [Series<'_>]),
}

impl Wiring {
    #[inline(always)]
    pub const fn of<B: Behavior>() -> &'static Self {
        // Marked fields are never saved, so snapshots need not notice these.
        fn fill<B: Behavior>(slot: SlotRef<'_>, mut wires: Wires<'_>) {
            if let Some(mut behavior) = slot.write_unnoted::<B>() {
                behavior.fill(&mut wires);
            }
        }
        fn fill_run<B: Behavior>(users: &Series<'_>, providers: &mut [Series<'_>]) {
            users.for_each_mut(
                #[inline(always)]
                |user: &mut B| {
                    let mut wires = RunWires { providers, taken: 0 };
                    user.fill(&mut wires);
                    assert!(
                        wires.taken == providers.len(),
                        "`fill` fills each field of `describe`"
                    );
                },
            );
        }
        const { &Self { describe: B::describe, fill: fill::<B>, fill_run: fill_run::<B> } }
    }
}
