//! What a behavior declares. Whatever is mistaken is reported and left out.

use syn::ext::IdentExt;
use syn::{Data, DeriveInput, Expr, Field, Fields, Member, Type};

use super::order;
use crate::mark::{Mark, is_mark};
use crate::mistakes::Mistakes;

/// Which derive was written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Behavior,
    GameObject,
    /// Added by `#[singleton]`.
    Singleton,
}

pub(super) struct Behavior<'a> {
    pub input: &'a DeriveInput,
    pub kind: Kind,
    pub order: Option<Expr>,
    pub fields: Vec<MarkedField<'a>>,
}

pub(super) struct MarkedField<'a> {
    pub member: Member,
    pub ty: &'a Type,
    pub mark: Mark,
}

impl<'a> Behavior<'a> {
    pub fn read(input: &'a DeriveInput, kind: Kind, mistakes: &mut Mistakes) -> Self {
        if let Some(lifetime) = input.generics.lifetimes().next() {
            mistakes.add(lifetime, "an engine owns its behaviors, so they cannot borrow: own the data, or hold a `Dep<T>`");
        }
        for mark in input.attrs.iter().filter(|attribute| is_mark(attribute)) {
            mistakes.add(
                mark,
                "this mark belongs on a field: move it to the field that is to be filled",
            );
        }
        let order = mistakes.check(order::find(&input.attrs)).flatten();
        let fields = match &input.data {
            Data::Struct(data) => marked_fields(&data.fields, mistakes),
            Data::Enum(data) => {
                let on_variants = data.variants.iter().flat_map(|variant| &variant.attrs);
                let on_fields = data
                    .variants
                    .iter()
                    .flat_map(|variant| &variant.fields)
                    .flat_map(|field| &field.attrs);
                for mark in on_variants.chain(on_fields).filter(|attribute| is_mark(attribute)) {
                    mistakes.add(mark, "a variant's fields come and go: put this field in a struct that holds the enum");
                }
                Vec::new()
            }
            Data::Union(data) => {
                mistakes.add(
                    data.union_token,
                    "a behavior is a struct or an enum: wrap the union in a struct",
                );
                Vec::new()
            }
        };
        Self { input, kind, order, fields }
    }
}

fn marked_fields<'a>(fields: &'a Fields, mistakes: &mut Mistakes) -> Vec<MarkedField<'a>> {
    let read = |(field, member): (&'a Field, Member)| {
        for options in field.attrs.iter().filter(|attribute| order::is_options(attribute)) {
            mistakes.add(options, "this attribute belongs on the type: move it below the derive");
        }
        let mark = mistakes.check(Mark::find(&field.attrs))??;
        Some(MarkedField { member, ty: &field.ty, mark })
    };
    fields.iter().zip(fields.members()).filter_map(read).collect()
}

impl MarkedField<'_> {
    /// The field's name in messages.
    pub fn label(&self) -> String {
        match &self.member {
            Member::Named(name) => name.unraw().to_string(),
            Member::Unnamed(position) => position.index.to_string(),
        }
    }
}
