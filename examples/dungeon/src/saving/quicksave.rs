//! Saving and loading from a behavior.

use di_core::prelude::*;
use memento::ErrorKind;
use memento::prelude::*;

use crate::events::Notice;
use crate::progress::{Outcome, Progress};

/// The slot that quicksaves go to.
pub const QUICK_SLOT: &str = "quick";

/// Emit this to quicksave or quickload. A [`Notice`] tells how it went.
#[derive(Clone, Copy, Debug)]
pub enum Quick {
    /// Saves, unless the hero has fallen.
    Save,
    /// Loads.
    Load,
}

#[derive(Behavior, Default)]
pub struct Quicksave {
    #[inject_global]
    saves: Dep<Saves>,
}

#[provides]
impl Listener<Quick> for Quicksave {
    fn on(&mut self, &request: &Quick, cx: &mut Context) {
        let saves = self.saves.borrow().clone();
        // A hook runs in the middle of things. `defer` waits until the engine is whole.
        cx.defer(move |engine| {
            let progress = *engine.global::<Progress>()?.borrow();
            let result = match request {
                Quick::Save if progress.outcome == Some(Outcome::Lost) => Ok("Too late to save"),
                Quick::Save => {
                    saves.save_with_summary(QUICK_SLOT, engine, &progress).map(|()| "Quicksaved")
                }
                Quick::Load => saves.load(QUICK_SLOT, engine).map(|()| "Quickloaded"),
            };
            let text = match result {
                Ok(text) => text.to_owned(),
                Err(error) if error.kind() == ErrorKind::NoSave => "No quicksave yet".to_owned(),
                Err(error) => error.to_string(),
            };
            Ok(engine.emit(Notice(text))?)
        });
    }
}
