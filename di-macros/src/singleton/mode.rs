//! Reads the option of `#[singleton(..)]`.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{Error, Result, Token};

use crate::paths;

pub(super) enum Mode {
    Eager,
    Lazy(Ident),
    Manual(Ident),
}

impl Parse for Mode {
    fn parse(input: ParseStream) -> Result<Self> {
        const CHOICES: &str =
            "write `#[singleton]`, `#[singleton(lazy)]` or `#[singleton(manual)]`";
        let mode = match input.parse()? {
            None => return Ok(Self::Eager),
            Some(TokenTree::Ident(word)) if word == "lazy" => Self::Lazy(word),
            Some(TokenTree::Ident(word)) if word == "manual" => Self::Manual(word),
            Some(other) => {
                return Err(Error::new(
                    other.span(),
                    format!("unknown option `{other}`: {CHOICES}"),
                ));
            }
        };
        input.parse::<Option<Token![,]>>()?;
        let rest: TokenStream = input.parse()?;
        if rest.is_empty() {
            Ok(mode)
        } else {
            Err(Error::new_spanned(rest, format!("a manager is built in one way: {CHOICES}")))
        }
    }
}

impl Mode {
    /// The variant of the runtime's `Mode`, for a manager that engines build.
    pub fn variant(&self) -> TokenStream {
        if matches!(self, Self::Lazy(_)) { quote!(Lazy) } else { quote!(Eager) }
    }

    /// A statement that fails to compile if a lazy manager has hooks. `probe` is a `Probe` of its type.
    pub fn check_hooks(&self, probe: &TokenStream) -> Option<TokenStream> {
        let Self::Lazy(word) = self else { return None };
        let (di, refuse) = (paths::di_private(), Ident::new("refuse_hooks", word.span()));
        Some(quote!({
            use #di::{WithHooks as _, WithoutHooks as _};
            (&#probe).#refuse();
        }))
    }
}
