//! The menus: which page is open, and what the player chooses on it.

mod pages;

use dungeon::{Error, Game};
use macroquad::prelude::*;

pub use pages::{Action, Entry, Page};

use crate::canvas::{CANVAS, pixel_camera, pointer};

pub struct Menu {
    pub title: &'static str,
    pub entries: Vec<Entry>,
    pub cursor: usize,
    page: Page,
    on_escape: Option<Action>,
}

impl Menu {
    pub fn open(page: Page, game: &Game, has_begun: bool) -> Result<Self, Error> {
        let (title, on_escape) = match page {
            Page::Main if has_begun => ("PAUSED", Some(Action::Resume)),
            Page::Main => ("DUNGEON", None),
            Page::Save => ("SAVE", Some(Action::Open(Page::Main))),
            Page::Load => ("LOAD", Some(Action::Open(Page::Main))),
            Page::Settings => ("SETTINGS", Some(Action::Open(Page::Main))),
        };
        let entries = page.entries(game, has_begun)?;
        let cursor = entries.iter().position(|entry| entry.action.is_some()).unwrap_or(0);
        Ok(Self { title, entries, cursor, page, on_escape })
    }

    /// Reads the entries again, and leaves the cursor where it is.
    pub fn refresh(&mut self, game: &Game, has_begun: bool) -> Result<(), Error> {
        self.entries = self.page.entries(game, has_begun)?;
        Ok(())
    }

    /// Where an entry is on the canvas.
    pub fn row(&self, index: usize) -> Rect {
        let has_details = self.entries.iter().any(|entry| !entry.detail.is_empty());
        let (width, height) = (if has_details { 720.0 } else { 300.0 }, 42.0);
        Rect::new((CANVAS.x - width) / 2.0, 212.0 + index as f32 * height, width, height)
    }

    /// Moves the cursor, and returns what the player chose in this frame.
    pub fn read_input(&mut self) -> Option<Action> {
        self.read_mouse().or_else(|| self.read_keys())
    }

    fn read_mouse(&mut self) -> Option<Action> {
        let pointer = pointer(&pixel_camera());
        let hovered = (0..self.entries.len()).find(|&index| self.row(index).contains(pointer))?;
        let is_clicked = is_mouse_button_pressed(MouseButton::Left);
        if is_clicked || mouse_delta_position() != Vec2::ZERO {
            self.cursor = hovered;
        }
        self.entries[hovered].action.filter(|_| is_clicked)
    }

    fn read_keys(&mut self) -> Option<Action> {
        let count = self.entries.len();
        if is_key_pressed(KeyCode::Down) || is_key_pressed(KeyCode::S) {
            self.cursor = (self.cursor + 1) % count;
        }
        if is_key_pressed(KeyCode::Up) || is_key_pressed(KeyCode::W) {
            self.cursor = (self.cursor + count - 1) % count;
        }
        if is_key_pressed(KeyCode::Enter) || is_key_pressed(KeyCode::KpEnter) {
            return self.entries[self.cursor].action;
        }
        self.on_escape.filter(|_| is_key_pressed(KeyCode::Escape))
    }
}
