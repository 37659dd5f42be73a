//! Sparks and screen shake.

use std::f32::consts::TAU;

use di_core::prelude::*;
use dungeon::Settings;
use dungeon::events::{Effect, EffectKind};
use macroquad::prelude::*;
use macroquad::rand::gen_range;

/// Turns the rules' events into eye candy. It is no `Memento`, so saves leave it out, and it may
/// use chance that does not replay.
#[singleton]
#[derive(Default)]
pub struct Effects {
    pub sparks: Vec<Spark>,
    shake: f32,
    #[inject_global]
    settings: Dep<Settings>,
}

pub struct Spark {
    pub position: Vec2,
    pub color: Color,
    pub radius: f32,
    velocity: Vec2,
}

impl Effects {
    /// How far to shift the view in this frame, in tiles.
    pub fn jolt(&self) -> Vec2 {
        Vec2::from_angle(gen_range(0.0, TAU)) * self.shake
    }
}

#[provides]
impl Listener<Effect> for Effects {
    fn on(&mut self, &Effect(kind, position): &Effect, _: &mut Context) {
        let (count, speed, radius, color, shake) = match kind {
            EffectKind::Impact => (4, 4.0, 0.07, 0xfff2c4, 0.0),
            EffectKind::Death => (14, 6.0, 0.13, 0xd9cdea, 0.04),
            EffectKind::Blast => (70, 13.0, 0.3, 0xffa23e, 0.3),
            EffectKind::Wound => (22, 8.0, 0.14, 0xff4a62, 0.22),
            EffectKind::Dash => (2, 1.0, 0.18, 0x6fd6ff, 0.0),
            EffectKind::Pickup => (8, 4.0, 0.08, 0xffd75e, 0.0),
        };
        let settings = self.settings.borrow();
        if settings.shake {
            self.shake = self.shake.max(shake);
        }
        if settings.sparks {
            self.sparks.extend((0..count).map(|_| Spark {
                position,
                color: Color::from_hex(color),
                radius: radius * gen_range(0.6, 1.2),
                velocity: Vec2::from_angle(gen_range(0.0, TAU)) * speed * gen_range(0.2, 1.0),
            }));
        }
    }
}

impl Lifecycle for Effects {
    fn update(&mut self, cx: &mut Context) {
        let fade = (-5.0 * cx.dt()).exp();
        self.shake = (self.shake - cx.dt()).max(0.0);
        self.sparks.retain_mut(|spark| {
            spark.position += spark.velocity * cx.dt();
            spark.velocity *= fade;
            spark.radius *= fade;
            spark.radius > 0.02
        });
    }

    fn restored(&mut self, _: &mut Context) {
        self.sparks.clear();
        self.shake = 0.0;
    }
}
