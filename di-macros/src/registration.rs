//! Adds a value to one of the lists that the linker collects.

use proc_macro2::TokenStream;
use quote::quote;

use crate::paths;

/// Submits the constant expression `value` through the `inventory` crate at the path `inventory`.
///
/// `label` must tell this registration from the others of the same macro call, as
/// `"behavior Poison"` does.
pub(crate) fn submit(inventory: &TokenStream, label: &str, value: &TokenStream) -> TokenStream {
    let anchor = anchor(label);
    quote!(#inventory::submit! { #value } #anchor)
}

/// Submits a call of one of the constructors of `di-core`'s `Registration`.
pub(crate) fn submit_to_core(label: &str, call: &TokenStream) -> TokenStream {
    let di = paths::di_private();
    submit(&quote!(#di::inventory), label, &quote!(#di::Registration::#call))
}

/// Keeps the registrations of the surrounding module on wasm.
///
/// Its linker reads a library's object file only if that defines a wanted symbol. An export is
/// always wanted, and shares its object file with the rest of its module.
pub(crate) fn anchor(label: &str) -> TokenStream {
    // Two versions of one crate may be linked together.
    let version = std::env::var("CARGO_PKG_VERSION").unwrap_or_default();
    let suffix = format!(":{version}:{label}");
    quote! {
        #[cfg(target_family = "wasm")]
        const _: () = {
            #[unsafe(export_name = ::core::concat!(
                "di:", ::core::module_path!(), ":", ::core::line!(), ":", ::core::column!(), #suffix
            ))]
            extern "C" fn anchor() {}
        };
    }
}
