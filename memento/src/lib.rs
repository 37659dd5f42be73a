//! Snapshots, undo, rollback and save files from one derive.
