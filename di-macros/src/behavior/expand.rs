//! The code that a behavior expands to.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use syn::ext::IdentExt;
use syn::{DeriveInput, Generics, parse_quote};

use super::model::{Behavior, Kind, MarkedField};
use crate::{paths, registration};

pub(super) fn behavior(behavior: &Behavior) -> TokenStream {
    let (di, ident) = (paths::di_private(), &behavior.input.ident);
    let [spec, source] = ["__spec", "__source"].map(|name| Ident::new(name, Span::mixed_site()));
    let generics = bounded_generics(behavior);
    let (impl_generics, type_generics, where_clause) = generics.split_for_impl();

    let order = behavior.order.iter();
    let start = match behavior.kind {
        Kind::Behavior => quote!(),
        Kind::GameObject => quote!(#spec.start_at_parent();),
        Kind::Singleton => quote!(use #di::StartsAtOwnObject as _; Self::__choose_start(#spec);),
    };
    let (declarations, fills): (Vec<_>, Vec<_>) =
        behavior.fields.iter().map(|field| declare_and_fill(field, &spec, &source)).unzip();

    let name = ident.unraw().to_string();
    let (hooks, entry) = if generics.params.is_empty() {
        let probe = quote!({
            use #di::{WithHooks as _, WithoutHooks as _};
            (&#di::Probe::<Self>::new()).hooks()
        });
        (probe, quote!(behavior::<#ident>()))
    } else {
        (quote!(#di::Hooks::of::<Self>()), quote!(generic(::core::module_path!(), #name)))
    };
    let registration = registration::submit_to_core(&format!("behavior {name}"), &entry);
    quote! {
        #[automatically_derived]
        impl #impl_generics #di::Behavior for #ident #type_generics #where_clause {
            fn describe(#spec: &mut #di::Spec) {
                #(#spec.order(#order);)*
                #start
                #(#declarations)*
                #spec.hooks(#hooks);
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn fill(&mut self, #source: &mut impl #di::Source) {
                #(#fills)*
            }
        }
        #registration
    }
}

fn bounded_generics(behavior: &Behavior) -> Generics {
    let mut generics = behavior.input.generics.clone();
    if !generics.params.is_empty() {
        let (core, di) = (paths::di_core(), paths::di_private());
        let bounds = &mut generics.make_where_clause().predicates;
        // A probe would answer for every instantiation at once, and so miss a bounded impl.
        bounds.push(parse_quote!(Self: #core::Lifecycle));
        for MarkedField { ty, .. } in
            behavior.fields.iter().filter(|field| field.mark.nested.is_some())
        {
            bounds.push(parse_quote!(#ty: #di::Nested));
        }
    }
    generics
}

fn declare_and_fill(
    field: &MarkedField,
    spec: &Ident,
    source: &Ident,
) -> (TokenStream, TokenStream) {
    let MarkedField { member, ty, mark } = field;
    let (functions, label) = (mark.functions(ty), field.label());
    let name = mark.nested.is_none().then(|| mark.name());
    (
        mark.declare(ty, &label, &mark.scope(), spec),
        quote!(#functions::fill(&mut self.#member, #source, #name);),
    )
}

/// Hides `StartsAtOwnObject`, for the derive that `#[singleton]` adds.
pub(super) fn start_of_singleton(input: &DeriveInput) -> TokenStream {
    let (di, ident) = (paths::di_private(), &input.ident);
    let (impl_generics, type_generics, where_clause) = input.generics.split_for_impl();
    quote! {
        impl #impl_generics #ident #type_generics #where_clause {
            fn __choose_start(__spec: &mut #di::Spec) {
                __spec.start_at_parent();
            }
        }
    }
}

pub(super) fn into_game_object(input: &DeriveInput) -> TokenStream {
    let di = paths::di_private();
    let (ident, name) = (&input.ident, input.ident.unraw().to_string());
    let (_, type_generics, _) = input.generics.split_for_impl();
    let mut generics = input.generics.clone();
    if !generics.params.is_empty() {
        generics
            .make_where_clause()
            .predicates
            .push(parse_quote!(#ident #type_generics: #di::Behavior));
    }
    let (impl_generics, _, where_clause) = generics.split_for_impl();
    quote! {
        #[automatically_derived]
        impl #impl_generics ::core::convert::From<#ident #type_generics> for #di::GameObject #where_clause {
            fn from(__behavior: #ident #type_generics) -> Self {
                Self::new(#name).with(__behavior)
            }
        }
    }
}
