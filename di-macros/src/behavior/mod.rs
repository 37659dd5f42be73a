//! `#[derive(Behavior)]` and `#[derive(GameObject)]`.

mod expand;
mod model;
mod order;

use proc_macro2::TokenStream;
use quote::quote;
use syn::DeriveInput;

use self::model::Behavior;
pub(crate) use self::model::Kind;
use crate::mistakes::Mistakes;
use crate::singleton::is_singleton;

pub(crate) fn derive(input: &DeriveInput, kind: Kind) -> TokenStream {
    let conversion = (kind == Kind::GameObject).then(|| expand::into_game_object(input));
    // A `#[singleton]` below the derive runs next and cannot see it, so it adds a derive of its own.
    if input.attrs.iter().any(is_singleton) {
        let start = (kind == Kind::GameObject).then(|| expand::start_of_singleton(input));
        return quote!(#conversion #start);
    }
    let mut mistakes = Mistakes::default();
    let behavior = Behavior::read(input, kind, &mut mistakes);
    let implementation = expand::behavior(&behavior);
    quote!(#mistakes #implementation #conversion)
}
