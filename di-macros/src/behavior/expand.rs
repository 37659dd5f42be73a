//! The code that a behavior expands to.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{DeriveInput, parse_quote};

use super::model::{Behavior, Kind, MarkedField};
use crate::{paths, registration};

pub(super) fn behavior(behavior: &Behavior) -> TokenStream {
    let di = paths::di_private();
    let ident = &behavior.input.ident;
    let is_generic = !behavior.input.generics.params.is_empty();
    let (spec, source) =
        (Ident::new("__spec", Span::mixed_site()), Ident::new("__source", Span::mixed_site()));

    let mut generics = behavior.input.generics.clone();
    let hooks = if is_generic {
        let bounds = &mut generics.make_where_clause().predicates;
        bounds.push(parse_quote!(Self: 'static));
        // A probe would answer for every instantiation at once, and so miss a bounded impl.
        if behavior.input.generics.lifetimes().next().is_none() {
            let core = paths::di_core();
            bounds.push(parse_quote!(Self: #core::Lifecycle));
        }
        for MarkedField { ty, .. } in
            behavior.fields.iter().filter(|field| field.mark.nested.is_some())
        {
            bounds.push(parse_quote!(#ty: #di::Behavior));
        }
        behavior
            .input
            .generics
            .lifetimes()
            .next()
            .is_none()
            .then(|| quote!(#spec.hooks(#di::Hooks::of::<Self>());))
    } else {
        Some(quote! {
            use #di::{WithHooks as _, WithoutHooks as _};
            #spec.hooks((&#di::Probe::<Self>::new()).hooks());
        })
    };
    let (impl_generics, type_generics, where_clause) = generics.split_for_impl();

    let order = behavior.order.iter();
    let start = (behavior.kind == Kind::GameObject).then(|| quote!(#spec.start_at_parent();));
    let declarations = behavior.fields.iter().map(|field| declare(field, &di, &spec));
    let fills = behavior.fields.iter().map(|field| fill(field, &di, &source));

    let name = ident.unraw().to_string();
    let entry = if is_generic {
        quote!(generic(::core::module_path!(), #name))
    } else {
        quote!(behavior::<#ident>())
    };
    let registration = registration::submit_to_core(&format!("behavior {name}"), &entry);
    quote! {
        #[automatically_derived]
        impl #impl_generics #di::Behavior for #ident #type_generics #where_clause {
            fn describe(#spec: &mut #di::Spec) {
                #(#spec.order(#order);)*
                #start
                #(#declarations)*
                #hooks
            }

            #[inline]
            fn fill(&mut self, #source: &mut impl #di::Source) {
                #(#fills)*
            }
        }
        #registration
    }
}

/// Spanned at the field, whose line errors report at run time.
fn declare(field: &MarkedField, di: &TokenStream, spec: &Ident) -> TokenStream {
    let (ty, label) = (field.ty, field.label());
    if field.mark.nested.is_some() {
        return quote!(#spec.nested::<#ty>(#label););
    }
    let (scope, name) = (field.mark.scope(), field.mark.name());
    quote_spanned!(ty.span()=> #spec.field::<#ty>(#label, #di::Scope::#scope, #name);)
}

fn fill(field: &MarkedField, di: &TokenStream, source: &Ident) -> TokenStream {
    let member = &field.member;
    if field.mark.nested.is_some() {
        return quote!(#di::Behavior::fill(&mut self.#member, #source););
    }
    let name = field.mark.name();
    quote!(#di::Source::fill(#source, &mut self.#member, #name);)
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
