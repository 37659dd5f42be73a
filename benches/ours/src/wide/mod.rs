//! Shapes and calls that the targets leave out. A case without a peer checks its own result.

mod calls;
mod owned;
mod state;
mod tree;

use harness::Side;
use harness::saves::Job::{Load, Save};

use crate::saves::{binary, json};
pub use state::list_slots;

/// A case's name, its unit, and its side for a number of objects.
pub type Entry = (&'static str, &'static str, fn(usize) -> Side);

pub const CASES: &[Entry] = &[
    ("flat-spawn", "object", tree::flat_spawn),
    ("flat-destroy", "object", tree::flat_destroy),
    ("squad-spawn", "object", tree::squad_spawn),
    ("gaps-spawn", "object", tree::gaps_spawn),
    ("deep-spawn", "object", tree::deep_spawn),
    ("deep-destroy", "object", tree::deep_destroy),
    ("hook-spawn", "object", tree::hook_spawn),
    ("move-one", "move", tree::move_one),
    ("move-all", "object", tree::move_all),
    ("provider-for-all", "object", tree::provider_for_all),
    ("provider-for-one", "change", tree::provider_for_one),
    ("get", "call", calls::get),
    ("all", "object", calls::all),
    ("find", "call", calls::find),
    ("dyn-frame", "object", calls::dyn_frame),
    ("event-to-all", "listener", calls::event_to_all),
    ("events-to-one", "event", calls::events_to_one),
    ("owned-spawn", "object", owned::spawn),
    ("owned-snapshot", "object", owned::snapshot),
    ("owned-restore", "object", owned::restore),
    ("churn-snapshot", "snapshot", state::churn_snapshot),
    ("churn-restore", "restore", state::churn_restore),
    ("checksum", "object", state::checksum),
    ("diff-one", "diff", state::diff_one),
    ("prefab", "object", state::prefab),
    ("to-json", "object", |objects| json(Save, objects)),
    ("from-json", "object", |objects| json(Load, objects)),
    ("to-binary", "object", |objects| binary(Save, objects)),
    ("from-binary", "object", |objects| binary(Load, objects)),
];
