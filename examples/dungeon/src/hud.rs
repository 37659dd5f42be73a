//! What the player is told, kept up to date by events.

use di_core::prelude::*;

use crate::events::{FloorEntered, GoldChanged, HeartsChanged, Notice, WaveBegan};
use crate::hero::Hero;
use crate::progress::{Floor, Progress};

/// The numbers and lines that a front end shows. The rules never call it.
#[derive(Behavior, Default)]
pub struct Hud {
    /// The hero's hearts.
    pub hearts: u32,
    /// The hero's gold.
    pub gold: u32,
    /// The floor.
    pub floor: Floor,
    /// The wave, or 0 before the first.
    pub wave: usize,
    /// The latest headline, while it lasts.
    pub banner: Option<Message>,
    /// The recent notices, oldest first.
    pub notices: Vec<Message>,
    #[inject_global]
    hero: Dep<Hero>,
    #[inject_global]
    progress: Dep<Progress>,
}

/// A text that is shown for a while.
#[derive(Debug)]
pub struct Message {
    /// What it says.
    pub text: String,
    /// The time until it goes.
    pub seconds_left: f32,
}

impl Message {
    fn expires(&mut self, dt: f32) -> bool {
        self.seconds_left -= dt;
        self.seconds_left <= 0.0
    }
}

impl Hud {
    fn catch_up(&mut self) {
        Progress { gold: self.gold, floor: self.floor, wave: self.wave, .. } =
            *self.progress.borrow();
        self.hearts = self.hero.borrow().hearts();
        self.banner = None;
    }

    fn announce(&mut self, text: String) {
        self.banner = Some(Message { text, seconds_left: 2.0 });
    }
}

impl Lifecycle for Hud {
    fn awake(&mut self, _: &mut Context) {
        self.catch_up();
    }

    /// A load or a rewind changes the game without any event.
    fn restored(&mut self, _: &mut Context) {
        self.catch_up();
    }

    fn update(&mut self, cx: &mut Context) {
        self.banner.take_if(|banner| banner.expires(cx.dt()));
        self.notices.retain_mut(|notice| !notice.expires(cx.dt()));
    }
}

#[provides]
impl Listener<HeartsChanged> for Hud {
    fn on(&mut self, &HeartsChanged(hearts): &HeartsChanged, _: &mut Context) {
        self.hearts = hearts;
    }
}

#[provides]
impl Listener<GoldChanged> for Hud {
    fn on(&mut self, &GoldChanged(gold): &GoldChanged, _: &mut Context) {
        self.gold = gold;
    }
}

#[provides]
impl Listener<FloorEntered> for Hud {
    fn on(&mut self, &FloorEntered(floor): &FloorEntered, _: &mut Context) {
        (self.floor, self.wave) = (floor, 0);
        self.announce(floor.to_string());
    }
}

#[provides]
impl Listener<WaveBegan> for Hud {
    fn on(&mut self, &WaveBegan(wave): &WaveBegan, _: &mut Context) {
        self.wave = wave;
        self.announce(format!("Wave {wave}"));
    }
}

#[provides]
impl Listener<Notice> for Hud {
    fn on(&mut self, Notice(text): &Notice, _: &mut Context) {
        self.notices.push(Message { text: text.clone(), seconds_left: 3.0 });
    }
}
