//! The code that the derive emits.

use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{DeriveInput, Type};

use super::model::Model;
use super::type_tokens::moved;
use super::{bounds, copying, register, saved_form};
use crate::paths;

pub(super) fn implementation(model: &Model) -> TokenStream {
    let Model { input, saved, private, .. } = model;
    let (ident, memento, generics) = (&input.ident, paths::memento(), bounds::generics(model));
    let (parameters, arguments, where_clause) = generics.split_for_impl();

    let (declaration, conversions) =
        (saved_form::declaration(model, &generics), saved_form::conversions(model, &generics));
    let (capture, apply, revive) =
        (copying::capture(model), copying::apply(model), copying::revive(model));
    let (clone, (write, read)) = (copying::clone(model), saved_form::write_and_read(model));
    let (aliases, schema, migration) =
        (saved_form::aliases(model), schema(model), migration(model));
    let registration = (!model.is_generic()).then(|| register::submit(&quote!(#ident), &[]));
    quote! {
        const _: () = {
            #aliases
            #declaration
            #conversions

            #[automatically_derived]
            impl #parameters ::core::clone::Clone for #saved #arguments #where_clause {
                #[inline]
                fn clone(&self) -> Self { let __saved = self; #clone }
            }

            #[automatically_derived]
            impl #parameters #private::Part for #ident #arguments #where_clause {
                type Saved = #saved #arguments;
                const SCHEMA: &'static #private::Schema = &#schema;
                #[inline]
                fn capture(__value: &Self) -> Self::Saved { #capture }
                #[inline]
                fn apply(__value: &mut Self, __saved: &Self::Saved) { #apply }
                #[inline]
                fn revive(__saved: &Self::Saved) -> Self { #revive }
                #[inline]
                fn write_fields(__saved: &Self::Saved, __out: &mut #private::Writer) -> #private::Result<()> { #write }
                #[inline]
                fn read_fields(__input: &mut #private::Reader<'_>) -> #private::Result<Self::Saved> { #read }
                #migration
            }

            #[automatically_derived]
            impl #parameters #memento::Memento for #ident #arguments #where_clause {}

            #registration
        };
    }
}

fn schema(model: &Model) -> TokenStream {
    let Model { input, options, private, .. } = model;
    let name =
        options.name.as_ref().map_or_else(|| input.ident.unraw().to_string(), syn::LitStr::value);
    let (was, removed) = (&options.was, &options.removed);
    let (version, separate) = (options.version.unwrap_or(1), options.separate.is_some());
    let previous = match &options.migrate {
        Some(old) => at(old, quote!(#private::previous::<#old>(#version))),
        None => quote!(::core::option::Option::None),
    };
    quote! {
        #private::Schema {
            name: #name, was: &[#(#was),*], version: #version, previous: #previous,
            removed: &[#(#removed),*], separate: #separate,
        }
    }
}

fn migration(model: &Model) -> Option<TokenStream> {
    let (private, old) = (&model.private, model.options.migrate.as_ref()?);
    let migrate = at(old, quote!(#private::migrate::<#old, Self>(__version, __input)));
    Some(quote! {
        fn read_older(__version: u32, __input: &mut #private::Reader<'_>) -> #private::Result<Self::Saved> {
            #migrate
        }
    })
}

/// Makes an error in `code` point at the user's type.
fn at(ty: &Type, code: TokenStream) -> TokenStream {
    moved(&code, ty.span())
}

/// Follows a mistake, so that code that uses the type adds no errors of its own. It never runs.
pub(super) fn stand_in(input: &DeriveInput) -> TokenStream {
    let (ident, memento) = (&input.ident, paths::memento());
    let (parameters, arguments, where_clause) = input.generics.split_for_impl();
    let bounds = where_clause.iter().flat_map(|clause| &clause.predicates);
    let (where_clause, private) =
        (quote!(where Self: 'static, #(#bounds),*), quote!(#memento::__private));
    quote! {
        impl #parameters #private::Part for #ident #arguments #where_clause {
            type Saved = ();
            const SCHEMA: &'static #private::Schema = ::core::unreachable!();
            fn capture(_: &Self) {}
            fn apply(_: &mut Self, _: &()) {}
            fn revive(_: &()) -> Self { ::core::unreachable!() }
            fn write_fields(_: &(), _: &mut #private::Writer) -> #private::Result<()> { ::core::unreachable!() }
            fn read_fields(_: &mut #private::Reader<'_>) -> #private::Result<()> { ::core::unreachable!() }
        }
        impl #parameters #memento::Memento for #ident #arguments #where_clause {}
    }
}
