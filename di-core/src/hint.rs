//! Hints for the optimizer.

/// Marks the branch that calls it as seldom taken.
#[cold]
#[inline]
pub(crate) fn rare() {}
