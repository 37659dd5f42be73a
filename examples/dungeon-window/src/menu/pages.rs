//! What each page of the menu offers.

use dungeon::saving::{AUTO_SLOT, QUICK_SLOT};
use dungeon::{Error, Game, Outcome, Progress, Settings};
use memento::Slot;

/// Each slot's label and name.
const OWN_SLOTS: [(&str, &str); 3] =
    [("Slot 1", "slot1"), ("Slot 2", "slot2"), ("Slot 3", "slot3")];
const GAME_SLOTS: [(&str, &str); 2] = [("Quicksave", QUICK_SLOT), ("Autosave", AUTO_SLOT)];

#[derive(Clone, Copy)]
pub enum Page {
    Main,
    Save,
    Load,
    Settings,
}

#[derive(Clone, Copy)]
pub enum Action {
    Open(Page),
    Resume,
    NewGame,
    Save(&'static str),
    Load(&'static str),
    Apply(Settings),
    Quit,
}

pub struct Entry {
    pub label: &'static str,
    pub detail: String,
    /// `None` grays it out.
    pub action: Option<Action>,
}

impl Page {
    pub(super) fn entries(self, game: &Game, has_begun: bool) -> Result<Vec<Entry>, Error> {
        let mut entries = match self {
            Self::Main => return main_entries(game, has_begun),
            Self::Save => slot_entries(game, &OWN_SLOTS, |name, _| Some(Action::Save(name)))?,
            Self::Load => {
                let slots = [OWN_SLOTS.as_slice(), &GAME_SLOTS].concat();
                slot_entries(game, &slots, |name, slot| slot.map(|_| Action::Load(name)))?
            }
            Self::Settings => settings_entries(*game.engine.global::<Settings>()?.borrow()),
        };
        entries.push(entry("Back", Action::Open(Self::Main)));
        Ok(entries)
    }
}

fn entry(label: &'static str, action: Action) -> Entry {
    Entry { label, detail: String::new(), action: Some(action) }
}

fn main_entries(game: &Game, has_begun: bool) -> Result<Vec<Entry>, Error> {
    let can_save = has_begun && game.progress()?.outcome != Some(Outcome::Lost);
    let entries = [
        has_begun.then(|| entry("Resume", Action::Resume)),
        can_save.then(|| entry("Save", Action::Open(Page::Save))),
        Some(entry("New game", Action::NewGame)),
        Some(entry("Load", Action::Open(Page::Load))),
        Some(entry("Settings", Action::Open(Page::Settings))),
        Some(entry("Quit", Action::Quit)),
    ];
    Ok(entries.into_iter().flatten().collect())
}

fn slot_entries(
    game: &Game,
    slots: &[(&'static str, &'static str)],
    action: impl Fn(&'static str, Option<&Slot>) -> Option<Action>,
) -> Result<Vec<Entry>, Error> {
    let saved = game.saves()?.list()?;
    let entries = slots.iter().map(|&(label, name)| {
        let slot = saved.iter().find(|slot| slot.name() == name);
        Entry { label, detail: describe(slot), action: action(name, slot) }
    });
    Ok(entries.collect())
}

/// A slot's summary is at hand without loading its world.
fn describe(slot: Option<&Slot>) -> String {
    let Some(slot) = slot else { return "empty".to_owned() };
    match (slot.damage(), slot.summary::<Progress>()) {
        (Some(_), _) => "damaged".to_owned(),
        (None, Ok(Some(progress))) => progress.to_string(),
        (None, _) => "unknown".to_owned(),
    }
}

fn settings_entries(now: Settings) -> Vec<Entry> {
    let switch = |label, is_on, toggled| Entry {
        detail: if is_on { "on" } else { "off" }.to_owned(),
        ..entry(label, Action::Apply(toggled))
    };
    vec![
        switch("Screen shake", now.shake, Settings { shake: !now.shake, ..now }),
        switch("Sparks", now.sparks, Settings { sparks: !now.sparks, ..now }),
        switch("Autosave", now.autosave, Settings { autosave: !now.autosave, ..now }),
    ]
}
