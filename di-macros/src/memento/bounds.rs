//! What a generic memento asks of its parameters: only that its fields can be saved.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Generics, parse_quote};

use super::model::{Field, Model};
use super::type_tokens::mentions;

/// The type's own generics, with those bounds.
pub(super) fn generics(model: &Model) -> Generics {
    let (private, mut generics) = (&model.private, model.input.generics.clone());
    let mut bounds: Vec<TokenStream> = generics
        .type_params()
        .map(|parameter| &parameter.ident)
        .map(|ident| quote!(#ident: 'static))
        .collect();
    for variant in &model.variants {
        // A bound on a field that holds the type itself would depend on itself.
        let is_recursive = |field: &Field| {
            field.is_nested && mentions(&field.ty, &|word| *word == model.input.ident)
        };
        for field in variant.saved.iter().filter(|field| field.is_generic && !is_recursive(field)) {
            let (ty, requirement) = (&field.ty, field.requirement().0);
            let wants_default =
                field.serde.find(&["default", "skip", "skip_deserializing"]).is_some()
                    && field.serde.value("default").is_none();
            let default = wants_default.then(|| quote!(+ ::core::default::Default));
            bounds.push(quote!(#ty: #private::#requirement #default));
        }
        let left_out = variant.left_out.iter().filter(|field| field.is_generic);
        bounds.extend(left_out.map(|Field { ty, .. }| quote!(#ty: ::core::default::Default)));
    }
    if model.is_generic() && model.default.is_none() && model.serde.find(&["default"]).is_some() {
        let (ident, arguments) = (&model.input.ident, model.input.generics.split_for_impl().1);
        bounds.push(quote!(#ident #arguments: ::core::default::Default));
    }
    for bound in bounds {
        generics.make_where_clause().predicates.push(parse_quote!(#bound));
    }
    generics
}
