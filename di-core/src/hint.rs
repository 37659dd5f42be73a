//! Hints for the optimizer.

/// Marks the branch that calls it as seldom taken.
#[cold]
#[inline(always)]
pub(crate) fn rare() {}
