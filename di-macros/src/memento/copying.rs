//! The bodies of the functions that copy fields between a value and its saved form.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::{Data, Index};

use super::model::{Field, Model, Variant};

/// From `__value` to a new saved form.
pub(super) fn capture(model: &Model) -> TokenStream {
    let arms = model.variants.iter().map(|variant| {
        let pattern = real_pattern(variant, &quote!(ref));
        let copy = new_saved(model, variant, |field, index| {
            copy(model, field, "capture", &binding("v", index))
        });
        quote!(#pattern => #copy,)
    });
    quote!(match *__value { #(#arms)* })
}

/// From `__saved` to a new saved form.
pub(super) fn clone(model: &Model) -> TokenStream {
    match_saved(model, |variant| {
        new_saved(model, variant, |field, index| {
            let (ty, source) = (field.saved_type(&model.private), binding("s", index));
            quote!(<#ty as ::core::clone::Clone>::clone(#source))
        })
    })
}

/// From `__saved` to a new value.
pub(super) fn revive(model: &Model) -> TokenStream {
    match_saved(model, |variant| {
        let ident = variant.ident.iter();
        let saved = variant.saved.iter().enumerate().map(|(index, field)| {
            let (member, copy) =
                (&field.member, copy(model, field, "revive", &binding("s", index)));
            quote!(#member: #copy,)
        });
        let private = &model.private;
        let left_out = variant
            .left_out
            .iter()
            .map(|Field { member, ty, .. }| quote!( #member: <#ty as #private::Blank>::blank(),));
        quote!(Self #(::#ident)* { #(#saved)* #(#left_out)* })
    })
}

/// From `__saved` into `__value`. A value of another variant is made anew.
pub(super) fn apply(model: &Model) -> TokenStream {
    let private = &model.private;
    match_saved(model, |variant| {
        let pattern = real_pattern(variant, &quote!(ref mut));
        let assignments = variant.saved.iter().enumerate().map(|(index, field)| {
            let (target, source) = (binding("v", index), binding("s", index));
            let ty = field.saved_type(private);
            if field.is_nested {
                quote!(<#ty>::apply(#target, #source);)
            } else {
                quote!(<#ty as ::core::clone::Clone>::clone_from(#target, #source);)
            }
        });
        let otherwise = (model.variants.len() > 1)
            .then(|| quote!(_ => *__value = #private::Part::revive(__saved),));
        quote!(match *__value { #pattern => { #(#assignments)* } #otherwise })
    })
}

/// The initializer of a generic struct's marker.
pub(super) fn marker(model: &Model, variant: &Variant) -> Option<TokenStream> {
    let index = Index::from(variant.saved.len());
    let member = if variant.is_tuple { quote!(#index) } else { quote!(__marker) };
    (model.is_generic() && variant.ident.is_none())
        .then(|| quote!(#member: ::core::marker::PhantomData))
}

fn binding(side: &str, index: usize) -> Ident {
    format_ident!("__{side}{index}")
}

fn copy(model: &Model, field: &Field, nested_function: &str, source: &Ident) -> TokenStream {
    let (ty, function) = (field.saved_type(&model.private), format_ident!("{nested_function}"));
    if field.is_nested {
        quote!(<#ty>::#function(#source))
    } else {
        quote!(<#ty as ::core::clone::Clone>::clone(#source))
    }
}

fn real_pattern(variant: &Variant, mode: &TokenStream) -> TokenStream {
    let (ident, members) = (variant.ident.iter(), variant.saved.iter().map(|field| &field.member));
    let bindings = (0..variant.saved.len()).map(|index| binding("v", index));
    quote!(Self #(::#ident)* { #(#members: #mode #bindings,)* .. })
}

fn new_saved(
    model: &Model,
    variant: &Variant,
    value: impl Fn(&Field, usize) -> TokenStream,
) -> TokenStream {
    let (saved, ident, marker) = (&model.saved, variant.ident.iter(), marker(model, variant));
    let fields = variant.saved_members().enumerate().map(|(index, (field, member))| {
        let value = value(field, index);
        quote!(#member: #value,)
    });
    quote!(#saved #(::#ident)* { #(#fields)* #marker })
}

fn match_saved(model: &Model, body: impl Fn(&Variant) -> TokenStream) -> TokenStream {
    let saved = &model.saved;
    let arms = model.variants.iter().map(|variant| {
        let (ident, members) =
            (variant.ident.iter(), variant.saved_members().map(|(_, member)| member));
        let (bindings, body) =
            ((0..variant.saved.len()).map(|index| binding("s", index)), body(variant));
        quote!(#saved #(::#ident)* { #(#members: ref #bindings,)* .. } => #body,)
    });
    let has_marker = model.is_generic() && matches!(model.input.data, Data::Enum(_));
    let marker = has_marker.then(|| quote!(#saved::__Marker(__never, _) => match __never {},));
    quote!(match *__saved { #(#arms)* #marker })
}
