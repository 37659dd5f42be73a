//! What changed between two snapshots.

mod change;
mod tree;

use std::fmt;

pub use change::Change;

use self::change::Place;
use crate::codec::Cursor;
use crate::snapshot::{Snapshot, Stored};

/// The changes from one snapshot to another, in the order of a save file. It prints one on each line.
#[derive(Clone, PartialEq, Eq)]
pub struct Diff(Vec<Change>);

impl Diff {
    /// Whether the snapshots hold the same state, and so have the same checksum.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each change.
    pub fn changes(&self) -> &[Change] {
        &self.0
    }
}

impl<T: Stored> Snapshot<T> {
    /// Lists what differs in `later`, by object, type and field.
    ///
    /// ```
    /// # use memento::prelude::*;
    /// #[derive(Memento)]
    /// struct Player {
    ///     hp: u32,
    /// }
    ///
    /// let diff = Player { hp: 10 }.snapshot().diff(&Player { hp: 7 }.snapshot());
    /// assert_eq!(diff.to_string(), "Player.hp: 10 -> 7");
    /// ```
    pub fn diff(&self, later: &Self) -> Diff {
        let [before, after] = T::tapes_to_compare([self.data(), later.data()]);
        diff(&before, &after, &T::stored_names()[0], T::IS_TREE)
    }
}

fn diff(before: &[u8], after: &[u8], name: &str, is_tree: bool) -> Diff {
    let mut changes = Vec::new();
    let outcome = if before == after {
        Ok(())
    } else if is_tree {
        tree::compare_trees(before, after, &mut changes)
    } else {
        let place = Place { object: &|| None, type_name: Some(name) };
        place.compare(Some(Cursor::new(before)), Some(Cursor::new(after)), &mut changes)
    };
    outcome.expect("a snapshot's own tape is well formed");
    Diff(changes)
}

impl fmt::Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((first, others)) = self.0.split_first() else { return f.write_str("no changes") };
        write!(f, "{first}")?;
        others.iter().try_for_each(|change| write!(f, "\n{change}"))
    }
}

impl fmt::Debug for Diff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
