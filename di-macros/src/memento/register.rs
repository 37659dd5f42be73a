//! Tells the loader of a memento, or of a type that is gone.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::{Error, Ident, LitStr, Result, Token, Type};

use crate::{paths, registration};

pub(super) fn submit(ty: &TokenStream, was: &[LitStr]) -> TokenStream {
    submit_value(&format!("memento {ty}"), &quote!(registration::<#ty>(&[#(#was),*])))
}

fn submit_value(label: &str, value: &TokenStream) -> TokenStream {
    let memento = paths::memento();
    registration::submit(
        &quote!(#memento::__private::inventory),
        label,
        &quote!(#memento::__private::#value),
    )
}

/// `register!(Pool<Bullet>, was = "Pool<Shot>")`
pub(crate) fn instantiation(input: TokenStream) -> TokenStream {
    let expand = |input: ParseStream| -> Result<TokenStream> {
        let (ty, mut was) = (input.parse::<Type>()?, Vec::new());
        while !input.is_empty() && input.parse::<Token![,]>().map(|_| !input.is_empty())? {
            let start = input.span();
            was.push(earlier_name(input).ok_or_else(|| {
                Error::new(start, "`register!` takes one type, and then only earlier names: `was = \"Pool<Shot>\"`")
            })?);
        }
        let (memento, registration) = (paths::memento(), submit(&ty.to_token_stream(), &was));
        Ok(quote!(#registration #memento::__private::register_behavior!(#ty);))
    };
    expand.parse2(input).unwrap_or_else(Error::into_compile_error)
}

fn earlier_name(input: ParseStream) -> Option<LitStr> {
    input.parse::<Ident>().ok().filter(|word| word == "was")?;
    input.parse::<Token![=]>().and_then(|_| input.parse()).ok()
}

/// `removed_type!("Ghost")`
pub(crate) fn removed_type(input: TokenStream) -> TokenStream {
    match syn::parse2::<LitStr>(input.clone()) {
        Ok(name) => submit_value(&format!("removed {}", name.value()), &quote!(RemovedType(#name))),
        Err(_) => Error::new_spanned(
            input,
            "`removed_type!` takes one saved name in quotes: `removed_type!(\"Ghost\")`",
        )
        .into_compile_error(),
    }
}
