//! The hooks that a behavior or a manager may have.

use std::any::TypeId;

use super::context::Context;
use crate::meta::Hook;

/// The hooks of a behavior or a manager. Implement those that you need.
///
/// Marked fields are filled before any hook runs. Changes that a hook asks for are queued, and
/// apply after all the hooks of that engine call.
///
/// ```
/// # use di_core::prelude::*;
/// #[derive(Behavior)]
/// struct Fuse {
///     seconds: f32,
/// }
///
/// impl Lifecycle for Fuse {
///     fn update(&mut self, cx: &mut Context) {
///         self.seconds -= cx.dt();
///         if self.seconds <= 0.0 {
///             cx.destroy(cx.object());
///         }
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not implement `Lifecycle`",
    note = "a generic behavior must have an `impl Lifecycle`, even an empty one"
)]
pub trait Lifecycle: 'static {
    /// Runs once, when the value joins an engine: managers first, then parents before children,
    /// and within each, providers before their users.
    fn awake(&mut self, cx: &mut Context) {
        cx.skip_from_now_on(Hook::Awake, TypeId::of::<Self>());
    }

    /// Runs in each [`Engine::update`](crate::Engine::update), unless the object is paused or
    /// inactive: managers first, then behaviors by `order`, type name and attach order.
    fn update(&mut self, cx: &mut Context) {
        cx.skip_from_now_on(Hook::Update, TypeId::of::<Self>());
    }

    /// Runs once, in the reverse order of `awake`, when the value leaves or its engine is dropped.
    /// Everything that leaves with it is still there.
    fn destroy(&mut self, cx: &mut Context) {
        cx.skip_from_now_on(Hook::Destroy, TypeId::of::<Self>());
    }

    /// Runs after a restore or a load, which run no other hook. Rebuild caches here. It runs in
    /// update order, on services and transient objects too, and may not queue anything.
    fn restored(&mut self, cx: &mut Context) {
        cx.skip_from_now_on(Hook::Restored, TypeId::of::<Self>());
    }
}

/// Hears each emitted `E`. Mark the impl `#[provides]`.
///
/// ```
/// # use di_core::prelude::*;
/// struct Died;
///
/// #[singleton]
/// #[derive(Default)]
/// struct Tally(u32);
///
/// #[provides]
/// impl Listener<Died> for Tally {
///     fn on(&mut self, _: &Died, _: &mut Context) {
///         self.0 += 1;
///     }
/// }
///
/// # fn main() -> Result<(), di_core::Error> {
/// let mut engine = Engine::new()?;
/// engine.emit(Died)?;
/// assert_eq!(engine.global::<Tally>()?.borrow().0, 1);
/// # Ok(()) }
/// ```
pub trait Listener<E>: Subscribed<E> + 'static {
    /// Handles one event. Listeners hear it in update order, and an inactive one does not.
    fn on(&mut self, event: &E, cx: &mut Context);
}

/// Makes a forgotten `#[provides]` a compile error, where it would be a listener that hears nothing.
#[diagnostic::on_unimplemented(
    message = "`{Self}` would never hear `{E}`",
    label = "write `#[provides]` above this impl"
)]
pub trait Subscribed<E> {}

#[diagnostic::do_not_recommend]
impl<T: Provides<dyn Listener<E>, E>, E> Subscribed<E> for T {}

/// What `#[provides]` implements for a trait with one argument, as `Listener` has. The argument is
/// repeated so that the orphan rule allows this impl wherever it allows the user's.
pub trait Provides<Trait: ?Sized, Argument: ?Sized> {}
