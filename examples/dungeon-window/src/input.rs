//! The keys and the mouse, as far as they steer the hero.

use di_core::prelude::*;
use dungeon::{Controls, Hero, Intent};
use macroquad::prelude::KeyCode::{A, D, Down, Left, Right, S, Space, Up, W};
use macroquad::prelude::*;

use crate::canvas::{pointer, tile_camera};

/// A manager, so the engine builds it, and the hero finds it as `dyn Controls`.
#[singleton]
#[derive(Default)]
struct Input {
    intent: Intent,
    // Optional, because managers are built before there is a hero.
    #[inject_global]
    hero: Option<Dep<Hero>>,
}

#[provides]
impl Controls for Input {
    fn intent(&self) -> Intent {
        self.intent
    }
}

impl Lifecycle for Input {
    /// Managers update first, so this is fresh when the hero asks.
    fn update(&mut self, _: &mut Context) {
        let shoot = match &self.hero {
            Some(hero) if is_mouse_button_down(MouseButton::Left) => {
                pointer(&tile_camera(Vec2::ZERO)) - hero.borrow().position()
            }
            _ => direction([Up, Left, Down, Right]),
        };
        self.intent = Intent { walk: direction([W, A, S, D]), shoot, dash: is_held(Space) };
    }
}

fn direction(keys: [KeyCode; 4]) -> Vec2 {
    let [up, left, down, right] = keys.map(|key| f32::from(is_held(key)));
    vec2(right - left, down - up)
}

/// Also counts a tap that began and ended within one frame.
fn is_held(key: KeyCode) -> bool {
    is_key_down(key) || is_key_pressed(key)
}
