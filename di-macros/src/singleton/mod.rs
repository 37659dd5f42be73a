//! `#[singleton]`.

mod function;
mod mode;
mod on_function;
mod on_type;

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::{Attribute, Error};

use self::mode::Mode;
use crate::derives;
use crate::mistakes::Mistakes;

const LAZY_MEMENTO: &str =
    "a lazy manager is never saved, so it cannot be a `Memento`: remove `lazy`";

pub(crate) fn attribute(options: TokenStream, item: TokenStream) -> TokenStream {
    let mut mistakes = Mistakes::default();
    let mode = mistakes.check(syn::parse2(options)).unwrap_or(Mode::Eager);
    let expansion = if let Ok(input) = syn::parse2(item.clone()) {
        on_type::expand(&input, &mode, &mut mistakes)
    } else if let Ok(function) = syn::parse2(item.clone()) {
        on_function::expand(&function, &mode, &mut mistakes)
    } else {
        let message =
            "`#[singleton]` goes on a struct, an enum, or a function that returns the manager";
        let error = Error::new(Span::call_site(), message).into_compile_error();
        quote!(#error #item)
    };
    quote!(#mistakes #expansion)
}

pub(crate) fn is_singleton(attribute: &Attribute) -> bool {
    derives::ends_with(attribute.path(), "singleton")
}

/// For `#[derive(Memento)]`, which a `#[singleton(lazy)]` below it cannot see.
#[cfg(feature = "memento")]
pub(crate) fn refuse_lazy(attributes: &[Attribute], mistakes: &mut Mistakes) {
    for attribute in attributes.iter().filter(|attribute| is_singleton(attribute)) {
        if let Ok(Mode::Lazy(word)) = attribute.parse_args() {
            mistakes.add(word, LAZY_MEMENTO);
        }
    }
}
