//! What the rules announce. Any type can listen: `#[provides] impl Listener<Notice> for MyType`.

use glam::Vec2;

use crate::progress::Floor;

/// The hero now has this many hearts.
pub struct HeartsChanged(pub u32);

/// The hero now has this much gold.
pub struct GoldChanged(pub u32);

/// The hero has arrived on a floor.
pub struct FloorEntered(pub Floor);

/// This wave of the floor, counted from 1, has begun.
pub struct WaveBegan(pub usize);

/// The last monster of a wave has fallen, and the run goes on.
pub struct WaveCleared;

/// A line for the player to read.
pub struct Notice(pub String);

/// Something happened at a place, which a front end may show or sound.
pub struct Effect(pub EffectKind, pub Vec2);

/// What an [`Effect`] is of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EffectKind {
    /// A bullet struck something.
    Impact,
    /// A monster or an urn was destroyed.
    Death,
    /// A barrel blew up.
    Blast,
    /// The hero was wounded.
    Wound,
    /// The hero is dashing.
    Dash,
    /// An item was picked up.
    Pickup,
}
