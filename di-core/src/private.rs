//! What the macros' output calls. None of it is public API.

use std::marker::PhantomData;

pub use inventory;

use crate::error::Cause;
pub use crate::meta::{
    Behavior, Field, Hooks, Mode, Output, Provision, Recipe, Registration, Scope, Source, Spec,
    Wires,
};
pub use crate::object::GameObject;
use crate::runtime::Lifecycle;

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

pub trait WithHooks {
    fn hooks(&self) -> Hooks;
}

impl<T: Lifecycle> WithHooks for Probe<T> {
    fn hooks(&self) -> Hooks {
        Hooks::of::<T>()
    }
}

pub trait WithoutHooks {
    fn hooks(&self) -> Hooks {
        Hooks::default()
    }
}

impl<T> WithoutHooks for &Probe<T> {}

pub trait Fallible<T, E> {
    fn output(&self) -> Output<Result<T, E>, T>
    where
        E: Into<Cause>,
    {
        Output(|result| result.map_err(Into::into))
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
    )+};
}
