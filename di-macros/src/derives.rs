//! Tells an attribute macro which derives stand below it.

use syn::punctuated::Punctuated;
use syn::{Attribute, Path, Token};

/// Whether `attributes` derive a macro of this name, under whatever path.
pub(crate) fn include(attributes: &[Attribute], name: &str) -> bool {
    let derives = attributes.iter().filter(|attribute| attribute.path().is_ident("derive"));
    let lists = derives.filter_map(|derive| {
        derive.parse_args_with(Punctuated::<Path, Token![,]>::parse_terminated).ok()
    });
    lists.flatten().any(|path| ends_with(&path, name))
}

pub(crate) fn ends_with(path: &Path, name: &str) -> bool {
    path.segments.last().is_some_and(|last| last.ident == name)
}
