//! The `#[serde(..)]` attributes that pass through to the saved form.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Attribute, LitStr, Meta};

/// The options of all such attributes on one item. Serde's derive reports the mistakes in them.
pub(super) struct SerdeOptions(Vec<Vec<TokenTree>>);

impl SerdeOptions {
    pub fn read(attributes: &[Attribute]) -> Self {
        let lists = attributes.iter().filter_map(|attribute| match &attribute.meta {
            Meta::List(list) if list.path.is_ident("serde") => {
                Some(Vec::from_iter(list.tokens.clone()))
            }
            _ => None,
        });
        let is_comma =
            |token: &TokenTree| matches!(token, TokenTree::Punct(mark) if mark.as_char() == ',');
        let options =
            lists.flat_map(|tokens| tokens.split(is_comma).map(<[_]>::to_vec).collect::<Vec<_>>());
        Self(options.filter(|option| !option.is_empty()).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The first option that is one of these.
    pub fn find(&self, words: &[&str]) -> Option<&Ident> {
        self.0.iter().find_map(|option| {
            word_of(option).filter(|word| words.iter().any(|wanted| word == wanted))
        })
    }

    /// The string after `word =`.
    pub fn value(&self, word: &str) -> Option<LitStr> {
        let option =
            self.0.iter().find(|option| word_of(option).is_some_and(|found| found == word))?;
        syn::parse2(option.get(2)?.to_token_stream()).ok()
    }

    /// Keeps an option, and drops its value.
    pub fn strip_value(&mut self, word: &str) {
        let options =
            self.0.iter_mut().filter(|option| word_of(option).is_some_and(|found| found == word));
        options.for_each(|option| option.truncate(1));
    }
}

fn word_of(option: &[TokenTree]) -> Option<&Ident> {
    if let Some(TokenTree::Ident(word)) = option.first() { Some(word) } else { None }
}

impl ToTokens for SerdeOptions {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(self.0.iter().map(|option| quote!(#[serde(#(#option)*)])));
    }
}
