//! The links of a migration chain.

use std::any::TypeId;
use std::fmt::Display;

use super::part::Part;
use crate::codec::Reader;
use crate::error::{Error, Result};

/// The compiler evaluates this for each link, and so checks that the chain has no gap.
#[track_caller]
pub const fn previous<Old: Part>(version: u32) -> Option<TypeId> {
    assert!(
        Old::SCHEMA.version + 1 == version,
        "`migrate` must name the version just before this one: check `version = ..` on both types"
    );
    Some(TypeId::of::<Old>())
}

/// Reads `version` as `Old` does, and takes the last step of the chain.
pub fn migrate<Old: Part, New>(version: u32, input: &mut Reader<'_>) -> Result<New::Saved>
where
    New: Part + TryFrom<Old, Error: Display>,
{
    let start = input.cursor.at;
    try_capture::<Old, New>(Old::revive(&Old::read_version(version, input)?)).map_err(|cause| {
        Error::mismatch(format_args!(
            "the migration to version {} failed: {cause}",
            New::SCHEMA.version
        ))
        .at(start)
    })
}

pub fn try_capture<Other, T: Part + TryFrom<Other, Error: Display>>(
    other: Other,
) -> Result<T::Saved> {
    T::try_from(other).map(|value| T::capture(&value)).map_err(Error::mismatch)
}
