//! Dealing damage and taking it.

mod damage;
mod gun;
mod hazards;
mod health;

pub use damage::{Damageable, Hitbox, Team};
pub use gun::{Bullet, Gun};
pub(crate) use hazards::{Spikes, barrel, blade, shield};
pub use health::{Health, OnDeath};
