//! The game's types.

use std::collections::HashMap;

use di_core::prelude::*;
use memento::prelude::*;

#[singleton]
#[derive(Memento, Default, Debug)]
pub struct Score {
    pub points: u32,
}

/// Every walker rolls it, so any change in the order of updates changes the game.
#[singleton]
#[derive(Memento, Default, Debug)]
pub struct Dice {
    pub state: u64,
    pub rolls_by_face: HashMap<u32, usize>,
}

impl Dice {
    pub fn roll(&mut self, faces: u32) -> u32 {
        self.state = self.state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let face = (self.state >> 33) as u32 % faces;
        *self.rolls_by_face.entry(face).or_default() += 1;
        face
    }
}

#[singleton]
#[derive(Memento, Default)]
#[memento(separate)]
pub struct Settings {
    pub volume: u32,
}

/// A service: it is not saved, but its fields point into saved state.
#[singleton]
#[derive(Default)]
pub struct Audio {
    pub sounds: u32,
    #[inject_global]
    pub boss: Option<Dep<Boss>>,
    #[inject_global]
    pub weather: Option<Dep<Weather>>,
}

#[singleton(manual)]
#[derive(Memento, Default)]
pub struct Boss {
    pub rage: u32,
}

/// A global that is registered by hand.
#[derive(Memento, Default)]
pub struct Weather {
    pub wind: f32,
}

/// A plain value on an object.
#[derive(Memento, Default)]
pub struct Team {
    pub color: u32,
}

/// A plain value under the name "luck".
#[derive(Memento, Default)]
pub struct Bonus(pub u32);

#[derive(Behavior, Memento, Default)]
pub struct Health {
    pub hp: f32,
    /// Tells a live instance from one that was made anew.
    #[memento(skip)]
    pub is_marked: bool,
}

impl Health {
    pub fn new(hp: f32) -> Self {
        Self { hp, is_marked: false }
    }
}

#[derive(Behavior, Memento, Default)]
pub struct Walker {
    pub trail: Vec<u32>,
    pub friend: ObjectId,
    #[inject(recursive)]
    pub health: Vec<Dep<Health>>,
    #[inject(recursive)]
    pub team: Option<Dep<Team>>,
    #[inject(recursive, name = "luck")]
    pub luck: Vec<Dep<Bonus>>,
    #[inject_global]
    pub boss: Option<Dep<Boss>>,
    #[inject_global]
    pub weather: Option<Dep<Weather>>,
    #[inject_global]
    pub dice: Dep<Dice>,
    #[inject_global]
    pub score: Dep<Score>,
    #[inject_global]
    pub audio: Dep<Audio>,
}

impl Lifecycle for Walker {
    fn awake(&mut self, _: &mut Context) {
        self.score.borrow_mut().points += 1;
    }

    fn update(&mut self, cx: &mut Context) {
        let roll = self.dice.borrow_mut().roll(12);
        let luck: u32 = self.luck.iter().map(|bonus| bonus.borrow().0).sum();
        let color = self.team.as_ref().map_or(0, |team| team.borrow().color);
        self.trail.truncate(2);
        self.trail.insert(0, roll + luck + color + u32::from(cx.exists(self.friend)));
        self.audio.borrow_mut().sounds += 1;
        if let Some(boss) = &self.boss {
            boss.borrow_mut().rage += roll;
        }
        if let Some(health) = self.health.first() {
            let wind = self.weather.as_ref().map_or(1.0, |weather| weather.borrow().wind);
            health.borrow_mut().hp -= wind * cx.dt();
        }
        match roll {
            0 => cx.destroy(cx.object()),
            1 => self.friend = cx.spawn(cx.root(), walker(cx.object())),
            _ => {}
        }
    }

    fn destroy(&mut self, _: &mut Context) {
        self.score.borrow_mut().points += 100;
    }
}

/// Has a required field, so that some changes are refused.
#[derive(Behavior, Memento, Default)]
pub struct Banner {
    #[inject(recursive)]
    pub team: Dep<Team>,
}

/// Not a `Memento`, so it lives on transient objects.
#[derive(Behavior, Default)]
pub struct Hud {
    #[inject(recursive)]
    pub team: Option<Dep<Team>>,
    #[inject_global]
    pub boss: Option<Dep<Boss>>,
}

pub fn walker(friend: ObjectId) -> GameObject {
    GameObject::new("walker").with(Walker { friend, ..Default::default() }).with(Health::new(9.7))
}

pub fn hud() -> GameObject {
    GameObject::new("hud").with(Hud::default()).transient()
}
