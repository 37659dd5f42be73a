//! `#[provides]`.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{
    Attribute, Error, GenericArgument, Generics, Path, PathArguments, Result, Token, Type, braced,
    parse_quote,
};

use crate::{paths, registration};

pub(crate) fn attribute(options: TokenStream, item: TokenStream) -> TokenStream {
    let provision = syn::parse2::<Provision>(item.clone());
    // Emitted even after a mistake, which would otherwise give a second error.
    let marker = provision.as_ref().ok().and_then(marker);
    let registration = if options.is_empty() {
        provision.and_then(register)
    } else {
        Err(Error::new_spanned(
            options,
            "`#[provides]` takes no options: write it alone above each `impl Trait for Type`",
        ))
    };
    let registration = registration.unwrap_or_else(Error::into_compile_error);
    quote!(#item #marker #registration)
}

struct Provision {
    generics: Generics,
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
        let mut generics: Generics = input.parse()?;
        let mut provided = input.parse().map_err(|_| misplaced())?;
        input.parse::<Token![for]>().map_err(|_| misplaced())?;
        let provider = input.parse()?;
        generics.where_clause = input.parse()?;
        let body;
        braced!(body in input);
        bind_associated_types(&mut provided, &body)?;
        Ok(Self { generics, provider, provided })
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

/// Lets `Listener` see that its impl is marked. It may be imported under any name, so every trait
/// of its shape gets one.
fn marker(Provision { generics, provider, provided }: &Provision) -> Option<TokenStream> {
    let last = provided.segments.last()?;
    let PathArguments::AngleBracketed(arguments) = &last.arguments else { return None };
    let [GenericArgument::Type(argument)] = Vec::from_iter(&arguments.args)[..] else {
        return None;
    };
    if last.ident != "Listener" && is_constant(argument) {
        return None;
    }
    let (di, bounds) = (paths::di_private(), &generics.where_clause);
    Some(quote!(impl #generics #di::Provides<dyn #provided, #argument> for #provider #bounds {}))
}

/// The name of a constant parses as a type, so only its case can tell.
fn is_constant(argument: &Type) -> bool {
    let Type::Path(argument) = argument else { return false };
    let name = argument.path.segments.last().map(|last| last.ident.to_string());
    name.is_some_and(|name| !name.contains(char::is_lowercase))
}

fn register(Provision { generics, provider, provided }: Provision) -> Result<TokenStream> {
    if !generics.params.is_empty() {
        let message = "a provider is one concrete type: write an impl for each, as in `impl Trait for Pool<u8>`";
        return Err(Error::new_spanned(generics, message));
    }
    let di = paths::di_private();
    let entry =
        quote!(provides(|| #di::Provision::new::<#provider, dyn #provided>(|__slot| __slot)));
    Ok(registration::submit_to_core(&quote!(#provided for #provider).to_string(), &entry))
}
