//! What steers the hero.

use glam::Vec2;

/// A keyboard, an autopilot or a test's stand-in. The hero injects it as `dyn Controls`.
pub trait Controls {
    /// What the player wants now.
    fn intent(&self) -> Intent;
}

/// What the player wants in one step.
#[derive(Clone, Copy, Debug, Default)]
pub struct Intent {
    /// The direction to walk in, or zero to stand.
    pub walk: Vec2,
    /// The direction to shoot in, or zero to hold fire.
    pub shoot: Vec2,
    /// Whether to dash.
    pub dash: bool,
}
