//! Looks into and rewrites the user's tokens.

use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{DeriveInput, Generics};

pub(super) fn mentions(tokens: &TokenStream, is_wanted: &dyn Fn(&Ident) -> bool) -> bool {
    tokens.clone().into_iter().any(|token| match token {
        TokenTree::Ident(word) => is_wanted(&word),
        TokenTree::Group(group) => mentions(&group.stream(), is_wanted),
        _ => false,
    })
}

pub(super) fn is_parameter(word: &Ident, generics: &Generics) -> bool {
    generics.type_params().any(|parameter| parameter.ident == *word)
        || generics.const_params().any(|parameter| parameter.ident == *word)
}

/// A type made only of these can be saved, so the compiler is spared the check.
pub(super) fn is_primitive(word: &Ident) -> bool {
    const WORDS: &str =
        "bool char f32 f64 i8 i16 i32 i64 isize u8 u16 u32 u64 usize String Option Vec";
    WORDS.split(' ').any(|primitive| word == primitive)
}

pub(super) fn spell_out_self(tokens: TokenStream, input: &DeriveInput) -> TokenStream {
    let replace = |token| match token {
        TokenTree::Ident(word) if word == "Self" => {
            let (ident, arguments) = (&input.ident, input.generics.split_for_impl().1);
            quote!(#ident #arguments)
        }
        TokenTree::Group(group) => {
            let mut replaced = Group::new(group.delimiter(), spell_out_self(group.stream(), input));
            replaced.set_span(group.span());
            replaced.into_token_stream()
        }
        other => other.into(),
    };
    tokens.into_iter().map(replace).collect()
}

/// The same tokens, as if they stood at `span`.
pub(super) fn moved(tokens: &impl ToTokens, span: Span) -> TokenStream {
    let move_token = |mut token: TokenTree| {
        token.set_span(span);
        token
    };
    tokens.to_token_stream().into_iter().map(move_token).collect()
}
