//! Reads `#[behavior(order = ..)]`.

use quote::ToTokens;
use syn::{Attribute, Error, Expr, ExprLit, Lit, Meta, Result, Token};

const SPELLING: &str = "write `#[behavior(order = -10)]`";

pub(super) fn is_options(attribute: &Attribute) -> bool {
    attribute.path().is_ident("behavior")
}

pub(super) fn find(attributes: &[Attribute]) -> Result<Option<Expr>> {
    let mut order = None;
    for attribute in attributes.iter().filter(|attribute| is_options(attribute)) {
        if !matches!(attribute.meta, Meta::List(_)) {
            return Err(Error::new_spanned(
                attribute,
                format!("this attribute sets the update order: {SPELLING}"),
            ));
        }
        attribute.parse_nested_meta(|option| {
            let refuse = |message: String| Err(Error::new_spanned(&option.path, message));
            if !option.path.is_ident("order") {
                return refuse(format!(
                    "unknown option `{}`: {SPELLING}",
                    option.path.to_token_stream()
                ));
            }
            if order.is_some() {
                return refuse("`order` is given twice: remove one".to_owned());
            }
            if !option.input.peek(Token![=]) {
                return refuse(format!("`order` needs a value: {SPELLING}"));
            }
            match option.value()?.parse()? {
                Expr::Lit(ExprLit { lit, .. }) if !matches!(lit, Lit::Int(_)) => {
                    return Err(Error::new_spanned(
                        lit,
                        format!("an order is a whole number: {SPELLING}"),
                    ));
                }
                value => order = Some(value),
            }
            Ok(())
        })?;
    }
    Ok(order)
}
