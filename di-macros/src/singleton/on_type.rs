//! `#[singleton]` on a struct or an enum.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::punctuated::Punctuated;
use syn::{Attribute, DeriveInput, Path, Token};

use super::is_singleton;
use super::mode::Mode;
use crate::mistakes::Mistakes;
use crate::{paths, registration};

pub(super) fn expand(input: &DeriveInput, mode: &Mode, mistakes: &mut Mistakes) -> TokenStream {
    if let Some(second) = input.attrs.iter().find(|attribute| is_singleton(attribute)) {
        mistakes.add(second, "`#[singleton]` is given twice: remove one");
        return quote!(#input);
    }
    // The derive reports a lifetime.
    if input.generics.type_params().next().is_some()
        || input.generics.const_params().next().is_some()
    {
        let name = &input.ident;
        let message = format!(
            "a manager is one concrete type: derive `Behavior` here, and write `#[singleton] fn make() -> {name}<..>` \
             for each that you need"
        );
        mistakes.add(&input.generics, message);
    }

    // A derive gets the fields with `#[cfg]` applied, and leaves the marks for other derives to read.
    let core = paths::di_core();
    let derive =
        (!input.attrs.iter().any(derives_behavior)).then(|| quote!(#[derive(#core::Behavior)]));
    let registration =
        (mistakes.is_empty() && input.generics.params.is_empty()).then(|| register(input, mode));
    quote!(#derive #input #registration)
}

fn derives_behavior(attribute: &Attribute) -> bool {
    let is_ours = |path: &Path| {
        path.segments
            .last()
            .is_some_and(|last| last.ident == "Behavior" || last.ident == "GameObject")
    };
    attribute.path().is_ident("derive")
        && attribute
            .parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated)
            .is_ok_and(|derives| derives.iter().any(is_ours))
}

fn register(input: &DeriveInput, mode: &Mode) -> TokenStream {
    let (di, ident) = (paths::di_private(), &input.ident);
    let entry = if matches!(mode, Mode::Manual(_)) {
        quote!(manual::<#ident>())
    } else {
        let mode = mode.variant();
        let recipe =
            quote_spanned!(ident.span()=> #di::Recipe::from_default::<#ident>(#di::Mode::#mode));
        quote!(manager(|| #recipe))
    };
    registration::submit_to_core(&format!("manager {ident}"), &entry)
}
