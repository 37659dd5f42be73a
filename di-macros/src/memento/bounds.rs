//! What a generic memento asks of its parameters: only that its fields can be saved.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::quote;
use syn::{Generics, parse_quote};

use super::model::{CUSTOM_CODEC, Field, Model};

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
        for field in
            variant.saved.iter().filter(|field| is_generic(model, field) && !is_recursive(field))
        {
            let (ty, requirement) = (&field.ty, requirement(field));
            let wants_default =
                field.serde.find(&["default", "skip", "skip_deserializing"]).is_some()
                    && field.serde.value("default").is_none();
            let default = wants_default.then(|| quote!(+ ::core::default::Default));
            bounds.push(quote!(#ty: #private::#requirement #default));
        }
        let left_out = variant.left_out.iter().filter(|field| is_generic(model, field));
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

/// The trait that a saved field's type must have.
pub(super) fn requirement(field: &Field) -> Ident {
    let is_custom = field.serde.find(&CUSTOM_CODEC).or(field.serde.find(&["skip"])).is_some();
    Ident::new(
        if field.is_nested {
            "Part"
        } else if is_custom {
            "Kept"
        } else {
            "Field"
        },
        field.span,
    )
}

pub(super) fn is_generic(model: &Model, field: &Field) -> bool {
    let generics = &model.input.generics;
    let is_parameter = |word: &Ident| {
        generics.type_params().any(|parameter| parameter.ident == *word)
            || generics.const_params().any(|parameter| parameter.ident == *word)
    };
    model.is_generic() && mentions(&field.ty, &is_parameter)
}

fn mentions(tokens: &TokenStream, is_wanted: &dyn Fn(&Ident) -> bool) -> bool {
    tokens.clone().into_iter().any(|token| match token {
        TokenTree::Ident(word) => is_wanted(&word),
        TokenTree::Group(group) => mentions(&group.stream(), is_wanted),
        _ => false,
    })
}
