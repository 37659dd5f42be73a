//! The macros of `di-core` and `di-memento`, which re-export and document them.

mod behavior;
mod derives;
mod manifest;
mod mark;
#[cfg(feature = "memento")]
mod memento;
mod mistakes;
mod paths;
mod provides;
mod registration;
mod singleton;

use proc_macro::TokenStream;
use syn::parse_macro_input;

use crate::behavior::Kind;

/// Lets a type be attached to a game object, and has its marked fields filled.
///
/// | Field mark | Looks in |
/// |---|---|
/// | `#[inject]` | its own object only |
/// | `#[inject(recursive)]` | its own object, each ancestor nearest first, then the globals |
/// | `#[inject(parent)]`, `#[inject(parent, recursive)]` | the same two, starting at the parent |
/// | `#[inject_global]` | the globals only |
/// | `name = "music"` in any of these | only values registered under that name |
/// | `#[inject(nested)]` | nowhere: the field is an owned part whose own marked fields are filled |
///
/// A marked field is `Dep<T>` (required), `Option<Dep<T>>` or `Vec<Dep<T>>` (every match), where `T`
/// may be `dyn Trait`. `#[behavior(order = -10)]` on the type sets its update order: lower runs first.
///
/// `impl Lifecycle` is optional, but a generic behavior must have one, even if it is empty.
#[proc_macro_derive(Behavior, attributes(behavior, inject, inject_global))]
pub fn derive_behavior(input: TokenStream) -> TokenStream {
    behavior::derive(&parse_macro_input!(input), Kind::Behavior).into()
}

/// Makes a custom object type, which is spawned by value.
///
/// The value becomes a behavior on a new object that has the type's name. It takes the attributes of
/// [`Behavior`], but its `#[inject]` fields start at the parent.
#[proc_macro_derive(GameObject, attributes(behavior, inject, inject_global))]
pub fn derive_game_object(input: TokenStream) -> TokenStream {
    behavior::derive(&parse_macro_input!(input), Kind::GameObject).into()
}

/// Declares a manager: a value of which each engine has one.
///
/// | Write | The manager is |
/// |---|---|
/// | `#[singleton]` on a type | built from `Default` with each engine |
/// | `#[singleton]` on a function | what the function returns, as `T` or `Result<T, E>` |
/// | `#[singleton(lazy)]` on either | built on first use; it has no hooks and is not saved |
/// | `#[singleton(manual)]` on a type | never built for you: it joins when registered or attached |
///
/// A type also becomes a [`Behavior`], with the same attributes. A function's parameters are injected
/// from the globals, and `#[inject(name = "music")]` on one asks for a named value.
#[proc_macro_attribute]
pub fn singleton(options: TokenStream, item: TokenStream) -> TokenStream {
    singleton::attribute(options.into(), item.into()).into()
}

/// The derive that `#[singleton]` puts on a type.
#[doc(hidden)]
#[proc_macro_derive(Singleton, attributes(behavior, inject, inject_global))]
pub fn derive_singleton(input: TokenStream) -> TokenStream {
    behavior::derive(&parse_macro_input!(input), Kind::Singleton).into()
}

/// Keeps what `di_core::register!` submits for a type from the wasm linker.
#[doc(hidden)]
#[proc_macro]
pub fn anchor(ty: TokenStream) -> TokenStream {
    registration::anchor(&ty.to_string()).into()
}

/// On `impl Trait for Type`: wherever a `Type` is, it also answers for `dyn Trait`.
///
/// On `impl Listener<Event> for Type`, this subscribes the type to the event.
#[proc_macro_attribute]
pub fn provides(options: TokenStream, item: TokenStream) -> TokenStream {
    provides::attribute(options.into(), item.into()).into()
}

/// Lets a struct or an enum be snapshotted, restored and saved.
///
/// Every field is saved, unless it is injected or skipped. A saved field is `Clone + Send + Sync` and
/// implements serde's traits. `#[serde(..)]` attributes apply to the saved form; the type itself gets
/// no serde trait.
///
/// | `#[memento(..)]` | On | Meaning |
/// |---|---|---|
/// | `name = "Hero"` | the type | the name in files, instead of the type's own |
/// | `was = "Player"` | the type | an earlier name, which still loads |
/// | `version = 2` | the type | its version; the first is 1 |
/// | `migrate = HeroV1` | the type | the version before, from which it has `From` or `TryFrom` |
/// | `removed = "mana"` | the type | a field that older saves have, and that may be dropped |
/// | `separate` | the type | a global that an engine's snapshots leave alone, such as settings |
/// | `skip` | a field | not saved: a restore leaves it alone, and a new value gets its `Default` |
/// | `nested` | a field | a memento itself, or an `Option`, `Box`, `Vec`, array or map of them |
#[cfg(feature = "memento")]
#[proc_macro_derive(Memento, attributes(memento, serde))]
pub fn derive_memento(input: TokenStream) -> TokenStream {
    memento::derive(&parse_macro_input!(input)).into()
}

/// Another way to write [`#[derive(Memento)]`](derive@Memento), with the same options.
#[cfg(feature = "memento")]
#[proc_macro_attribute]
pub fn memento(options: TokenStream, item: TokenStream) -> TokenStream {
    memento::attribute(&options.into(), item.into()).into()
}

/// Lets an engine save and load one instantiation of a generic memento: `register!(Pool<Bullet>);`
///
/// It is saved as `Pool<Bullet>`. If an argument was renamed, add `was = "Pool<Shot>"`.
#[cfg(feature = "memento")]
#[proc_macro]
pub fn register_memento(input: TokenStream) -> TokenStream {
    memento::instantiation(input.into()).into()
}

/// Lets saves load that hold a type which the game no longer has: `removed_type!("Ghost");`
///
/// Values of that type are dropped. Their objects stay.
#[cfg(feature = "memento")]
#[proc_macro]
pub fn removed_type(input: TokenStream) -> TokenStream {
    memento::removed_type(input.into()).into()
}
