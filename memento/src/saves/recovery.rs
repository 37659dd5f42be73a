//! What `Saves::recover` did.

use std::fmt;

use crate::error::Error;

/// Which file [`Saves::recover`](crate::Saves::recover) loaded.
#[derive(Debug)]
#[must_use = "a backup is older than the save, so the player should be told"]
pub enum Recovery {
    /// The slot's own file loaded, and nothing was lost.
    Intact,
    /// The slot's own file did not load, and a backup did.
    FromBackup {
        /// The backup's file.
        backup: String,
        /// Why the slot's own file did not load.
        cause: Error,
    },
}

impl fmt::Display for Recovery {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Intact => f.write_str("the save is intact"),
            Self::FromBackup { backup, cause } => {
                write!(f, "loaded the backup {backup}, because the save did not load: {cause}")
            }
        }
    }
}
