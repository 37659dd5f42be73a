//! Saving on another thread.

use std::thread::{self, JoinHandle};

use di_core::prelude::*;
use memento::prelude::*;

use crate::events::{Notice, WaveCleared};
use crate::progress::Progress;
use crate::settings::Settings;

/// The slot that autosaves go to.
pub const AUTO_SLOT: &str = "auto";

/// Saves after each wave. The frame pays only for the snapshot: a thread encodes and writes it.
///
/// It is no `Memento`, so it is a service, which loads and rewinds leave alone.
#[singleton]
#[derive(Default)]
struct Autosave {
    writer: Option<JoinHandle<Result<(), memento::Error>>>,
    #[inject_global]
    saves: Dep<Saves>,
    #[inject_global]
    settings: Dep<Settings>,
    #[inject_global]
    progress: Dep<Progress>,
}

impl Autosave {
    fn write(&mut self, snapshot: Snapshot<Engine>) {
        let (saves, progress) = (self.saves.borrow().clone(), *self.progress.borrow());
        let earlier = self.writer.take();
        self.writer = Some(thread::spawn(move || {
            // The newer save must land last, and makes the fate of the earlier one moot.
            drop(earlier.map(JoinHandle::join));
            saves.write_with_summary(AUTO_SLOT, &snapshot, &progress)
        }));
    }
}

#[provides]
impl Listener<WaveCleared> for Autosave {
    fn on(&mut self, _: &WaveCleared, cx: &mut Context) {
        if self.settings.borrow().autosave {
            cx.defer(|engine| {
                let snapshot = engine.snapshot()?;
                engine.global::<Self>()?.borrow_mut().write(snapshot);
                Ok(())
            });
        }
    }
}

impl Lifecycle for Autosave {
    fn update(&mut self, cx: &mut Context) {
        if let Some(writer) = self.writer.take_if(|writer| writer.is_finished()) {
            cx.emit(Notice(match writer.join().expect("saving does not panic") {
                Ok(()) => "Autosaved".to_owned(),
                Err(error) => format!("The autosave failed: {error}"),
            }));
        }
    }

    /// Quitting waits for the file.
    fn destroy(&mut self, _: &mut Context) {
        if let Some(Ok(Err(error))) = self.writer.take().map(JoinHandle::join) {
            eprintln!("The autosave failed: {error}");
        }
    }
}
