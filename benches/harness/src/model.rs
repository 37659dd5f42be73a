//! The data and the arithmetic that every side uses, so that their results can be equal to the bit.

use serde::{Deserialize, Serialize};

/// The seconds in a frame.
pub const STEP: f32 = 1.0 / 60.0;
/// The calls in one sample of a case that is too short for the clock.
pub const CALLS: usize = 2_000;

pub type Vec3 = [f32; 3];

/// The 32 bytes of state in one object.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Body {
    pub position: Vec3,
    pub velocity: Vec3,
    pub hp: f32,
    pub max_hp: f32,
}

impl Body {
    /// A body that differs from its neighbours in every part, with fractions as in real play.
    #[inline]
    pub fn new(seed: usize) -> Self {
        let x = seed as f32 * 0.37;
        Self {
            position: [x, x * 0.5, -x],
            velocity: [1.0 + x * 0.01, 2.0, 0.25],
            hp: 50.0 + x,
            max_hp: 100.0 + x,
        }
    }

    /// A hash of the state. Worlds sum these, since each has its own order.
    pub fn digest(&self) -> u64 {
        let fields = self.position.iter().chain(&self.velocity).chain([&self.hp, &self.max_hp]);
        let mix = |hash: u64, field: &f32| {
            (hash ^ u64::from(field.to_bits())).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        };
        fields.fold(1, mix) >> 24
    }
}

/// The scale of a parent.
#[inline]
pub fn scale(group: usize) -> f32 {
    1.0 + (group % 7) as f32 * 0.25
}

/// The work of a frame for one object.
#[inline]
pub fn advance(position: &mut Vec3, velocity: &Vec3, factor: f32) {
    position[0] += velocity[0] * factor;
    position[1] += velocity[1] * factor;
    position[2] += velocity[2] * factor;
}

/// How many times to repeat a pass over `objects` so that it is long enough to time.
pub fn passes(objects: usize) -> usize {
    (10_000 / objects).max(1)
}
