//! The type that holds a memento's saved fields, and how it is written and read.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::ext::IdentExt;
use syn::{Data, Generics, LitStr};

use super::model::{Field, Model, Variant};
use super::type_tokens::moved;

/// The declaration. A generic one has a marker, since only skipped fields may use a parameter.
pub(super) fn declaration(model: &Model, generics: &Generics) -> TokenStream {
    let Model { input, saved, .. } = model;
    // With the user's own `pub`, the user's lints on public types would apply to this one.
    let (vis, where_clause) = (moved(&input.vis, Span::call_site()), &generics.where_clause);
    let uses_serde = model.plain_struct().is_none();
    let attributes = uses_serde.then(|| serde_derive(model));
    let skip = uses_serde.then(|| quote!(#[serde(skip)]));
    let parameters = generics.type_params().map(|parameter| &parameter.ident);
    let marker =
        model.is_generic().then(|| quote!(::core::marker::PhantomData<(#(fn(&#parameters),)*)>));
    let marker = marker.iter();

    if matches!(input.data, Data::Enum(_)) {
        let variants = model.variants.iter().map(|variant| {
            let (Variant { ident, serde, .. }, fields) = (variant, fields(model, variant));
            match () {
                () if variant.saved.is_empty() => quote!(#serde #ident),
                () if variant.is_tuple => quote!(#serde #ident(#fields)),
                () => quote!(#serde #ident { #fields }),
            }
        });
        // Serde wants its `other` and `untagged` variants last.
        return quote! {
            #attributes #vis enum #saved #generics #where_clause {
                #(#skip __Marker(::core::convert::Infallible, #marker),)* #(#variants,)*
            }
        };
    }
    let fields = fields(model, &model.variants[0]);
    if model.variants[0].is_tuple {
        quote!(#attributes #vis struct #saved #generics(#fields #(#skip #marker)*) #where_clause;)
    } else {
        quote!(#attributes #vis struct #saved #generics #where_clause { #fields #(#skip __marker: #marker)* })
    }
}

fn fields(model: &Model, variant: &Variant) -> TokenStream {
    let declare = |field: &Field| {
        let (Field { member, serde, .. }, ty) = (field, field.saved_type(&model.private));
        if variant.is_tuple { quote!(#serde #ty,) } else { quote!(#serde #member: #ty,) }
    };
    variant.saved.iter().map(declare).collect()
}

/// The aliases that check the fields' types.
pub(super) fn aliases(model: &Model) -> TokenStream {
    let private = &model.private;
    let declare = |field: &Field| {
        let (alias, ty, (_, check)) = (field.alias.as_ref()?, &field.ty, field.requirement());
        Some(quote!(type #alias = #private::Checked<#ty, { #private::#check::<#ty>() }>;))
    };
    model.variants.iter().flat_map(|variant| &variant.saved).filter_map(declare).collect()
}

fn serde_derive(model: &Model) -> TokenStream {
    let Model { private, serde, .. } = model;
    let path = format!("{private}::serde");
    let unless = |words: &[&str], option: TokenStream| {
        serde.find(words).is_none().then(|| quote!(#[serde(#option)]))
    };
    let expecting = format!("a `{}`", model.input.ident.unraw());
    let is_newtype = matches!(&model.variants[..], [only] if only.ident.is_none() && only.is_tuple && only.saved.len() == 1);
    let defaults = [
        unless(&["crate"], quote!(crate = #path)),
        unless(&["bound"], quote!(bound = "")),
        unless(&["expecting", "untagged"], quote!(expecting = #expecting)),
        unless(&["transparent", "from", "try_from", "into"], quote!(transparent))
            .filter(|_| is_newtype),
    ];
    quote!(#[derive(#private::serde::Serialize, #private::serde::Deserialize)] #(#defaults)* #serde)
}

/// Serde's `default`, `from`, `try_from` and `into` ask for traits that the user gave the real type.
pub(super) fn conversions(model: &Model, generics: &Generics) -> TokenStream {
    let Model { input, saved, serde, private, .. } = model;
    let (ident, (parameters, arguments, where_clause)) = (&input.ident, generics.split_for_impl());
    let (real, saved) = (quote!(#ident #arguments), quote!(#saved #arguments));
    let parse = |text: LitStr| text.parse::<TokenStream>().ok();
    let other = |word| serde.value(word).and_then(parse);

    let default = serde.find(&["default"]).map(|_| {
        let make = model
            .default
            .clone()
            .and_then(parse)
            .unwrap_or(quote!(::core::default::Default::default));
        quote! {
            impl #parameters ::core::default::Default for #saved #where_clause {
                fn default() -> Self { <#real as #private::Part>::capture(&#make()) }
            }
        }
    });
    let from = other("from").map(|other| {
        quote! {
            impl #parameters ::core::convert::From<#other> for #saved #where_clause {
                fn from(__other: #other) -> Self { <#real as #private::Part>::capture(&::core::convert::From::from(__other)) }
            }
        }
    });
    let try_from = other("try_from").map(|other| {
        quote! {
            impl #parameters ::core::convert::TryFrom<#other> for #saved #where_clause {
                type Error = #private::Error;
                fn try_from(__other: #other) -> #private::Result<Self> {
                    #private::try_capture::<#other, #real>(__other)
                }
            }
        }
    });
    let into = other("into").map(|other| {
        quote! {
            impl #parameters ::core::convert::Into<#other> for #saved #where_clause {
                fn into(self) -> #other {
                    ::core::convert::Into::into(<#real as #private::Part>::revive(&self))
                }
            }
        }
    });
    quote!(#default #from #try_from #into)
}

/// The bodies of `write_fields` and `read_fields`.
pub(super) fn write_and_read(model: &Model) -> (TokenStream, TokenStream) {
    let Some(fields) = model.plain_struct() else {
        return (quote!(__out.value(__saved)), quote!(__input.value()));
    };
    let Model { private, saved, .. } = model;
    let marker = super::copying::marker(model, fields);
    let ok = quote!(::core::result::Result::Ok);
    if let (true, [only]) = (fields.is_tuple, &fields.saved[..]) {
        let ty = only.saved_type(private);
        let (write, read) = if only.is_nested {
            (quote!(<#ty>::write(&__saved.0, __out)), quote!(<#ty>::read(__input)))
        } else {
            (quote!(__out.value::<#ty>(&__saved.0)), quote!(__input.value::<#ty>()))
        };
        return (write, quote!(#ok(#saved { 0: #read?, #marker })));
    }
    let (names, len) = (fields.saved.iter().map(Field::name), fields.saved.len());
    let writes = fields.saved.iter().map(|field| {
        let (name, member, ty) = (field.name(), &field.member, field.saved_type(private));
        if field.is_nested {
            quote!(.field_with(#name, &__saved.#member, <#ty>::write))
        } else {
            quote!(.field::<#ty>(#name, &__saved.#member))
        }
    });
    let reads = fields.saved.iter().map(|field| {
        let (member, ty) = (&field.member, field.saved_type(private));
        if field.is_nested {
            quote!(#member: __record.field_with(<#ty>::read, <#ty>::if_absent)?,)
        } else {
            quote!(#member: __record.field::<#ty>()?,)
        }
    });
    let read = quote! {
        let __record = &mut __input.record(&[#(#names),*])?;
        #ok(#saved { #(#reads)* #marker })
    };
    (quote!(__out.record(#len) #(#writes)* .end()), read)
}
