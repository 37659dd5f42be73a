//! Reads `#[inject(..)]` and `#[inject_global(..)]`.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::meta::ParseNestedMeta;
use syn::spanned::Spanned;
use syn::{Attribute, Error, Expr, ExprLit, Lit, LitStr, Meta, Path, Result, Token, Type};

use crate::paths;

/// The mark on one field or parameter. Options keep their tokens, for errors to point at.
#[derive(Default)]
pub(crate) struct Mark {
    global: bool,
    pub parent: Option<Path>,
    pub recursive: Option<Path>,
    pub nested: Option<Path>,
    name: Option<Expr>,
}

pub(crate) fn is_mark(attribute: &Attribute) -> bool {
    attribute.path().is_ident("inject") || attribute.path().is_ident("inject_global")
}

impl Mark {
    /// The one mark among `attributes`, if there is any.
    pub fn find(attributes: &[Attribute]) -> Result<Option<Self>> {
        let mut marks = attributes.iter().filter(|attribute| is_mark(attribute));
        let first = marks.next();
        if let Some(second) = marks.next() {
            let message = "a field takes one mark: remove this one, or join options as in `#[inject(parent, recursive)]`";
            return Err(Error::new_spanned(second, message));
        }
        first.map(Self::read).transpose()
    }

    fn read(attribute: &Attribute) -> Result<Self> {
        let mut mark =
            Self { global: attribute.path().is_ident("inject_global"), ..Self::default() };
        match &attribute.meta {
            Meta::Path(_) => {}
            Meta::List(list) if list.parse_args::<LitStr>().is_ok() => {
                let message = format!("a name needs its key: write `name = {}`", list.tokens);
                return Err(Error::new_spanned(&list.tokens, message));
            }
            Meta::List(_) => attribute.parse_nested_meta(|option| mark.read_option(&option))?,
            Meta::NameValue(pair) => {
                let mark = pair.path.to_token_stream();
                let message =
                    format!("options go in parentheses: write `#[{mark}(name = \"..\")]`");
                return Err(Error::new_spanned(pair, message));
            }
        }
        match &mark.nested {
            Some(nested)
                if mark.parent.is_some() || mark.recursive.is_some() || mark.name.is_some() =>
            {
                let message = "a nested part is not looked up: write `#[inject(nested)]` alone, and mark the part's own fields";
                Err(Error::new_spanned(nested, message))
            }
            _ => Ok(mark),
        }
    }

    fn read_option(&mut self, option: &ParseNestedMeta) -> Result<()> {
        let word = option.path.to_token_stream().to_string();
        let refuse = |message: &str| Err(Error::new_spanned(&option.path, message));
        let repeated = format!("`{word}` is given twice: remove one");
        let flag = match word.as_str() {
            "name" if self.name.is_some() => return refuse(&repeated),
            "name" => return read_name(option).map(|name| self.name = Some(name)),
            "parent" | "recursive" | "nested" if self.global => {
                return refuse(&format!(
                    "`#[inject_global]` looks only in the globals: write `#[inject({word})]`"
                ));
            }
            "parent" => &mut self.parent,
            "recursive" => &mut self.recursive,
            "nested" => &mut self.nested,
            "global" => {
                return refuse("the globals have a mark of their own: write `#[inject_global]`");
            }
            "optional" => {
                return refuse(
                    "the type says what is optional: remove this, and write `Option<Dep<T>>`",
                );
            }
            _ if self.global => {
                return refuse(&format!(
                    "unknown option `{word}`: the only one is `name = \"..\"`"
                ));
            }
            _ => {
                return refuse(&format!(
                    "unknown option `{word}`: write `recursive`, `parent`, `name = \"..\"` or `nested`"
                ));
            }
        };
        if !option.input.is_empty() && !option.input.peek(Token![,]) {
            return refuse(&format!(
                "`{word}` takes no value: write it alone, with a comma before the next option"
            ));
        }
        if flag.replace(option.path.clone()).is_some() { refuse(&repeated) } else { Ok(()) }
    }

    /// The path of the functions that handle a field of this type.
    pub fn functions(&self, ty: &Type) -> TokenStream {
        let di = paths::di_private();
        let shape = if self.nested.is_some() { quote!(Nested) } else { quote!(Injected) };
        quote_spanned!(ty.span()=> <#ty as #di::#shape>)
    }

    /// The statement that tells `spec` of the field. Errors at run time give the line of its span.
    pub fn declare(
        &self,
        ty: &Type,
        label: &str,
        scope: &TokenStream,
        spec: &Ident,
    ) -> TokenStream {
        let (di, functions, name) = (paths::di_private(), self.functions(ty), self.name());
        let search = self.nested.is_none().then(|| quote!(#di::Scope::#scope, #name));
        quote_spanned!(ty.span()=> #functions::declare(#spec, #label, #search);)
    }

    /// The variant of `Scope`.
    pub fn scope(&self) -> TokenStream {
        match (&self.parent, &self.recursive) {
            _ if self.global => quote!(Global),
            (None, None) => quote!(Own),
            (None, Some(_)) => quote!(Recursive),
            (Some(_), None) => quote!(Parent),
            (Some(_), Some(_)) => quote!(ParentRecursive),
        }
    }

    /// An `Option<&'static str>`.
    pub fn name(&self) -> TokenStream {
        match &self.name {
            Some(name) => quote!(::core::option::Option::Some(#name)),
            None => quote!(::core::option::Option::None),
        }
    }
}

fn read_name(option: &ParseNestedMeta) -> Result<Expr> {
    const RULE: &str = "a name is a string or a constant: write `name = \"music\"`";
    if !option.input.peek(Token![=]) {
        return Err(Error::new_spanned(&option.path, RULE));
    }
    let name: Expr = option.value()?.parse()?;
    let is_mistake = match &name {
        Expr::Lit(ExprLit { lit, .. }) => !matches!(lit, Lit::Str(_)),
        // A lowercase word is a name that lacks its quotes.
        Expr::Path(path) => {
            path.path.get_ident().is_some_and(|word| word.to_string().contains(char::is_lowercase))
        }
        _ => false,
    };
    if is_mistake { Err(Error::new_spanned(name, RULE)) } else { Ok(name) }
}
