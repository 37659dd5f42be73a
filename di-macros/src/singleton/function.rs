//! A function whose signature is parsed and whose body is not.
//!
//! This spares users the build time of `syn`'s full grammar, and an editor the errors of a half-written body.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::token::Paren;
use syn::{Attribute, Generics, Result, ReturnType, Token, Type, Visibility, parenthesized};

use crate::mark::is_mark;

pub(super) struct Function {
    pub attributes: Vec<Attribute>,
    visibility: Visibility,
    /// `const`, `async` and the like.
    pub qualifiers: Vec<TokenTree>,
    fn_token: Token![fn],
    pub ident: Ident,
    pub generics: Generics,
    parentheses: Paren,
    pub parameters: Punctuated<Parameter, Token![,]>,
    pub output: ReturnType,
    body: TokenStream,
}

pub(super) struct Parameter {
    pub attributes: Vec<Attribute>,
    pub pattern: Vec<TokenTree>,
    /// `None` for `self`.
    pub ty: Option<(Token![:], Type)>,
}

impl Parse for Function {
    fn parse(input: ParseStream) -> Result<Self> {
        let attributes = input.call(Attribute::parse_outer)?;
        let visibility = input.parse()?;
        let mut qualifiers = Vec::new();
        while !input.peek(Token![fn]) {
            qualifiers.push(input.parse()?);
        }
        let list;
        Ok(Self {
            attributes,
            visibility,
            qualifiers,
            fn_token: input.parse()?,
            ident: input.parse()?,
            generics: input.parse()?,
            parentheses: parenthesized!(list in input),
            parameters: Punctuated::parse_terminated(&list)?,
            output: input.parse()?,
            body: input.parse()?,
        })
    }
}

impl Parse for Parameter {
    fn parse(input: ParseStream) -> Result<Self> {
        let attributes = input.call(Attribute::parse_outer)?;
        let mut pattern = Vec::new();
        while !(input.is_empty() || input.peek(Token![:]) || input.peek(Token![,])) {
            pattern.push(input.parse()?);
        }
        let ty = if input.peek(Token![:]) { Some((input.parse()?, input.parse()?)) } else { None };
        Ok(Self { attributes, pattern, ty })
    }
}

impl ToTokens for Function {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self {
            attributes,
            visibility,
            qualifiers,
            fn_token,
            ident,
            generics,
            output,
            body,
            ..
        } = self;
        tokens
            .extend(quote!(#(#attributes)* #visibility #(#qualifiers)* #fn_token #ident #generics));
        self.parentheses.surround(tokens, |list| self.parameters.to_tokens(list));
        tokens.extend(quote!(#output #body));
    }
}

/// Without its mark, which the compiler would not know.
impl ToTokens for Parameter {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let attributes = self.attributes.iter().filter(|attribute| !is_mark(attribute));
        let (pattern, ty) = (&self.pattern, self.ty.as_ref().map(|(colon, ty)| quote!(#colon #ty)));
        tokens.extend(quote!(#(#attributes)* #(#pattern)* #ty));
    }
}
