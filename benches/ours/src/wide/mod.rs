//! Shapes and calls that the targets leave out. A case without a peer checks its own result.

mod calls;
mod tree;

use harness::Side;

/// A case's name, its unit, and its side for a number of objects.
pub type Entry = (&'static str, &'static str, fn(usize) -> Side);

pub const CASES: &[Entry] = &[
    ("flat-spawn", "object", tree::flat_spawn),
    ("flat-destroy", "object", tree::flat_destroy),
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
];
