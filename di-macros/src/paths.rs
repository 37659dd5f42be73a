//! The names by which the user's crate knows `di-core` and `di-memento`.

use proc_macro2::TokenStream;
use quote::quote;

/// The absolute path of the `di-core` crate.
pub(crate) fn di_core() -> TokenStream {
    quote!(::di_core)
}

/// The absolute path of the `di-memento` crate.
pub(crate) fn memento() -> TokenStream {
    quote!(::memento)
}

/// The module of `di-core` that generated code calls.
pub(crate) fn di_private() -> TokenStream {
    let core = di_core();
    quote!(#core::__private)
}
