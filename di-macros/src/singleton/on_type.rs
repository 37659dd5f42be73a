//! `#[singleton]` on a struct or an enum.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::DeriveInput;

use super::mode::Mode;
use super::{LAZY_MEMENTO, is_singleton};
use crate::mistakes::Mistakes;
use crate::{derives, paths, registration};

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

    let is_memento = derives::include(&input.attrs, "Memento")
        || input.attrs.iter().any(|attribute| derives::ends_with(attribute.path(), "memento"));
    if let (Mode::Lazy(word), true) = (mode, is_memento) {
        mistakes.add(word, LAZY_MEMENTO);
    }

    // A derive gets the fields with `#[cfg]` applied, and leaves the marks for other derives to read.
    let di = paths::di_private();
    let is_behavior =
        ["Behavior", "GameObject"].iter().any(|name| derives::include(&input.attrs, name));
    let derive = (!is_behavior).then(|| quote!(#[derive(#di::Singleton)]));
    let registration =
        (mistakes.is_empty() && input.generics.params.is_empty()).then(|| register(input, mode));
    quote!(#derive #input #registration)
}

fn register(input: &DeriveInput, mode: &Mode) -> TokenStream {
    let (di, ident) = (paths::di_private(), &input.ident);
    let entry = if matches!(mode, Mode::Manual(_)) {
        quote!(manual::<#ident>())
    } else {
        let (variant, check) =
            (mode.variant(), mode.check_hooks(&quote!(#di::Probe::<#ident>::new())));
        let recipe = quote_spanned!(ident.span()=> <#ident as #di::BuiltFromDefault>::recipe(#di::Mode::#variant));
        quote!(manager(|| { #check #recipe }))
    };
    registration::submit_to_core(&format!("manager {ident}"), &entry)
}
