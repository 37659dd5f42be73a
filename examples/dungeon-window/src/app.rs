//! One frame of the program: keys, steps of the game, and drawing.

use std::ops::ControlFlow;

use di_core::prelude::*;
use dungeon::events::Notice;
use dungeon::saving::Quick;
use dungeon::{Error, Game, STEP, Settings};
use macroquad::miniquad::date;
use macroquad::prelude::*;
use memento::{ErrorKind, Saves};

use crate::canvas::CANVAS;
use crate::draw::{self, Painter};
use crate::menu::{Action, Menu, Page};

const SETTINGS_SLOT: &str = "settings";
/// After a longer stall, the game slows down rather than leaping ahead.
const LONGEST_FRAME: f32 = 0.1;

pub struct App {
    game: Game,
    painter: Painter,
    menu: Option<Menu>,
    /// Until a run is begun or loaded, the dungeon is only the title's backdrop.
    has_begun: bool,
    /// The time that has passed and has not been played yet.
    lag: f32,
}

impl App {
    pub fn new(saves: Saves) -> Result<Self, Error> {
        let mut game = Game::new(Engine::builder().with(saves.clone()))?;
        let loaded =
            saves.load(SETTINGS_SLOT, &mut *game.engine.global::<Settings>()?.borrow_mut());
        if let Err(error) = loaded
            && error.kind() != ErrorKind::NoSave
        {
            game.engine.emit(Notice(error.to_string()))?;
        }
        let menu = Some(Menu::open(Page::Main, &game, false)?);
        Ok(Self { game, painter: Painter::new(), menu, has_begun: false, lag: 0.0 })
    }

    pub fn update(&mut self) -> Result<ControlFlow<()>, Error> {
        let action = match &mut self.menu {
            Some(menu) => menu.read_input(),
            None => self.read_keys()?,
        };
        match action.map(|action| self.act(action)) {
            Some(Ok(ControlFlow::Break(()))) => return Ok(ControlFlow::Break(())),
            // A full disk or a damaged save is for the player to read, and the game goes on.
            Some(Err(error)) => self.game.engine.emit(Notice(error.to_string()))?,
            _ => {}
        }

        self.game.set_paused(self.menu.is_some())?;
        self.lag += get_frame_time().min(LONGEST_FRAME);
        while self.lag >= STEP {
            self.lag -= STEP;
            if self.is_rewinding() {
                self.game.rewind()?;
            } else {
                self.game.step()?;
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    pub fn draw(&self) -> Result<(), Error> {
        self.painter.world(&self.game)?;
        if self.has_begun {
            draw::status_bar(&self.game)?;
        }
        match &self.menu {
            Some(menu) => draw::menu(menu),
            None if self.is_rewinding() => draw::rewind(),
            None => draw::headline(&self.game)?,
        }
        // Above the menu's list of keys.
        draw::notices(&self.game, CANVAS.y - if self.menu.is_some() { 76.0 } else { 4.0 })
    }

    fn is_rewinding(&self) -> bool {
        self.menu.is_none() && is_key_down(KeyCode::R)
    }

    fn read_keys(&mut self) -> Result<Option<Action>, Error> {
        for (key, request) in [(KeyCode::F5, Quick::Save), (KeyCode::F9, Quick::Load)] {
            if is_key_pressed(key) {
                self.game.engine.emit(request)?;
            }
        }
        Ok(is_key_pressed(KeyCode::Escape).then_some(Action::Open(Page::Main)))
    }

    fn act(&mut self, action: Action) -> Result<ControlFlow<()>, Error> {
        match action {
            Action::Open(page) => self.menu = Some(Menu::open(page, &self.game, self.has_begun)?),
            Action::Resume => self.menu = None,
            Action::NewGame => {
                self.game.restart(date::now().to_bits())?;
                (self.menu, self.has_begun) = (None, true);
            }
            Action::Save(slot) => {
                self.game.save(slot)?;
                self.game.engine.emit(Notice("Saved".into()))?;
                self.menu = None;
            }
            Action::Load(slot) => {
                self.game.load(slot)?;
                (self.menu, self.has_begun) = (None, true);
            }
            Action::Apply(settings) => {
                *self.game.engine.global::<Settings>()?.borrow_mut() = settings;
                if let Some(menu) = &mut self.menu {
                    menu.refresh(&self.game, self.has_begun)?;
                }
                self.game.saves()?.save(SETTINGS_SLOT, &settings)?;
            }
            Action::Quit => return Ok(ControlFlow::Break(())),
        }
        Ok(ControlFlow::Continue(()))
    }
}
