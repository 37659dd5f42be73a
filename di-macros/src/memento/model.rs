//! A memento as the derive sees it.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::ext::IdentExt;

use syn::{Data, DeriveInput, Fields, LitStr, Member};

use super::options::{FieldOptions, TypeOptions, is_option};
use super::serde_attributes::SerdeOptions;
use super::type_tokens::{is_parameter, is_primitive, mentions, spell_out_self};
use crate::mark::Mark;
use crate::mistakes::Mistakes;
use crate::paths;

pub(super) struct Model<'a> {
    pub input: &'a DeriveInput,
    pub options: TypeOptions,
    pub serde: SerdeOptions,
    /// The function in `#[serde(default = "..")]`, which makes the user's type and not the saved form.
    pub default: Option<LitStr>,
    /// A struct has one, without a name.
    pub variants: Vec<Variant<'a>>,
    /// The type that holds the saved fields.
    pub saved: Ident,
    /// The path of the module that generated code calls.
    pub private: TokenStream,
}

pub(super) struct Variant<'a> {
    pub ident: Option<&'a Ident>,
    pub is_tuple: bool,
    pub serde: SerdeOptions,
    pub saved: Vec<Field>,
    /// Injected or skipped.
    pub left_out: Vec<Field>,
}

pub(super) struct Field {
    pub member: Member,
    /// With `Self` spelled out, since the saved form is another type.
    pub ty: TokenStream,
    /// How generated code names the type: by an alias that checks it, where one is possible and useful.
    pub alias: Option<Ident>,
    pub is_generic: bool,
    pub is_nested: bool,
    pub serde: SerdeOptions,
}

impl<'a> Model<'a> {
    pub fn read(input: &'a DeriveInput, mistakes: &mut Mistakes) -> Self {
        let options = TypeOptions::read(&input.attrs, mistakes);
        if let Some(lifetime) = input.generics.lifetimes().next() {
            mistakes.add(
                lifetime,
                "a snapshot outlives what it copies, so a memento cannot borrow: own the data",
            );
        }
        let variants = match &input.data {
            Data::Struct(data) => vec![Variant::read(input, None, &data.fields, mistakes)],
            Data::Enum(data) => data
                .variants
                .iter()
                .map(|variant| Variant::of_enum(input, variant, mistakes))
                .collect(),
            Data::Union(data) => {
                mistakes.add(data.union_token, "a union cannot be a memento: use an enum");
                Vec::new()
            }
        };
        let mut serde = SerdeOptions::read(&input.attrs);
        let default = serde.value("default");
        serde.strip_value("default");
        let (memento, saved) =
            (paths::memento(), format_ident!("__{}", input.ident, span = Span::call_site()));
        Self {
            input,
            options,
            serde,
            default,
            variants,
            saved,
            private: quote!(#memento::__private),
        }
    }

    pub fn is_generic(&self) -> bool {
        !self.input.generics.params.is_empty()
    }

    /// The struct's fields, if they are simple enough to be written without serde's derive, which is
    /// slow to compile.
    pub fn plain_struct(&self) -> Option<&Variant<'a>> {
        self.variants.first().filter(|only| {
            only.ident.is_none()
                && (!only.is_tuple || only.saved.len() <= 1)
                && self.serde.is_empty()
                && only.saved.iter().all(|field| field.serde.is_empty())
        })
    }
}

impl<'a> Variant<'a> {
    fn of_enum(input: &DeriveInput, variant: &'a syn::Variant, mistakes: &mut Mistakes) -> Self {
        if let Some(option) = variant.attrs.iter().find(|attribute| is_option(attribute)) {
            mistakes.add(
                option,
                "a variant takes only serde's options, such as `#[serde(alias = \"..\")]`",
            );
        }
        Self {
            serde: SerdeOptions::read(&variant.attrs),
            ..Self::read(input, Some(&variant.ident), &variant.fields, mistakes)
        }
    }

    fn read(
        input: &DeriveInput,
        ident: Option<&'a Ident>,
        fields: &Fields,
        mistakes: &mut Mistakes,
    ) -> Self {
        let (mut saved, mut left_out) = (Vec::new(), Vec::new());
        for (field, member) in fields.iter().zip(fields.members()) {
            let options = FieldOptions::read(&field.attrs, mistakes);
            // `#[derive(Behavior)]` reports a mistake in a mark.
            let mark = Mark::find(&field.attrs).unwrap_or_else(|_| Some(Mark::default()));
            let is_injected = mark.as_ref().is_some_and(|mark| mark.nested.is_none());
            if let Some(nested) = options.nested.as_ref().filter(|_| is_injected) {
                mistakes.add(nested, "an injected field is never saved: remove `nested`");
            }
            let ty = spell_out_self(field.ty.to_token_stream(), input);
            let is_generic = mentions(&ty, &|word| is_parameter(word, &input.generics));
            let is_nested = options.nested.is_some() || mark.is_some();
            let needs_check =
                !is_generic && (is_nested || mentions(&ty, &|word| !is_primitive(word)));
            let variant = ident.map(Ident::unraw).map_or_else(String::new, |name| name.to_string());
            let field = Field {
                member,
                ty,
                alias: needs_check.then(|| format_ident!("__Field{}Of{variant}", saved.len())),
                is_generic,
                is_nested,
                serde: SerdeOptions::read(&field.attrs),
            };
            if is_injected || options.skip.is_some() {
                left_out.push(field);
            } else {
                field.check_nested(mistakes);
                saved.push(field);
            }
        }
        let is_tuple = matches!(fields, Fields::Unnamed(_));
        Self { ident, is_tuple, serde: SerdeOptions::read(&[]), saved, left_out }
    }

    /// Each saved field, with its member in the saved form.
    pub fn saved_members(&self) -> impl Iterator<Item = (&Field, Member)> {
        let member = |field: &Field, index: usize| {
            if self.is_tuple { index.into() } else { field.member.clone() }
        };
        self.saved.iter().enumerate().map(move |(index, field)| (field, member(field, index)))
    }
}

const CUSTOM_CODEC: [&str; 3] = ["with", "serialize_with", "deserialize_with"];

impl Field {
    pub fn name(&self) -> String {
        match &self.member {
            Member::Named(ident) => ident.unraw().to_string(),
            Member::Unnamed(index) => index.index.to_string(),
        }
    }

    /// The type that the saved form holds, which has the functions `clone` and so on.
    pub fn saved_type(&self, private: &TokenStream) -> TokenStream {
        let ty = self.alias.as_ref().map_or_else(|| self.ty.clone(), Ident::to_token_stream);
        if self.is_nested { quote!(#private::Nested<#ty>) } else { ty }
    }

    /// The trait that the field's type must have, and the function that checks it.
    pub fn requirement(&self) -> (TokenStream, TokenStream) {
        if self.is_nested {
            (quote!(Part), quote!(is_part))
        } else if self.serde.find(&CUSTOM_CODEC).or(self.serde.find(&["skip"])).is_some() {
            (quote!(Kept), quote!(is_kept))
        } else {
            (quote!(SavedField), quote!(is_field))
        }
    }

    /// These options call a function on the field's own type, which the saved form does not hold.
    fn check_nested(&self, mistakes: &mut Mistakes) {
        let option = self.serde.find(&CUSTOM_CODEC).or(self.serde.find(&["skip_serializing_if"]));
        let option = option.or(self.serde.value("default").and(self.serde.find(&["default"])));
        if let Some(option) = option.filter(|_| self.is_nested) {
            mistakes.add(
                option,
                format!(
                    "a nested memento saves itself, so `{option}` cannot name a function: remove it"
                ),
            );
        }
    }
}
