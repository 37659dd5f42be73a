//! `#[singleton]` on a function.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Attribute, ReturnType, Type};

use super::function::{Function, Parameter};
use super::is_singleton;
use super::mode::Mode;
use crate::mark::Mark;
use crate::mistakes::Mistakes;
use crate::{paths, registration};

struct Injected<'a> {
    /// An attribute macro sees parameters that `#[cfg]` will remove.
    conditions: Vec<&'a Attribute>,
    label: String,
    ty: &'a Type,
    mark: Mark,
}

pub(super) fn expand(function: &Function, mode: &Mode, mistakes: &mut Mistakes) -> TokenStream {
    if let Mode::Manual(word) = mode {
        mistakes.add(
            word,
            "a manual manager is never built for you: put `#[singleton(manual)]` on its type",
        );
    }
    let output = mistakes.check(check_signature(function));
    let parameters: Vec<_> =
        function.parameters.iter().filter_map(|parameter| read(parameter, mistakes)).collect();
    let registration = output
        .filter(|_| mistakes.is_empty())
        .map(|output| register(function, mode, output, &parameters));
    quote! {
        // A parameter cannot be the reference that this lint asks for.
        #[allow(clippy::needless_pass_by_value)]
        #function
        #registration
    }
}

/// Gives the return type.
fn check_signature(function: &Function) -> syn::Result<&Type> {
    let refuse = |at: &dyn ToTokens, message| Err(syn::Error::new_spanned(at, message));
    const FREE: &str = "a `#[singleton]` function stands outside any `impl`: move it out, and name the type it returns";
    if let Some(second) = function.attributes.iter().find(|attribute| is_singleton(attribute)) {
        return refuse(second, "`#[singleton]` is given twice: remove one");
    }
    if let Some(word) = function.qualifiers.iter().find(|word| is_word(word, "async")) {
        return refuse(
            word,
            "an engine cannot await: remove `async`, or await first and pass the value to `EngineBuilder::with`",
        );
    }
    if let Some(word) = function.qualifiers.iter().find(|word| is_word(word, "unsafe")) {
        return refuse(
            word,
            "every engine calls this function, so it must be safe to call: move `unsafe` into its body",
        );
    }
    if !function.generics.params.is_empty() {
        return refuse(
            &function.generics,
            "a manager is one concrete type: write a function for each that you need",
        );
    }
    let mut patterns = function.parameters.iter().flat_map(|parameter| &parameter.pattern);
    if let Some(receiver) = patterns.find(|word| is_word(word, "self")) {
        return refuse(receiver, FREE);
    }
    let ReturnType::Type(_, output) = &function.output else {
        return refuse(
            &function.ident,
            "a `#[singleton]` function returns its manager: add `-> T` or `-> Result<T, E>`",
        );
    };
    for word in output.to_token_stream() {
        if is_word(&word, "Self") {
            return refuse(&word, FREE);
        }
        if is_word(&word, "impl") {
            return refuse(
                output,
                "a manager is found by its type: name it, and put `#[provides]` on its trait impl",
            );
        }
    }
    Ok(output)
}

fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident == word)
}

fn read<'a>(parameter: &'a Parameter, mistakes: &mut Mistakes) -> Option<Injected<'a>> {
    let mark = mistakes.check(Mark::find(&parameter.attributes))?.unwrap_or_default();
    if let Some(option) = [&mark.parent, &mark.recursive, &mark.nested].into_iter().flatten().next()
    {
        mistakes.add(option, "a parameter comes from the globals, and its only option is `name = \"..\"`: remove this");
    }
    let (_, ty) = parameter.ty.as_ref()?;
    if let Type::ImplTrait(_) = ty {
        mistakes.add(ty, "a trait is injected through a handle: write `Dep<dyn Trait>`");
    }
    let label = match parameter.pattern.last() {
        Some(TokenTree::Ident(name)) => name.unraw().to_string(),
        _ => "_".to_owned(),
    };
    let conditions =
        parameter.attributes.iter().filter(|attribute| attribute.path().is_ident("cfg")).collect();
    Some(Injected { conditions, label, ty, mark })
}

fn register(
    function: &Function,
    mode: &Mode,
    output: &Type,
    parameters: &[Injected],
) -> TokenStream {
    let (di, ident, variant) = (paths::di_private(), &function.ident, mode.variant());
    let label = ident.unraw().to_string();
    let [spec, wires, probe] =
        ["__spec", "__wires", "__output"].map(|name| Ident::new(name, Span::mixed_site()));
    let declarations = parameters.iter().map(|Injected { conditions, label, ty, mark }| {
        let declaration = mark.declare(ty, label, &quote!(Global), &spec);
        quote!(#(#conditions)* #declaration)
    });
    let arguments = parameters.iter().map(|Injected { conditions, ty, mark, .. }| {
        let functions = mark.functions(ty);
        quote!(#(#conditions)* #functions::take(#wires))
    });
    let rest = quote! {
        #label,
        #di::Mode::#variant,
        &#probe,
        (&#probe.probe()).hooks(),
        |#spec| { #(#declarations)* },
        |#wires| #ident(#(#arguments),*),
    };
    let recipe = quote_spanned!(ident.span()=> #di::Recipe::from_fn(#rest));
    let unwrap = Ident::new("output", Span::call_site().located_at(output.span()));
    let check = mode.check_hooks(&quote!(#probe.probe()));
    let entry = quote! {
        manager(|| {
            use #di::{Fallible as _, Infallible as _, WithHooks as _, WithoutHooks as _};
            let #probe = (&#di::Probe::<#output>::new()).#unwrap();
            #check
            #recipe
        })
    };
    registration::submit_to_core(&format!("manager {label}"), &entry)
}
