//! What a save does with a type, as far as this crate can tell.

use std::any::TypeId;

#[cfg_attr(not(feature = "state"), expect(dead_code))]
pub(super) enum Kept {
    Saved,
    /// On an object, but not as a global.
    Separate,
    Never,
}

/// `None` where `di-memento` is not linked.
#[cfg(feature = "state")]
pub(super) fn kept(type_id: TypeId) -> Option<Kept> {
    Some(match crate::state::Catalog::copiers()?(type_id) {
        Some(copier) if copier.is_separate() => Kept::Separate,
        Some(_) => Kept::Saved,
        None => Kept::Never,
    })
}

#[cfg(not(feature = "state"))]
pub(super) fn kept(_: TypeId) -> Option<Kept> {
    None
}
