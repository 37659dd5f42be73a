//! Save slots, tested as a game would use them.

mod backups;
mod crashes;
mod edited;
mod faults;
mod menu;
mod slots;
mod support;
#[cfg(target_os = "linux")]
mod system_calls;
