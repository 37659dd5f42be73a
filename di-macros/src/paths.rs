//! The names by which the user's crate knows `di-core` and `di-memento`.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use crate::manifest;

/// The absolute path of the `di-core` crate.
pub(crate) fn di_core() -> TokenStream {
    path_of("di-core", "di_core")
}

/// The absolute path of the `di-memento` crate.
#[cfg(feature = "memento")]
pub(crate) fn memento() -> TokenStream {
    path_of("di-memento", "memento")
}

/// The module of `di-core` that generated code calls.
pub(crate) fn di_private() -> TokenStream {
    let core = di_core();
    quote!(#core::__private)
}

fn path_of(package: &str, library: &str) -> TokenStream {
    let name =
        Ident::new(manifest::renaming_of(package).as_deref().unwrap_or(library), Span::call_site());
    quote!(::#name)
}
