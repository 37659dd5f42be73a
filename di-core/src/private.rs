//! What the macros' output calls. None of it is public API.

use std::marker::PhantomData;

pub use di_core_macros::{Singleton, anchor};
pub use inventory;

use crate::error::Cause;
pub use crate::meta::{
    Behavior, Field, Hooks, Mode, Output, Provision, Recipe, Registration, Scope, Source, Spec,
    Wires,
};
pub use crate::object::GameObject;
use crate::runtime::Lifecycle;
pub use crate::runtime::{Provides, Subscribed};

/// Everything that generated code does with an injected field or parameter.
///
/// Calls through one trait fail with identical errors, which the compiler shows once.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be injected",
    label = "write `Dep<T>`, `Option<Dep<T>>` or `Vec<Dep<T>>`",
    note = "an owned part with marked fields of its own takes `#[inject(nested)]`"
)]
pub trait Injected: Sized {
    fn declare(spec: &mut Spec, label: &str, scope: Scope, name: Option<&'static str>);
    fn fill(&mut self, source: &mut impl Source, name: Option<&'static str>);
    fn take(wires: &mut Wires<'_>) -> Self;
}

#[diagnostic::do_not_recommend]
impl<F: Field> Injected for F {
    #[track_caller]
    fn declare(spec: &mut Spec, label: &str, scope: Scope, name: Option<&'static str>) {
        spec.field::<F>(label, scope, name);
    }

    #[inline(always)]
    fn fill(&mut self, source: &mut impl Source, name: Option<&'static str>) {
        source.fill(self, name);
    }

    fn take(wires: &mut Wires<'_>) -> Self {
        wires.take()
    }
}

/// The same for a field that is marked `#[inject(nested)]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no marked fields to fill",
    label = "a nested part needs `#[derive(Behavior)]`",
    note = "to have a `Dep` filled, remove `nested`"
)]
pub trait Nested: Sized {
    fn declare(spec: &mut Spec, label: &str);
    fn fill(&mut self, source: &mut impl Source);
}

#[diagnostic::do_not_recommend]
impl<B: Behavior> Nested for B {
    fn declare(spec: &mut Spec, label: &str) {
        spec.nested::<B>(label);
    }

    #[inline(always)]
    fn fill(&mut self, source: &mut impl Source) {
        Behavior::fill(self, source);
    }
}

#[diagnostic::on_unimplemented(
    message = "every engine builds `{Self}` from `Default`, and it has none",
    label = "add `#[derive(Default)]`",
    note = "or put `#[singleton]` on a function that returns it, or write `#[singleton(manual)]`"
)]
pub trait BuiltFromDefault {
    fn recipe(mode: Mode) -> Recipe;
}

#[diagnostic::do_not_recommend]
impl<T: Default + 'static> BuiltFromDefault for T {
    #[track_caller]
    fn recipe(mode: Mode) -> Recipe {
        Recipe::from_default::<T>(mode)
    }
}

/// `#[singleton]` cannot see a `#[derive(GameObject)]` above it, so that derive hides this function
/// behind an inherent one.
pub trait StartsAtOwnObject {
    fn __choose_start(_: &mut Spec) {}
}

impl<T> StartsAtOwnObject for T {}

/// Finds out which traits a concrete type has. In `(&probe).method()`, an impl for `Probe<T>` wins
/// where its bounds hold, and one for `&Probe<T>` is the fallback.
pub struct Probe<T: ?Sized>(PhantomData<T>);

impl<T: ?Sized> Probe<T> {
    #[expect(clippy::new_without_default)]
    pub const fn new() -> Self {
        Self(PhantomData)
    }
}

impl<R, T> Output<R, T> {
    /// A probe for the manager's type.
    pub fn probe(&self) -> Probe<T> {
        Probe::new()
    }
}

#[diagnostic::on_unimplemented(
    message = "a lazy manager has no hooks, but `{Self}` implements `Lifecycle`",
    label = "its hooks would never run",
    note = "remove `lazy`, or the `impl Lifecycle`"
)]
pub trait LazyWithHooks {}

pub trait WithHooks<T> {
    fn hooks(&self) -> Hooks;

    fn refuse_hooks(&self)
    where
        T: LazyWithHooks,
    {
    }
}

impl<T: Lifecycle> WithHooks<T> for Probe<T> {
    fn hooks(&self) -> Hooks {
        Hooks::of::<T>()
    }
}

pub trait WithoutHooks {
    fn hooks(&self) -> Hooks {
        Hooks::default()
    }

    fn refuse_hooks(&self) {}
}

impl<T> WithoutHooks for &Probe<T> {}

#[diagnostic::on_unimplemented(
    message = "an engine's error cannot keep `{Self}` as its cause",
    label = "fail with a `String`, or with an `Error` that is `Send + Sync`"
)]
pub trait Failure {
    fn into_cause(self) -> Cause;
}

#[diagnostic::do_not_recommend]
impl<E: Into<Cause>> Failure for E {
    fn into_cause(self) -> Cause {
        self.into()
    }
}

pub trait Fallible<T, E> {
    fn output(&self) -> Output<Result<T, E>, T>
    where
        E: Failure,
    {
        Output(|result| result.map_err(E::into_cause))
    }
}

impl<T, E> Fallible<T, E> for Probe<Result<T, E>> {}

pub trait Infallible<T> {
    fn output(&self) -> Output<T, T> {
        Output(Ok)
    }
}

impl<T> Infallible<T> for &Probe<T> {}

pub trait IsBehavior {
    fn registration(&self) -> Option<Registration>;
}

impl<T: Behavior> IsBehavior for Probe<T> {
    fn registration(&self) -> Option<Registration> {
        Some(Registration::behavior::<T>())
    }
}

pub trait IsPlain {
    fn registration(&self) -> Option<Registration> {
        None
    }
}

impl<T> IsPlain for &Probe<T> {}

/// Makes one instantiation of a generic behavior known to every engine.
///
/// [`attach`](crate::Engine::attach) and [`with`](crate::GameObject::with) do not need this. The
/// calls that take a value of any type do, such as [`register_global`](crate::Engine::register_global).
///
/// ```
/// # use di_core::prelude::*;
/// #[derive(Behavior)]
/// struct Pool<T: 'static>(Vec<T>);
///
/// impl<T> Lifecycle for Pool<T> {}
///
/// di_core::register!(Pool<u8>);
/// # fn main() { Engine::new().unwrap().register_global(Pool(vec![1_u8])).unwrap(); }
/// ```
#[macro_export]
macro_rules! register {
    ($($ty:ty),+ $(,)?) => {$(
        $crate::__private::inventory::submit! {
            $crate::__private::Registration::deferred(|| {
                #[allow(unused_imports)]
                use $crate::__private::{IsBehavior as _, IsPlain as _};
                (&$crate::__private::Probe::<$ty>::new()).registration()
            })
        }
        $crate::__private::anchor!($ty);
    )+};
}
