//! `#[derive(Memento)]`, `#[memento]`, and the macros that register a type or the removal of one.

mod bounds;
mod copying;
mod expand;
mod model;
mod options;
mod register;
mod saved_form;
mod serde_attributes;
mod type_tokens;

use proc_macro2::TokenStream;
use quote::quote;
use syn::DeriveInput;

pub(crate) use self::register::{instantiation, removed_type};
use crate::mistakes::Mistakes;
use crate::paths;

pub(crate) fn derive(input: &DeriveInput) -> TokenStream {
    let mut mistakes = Mistakes::default();
    crate::singleton::refuse_lazy(&input.attrs, &mut mistakes);
    let model = model::Model::read(input, &mut mistakes);
    let expansion =
        if mistakes.is_empty() { expand::implementation(&model) } else { expand::stand_in(input) };
    quote!(#mistakes #expansion)
}

/// Adds the derive, which gets the fields with `#[cfg]` applied, and hands it the options.
pub(crate) fn attribute(options: &TokenStream, item: TokenStream) -> TokenStream {
    let Ok(mut input) = syn::parse2::<DeriveInput>(item.clone()) else {
        return quote! {
            ::core::compile_error!("`#[memento]` goes on a struct or an enum");
            #item
        };
    };
    let memento = paths::memento();
    let derive = (!crate::derives::include(&input.attrs, "Memento"))
        .then(|| quote!(#[derive(#memento::Memento)]));
    let options = (!options.is_empty()).then(|| quote!(#[memento(#options)]));
    let attributes = std::mem::take(&mut input.attrs);
    quote!(#derive #(#attributes)* #options #input)
}
