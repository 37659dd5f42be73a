//! `#[provides]`.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{
    Attribute, Error, Generics, Path, PathArguments, Result, Token, Type, WhereClause, braced,
    parse_quote,
};

use crate::{paths, registration};

pub(crate) fn attribute(options: TokenStream, item: TokenStream) -> TokenStream {
    let provision = if options.is_empty() {
        syn::parse2(item.clone())
    } else {
        Err(Error::new_spanned(
            options,
            "`#[provides]` takes no options: write it alone above each `impl Trait for Type`",
        ))
    };
    let registration = provision.map_or_else(Error::into_compile_error, register);
    quote!(#item #registration)
}

struct Provision {
    provider: Type,
    /// With its associated types, as `dyn` needs them.
    provided: Path,
}

impl Parse for Provision {
    fn parse(input: ParseStream) -> Result<Self> {
        let misplaced = || {
            Error::new(
                Span::call_site(),
                "`#[provides]` goes on a trait impl: `impl Trait for Type`",
            )
        };
        input.call(Attribute::parse_outer)?;
        input.parse::<Option<Token![unsafe]>>()?;
        input.parse::<Token![impl]>().map_err(|_| misplaced())?;
        let generics: Generics = input.parse()?;
        if !generics.params.is_empty() {
            let message = "a provider is one concrete type: write an impl for each, as in `impl Trait for Pool<u8>`";
            return Err(Error::new_spanned(generics, message));
        }
        let mut provided = input.parse().map_err(|_| misplaced())?;
        input.parse::<Token![for]>().map_err(|_| misplaced())?;
        let provider = input.parse()?;
        input.parse::<Option<WhereClause>>()?;
        let body;
        braced!(body in input);
        bind_associated_types(&mut provided, &body)?;
        Ok(Self { provider, provided })
    }
}

/// Only a `type` item has that keyword outside any brackets, so the rest needs no parsing.
fn bind_associated_types(provided: &mut Path, body: ParseStream) -> Result<()> {
    let Some(last) = provided.segments.last_mut() else { return Ok(()) };
    while !body.is_empty() {
        if !(body.peek(Token![type]) && body.peek3(Token![=])) {
            body.parse::<TokenTree>()?;
            continue;
        }
        let (_, name, _, ty): (Token![type], Ident, Token![=], Type) =
            (body.parse()?, body.parse()?, body.parse()?, body.parse()?);
        match &mut last.arguments {
            PathArguments::AngleBracketed(arguments) => {
                arguments.args.push(parse_quote!(#name = #ty))
            }
            none => *none = PathArguments::AngleBracketed(parse_quote!(<#name = #ty>)),
        }
    }
    Ok(())
}

fn register(Provision { provider, provided }: Provision) -> TokenStream {
    let di = paths::di_private();
    let entry =
        quote!(provides(|| #di::Provision::new::<#provider, dyn #provided>(|__slot| __slot)));
    registration::submit_to_core(&quote!(#provided for #provider).to_string(), &entry)
}
