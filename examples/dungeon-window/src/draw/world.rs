//! The level, with everything in it and its light.

use di_core::prelude::*;
use dungeon::combat::Health;
use dungeon::space::{Map, Tile};
use dungeon::{Error, Floor, Game, Hero, Look, Sprite};
use macroquad::prelude::*;

use super::pen::Pen;
use super::terrain::draw_terrain;
use super::{creatures, things};
use crate::canvas::{AMBER, BLOOD, FROST, INK, tile_camera};
use crate::effects::Effects;

const FIRE: Color = Color::from_hex(0xff8a2e);

pub struct Painter {
    /// White, fading from the middle to nothing.
    glow: Texture2D,
}

impl Painter {
    pub fn new() -> Self {
        let mut image = Image::gen_image_color(64, 64, BLANK);
        for (x, y) in (0..64).flat_map(|y| (0..64).map(move |x| (x, y))) {
            let distance = uvec2(x, y).as_vec2().distance(Vec2::splat(31.5)) / 31.5;
            image.set_pixel(x, y, WHITE.with_alpha((1.0 - distance).max(0.0).powi(2)));
        }
        Self { glow: Texture2D::from_image(&image) }
    }

    pub fn world(&self, game: &Game) -> Result<(), Error> {
        let engine = &game.engine;
        let (hero, effects) = (engine.global::<Hero>()?, engine.global::<Effects>()?);
        let progress = game.progress()?;
        // The game's own clock, so that every flicker and wing beat rewinds too.
        let time = progress.seconds;
        let mut sprites: Vec<Dep<Sprite>> = engine.all().collect();
        sprites.sort_by_key(|sprite| sprite.borrow().look);

        clear_background(INK);
        set_camera(&tile_camera(effects.borrow().jolt()));
        for map in engine.all::<Map>() {
            self.room(&map.borrow(), progress.floor, time);
        }
        for sprite in &sprites {
            self.light_or_shadow(&sprite.borrow());
        }
        for sprite in &sprites {
            let health = engine.get::<Health>(sprite.object()).ok();
            let health = health.as_ref().map(Dep::borrow);
            draw_sprite(&sprite.borrow(), health.as_deref(), &hero.borrow(), time);
        }
        for spark in &effects.borrow().sparks {
            draw_poly(spark.position.x, spark.position.y, 6, spark.radius, 0.0, spark.color);
        }
        Ok(())
    }

    fn room(&self, map: &Map, floor: Floor, time: f32) {
        draw_terrain(map, floor, time);
        if floor == Floor::Forge {
            for cell in Map::cells().filter(|&cell| map.tile(cell) == Tile::Pit) {
                self.glow(Map::center(cell), 1.9, FIRE.with_alpha(0.2));
            }
        }
        for torch in map.marked(b't') {
            let flicker = (time * 9.0 + torch.x).sin() * 0.12;
            self.glow(torch, 3.8 + flicker, FIRE.with_alpha(0.34));
        }
        for torch in map.marked(b't') {
            things::torch(Pen::at(torch), time + torch.x);
        }
    }

    fn light_or_shadow(&self, sprite: &Sprite) {
        let (drop, radius, color) = match sprite.look {
            Look::Hero => (0.0, 4.0, FROST.with_alpha(0.22)),
            Look::Bolt | Look::Blade => (0.0, 0.9, FROST.with_alpha(0.4)),
            Look::Fireball => (0.0, 1.1, VIOLET.with_alpha(0.6)),
            Look::Heart => (0.0, 0.9, BLOOD.with_alpha(0.4)),
            Look::Coin => (0.0, 0.7, AMBER.with_alpha(0.35)),
            Look::Stairs | Look::Upgrade => (0.0, 2.6, AMBER.with_alpha(0.55)),
            Look::Portal => (0.0, 1.8, VIOLET.with_alpha(0.6)),
            Look::Warden => (0.0, 4.0, BLOOD.with_alpha(0.45)),
            _ => (0.3, 0.8, INK),
        };
        self.glow(sprite.position() + vec2(0.0, drop), radius, color);
    }

    fn glow(&self, center: Vec2, radius: f32, color: Color) {
        let dest_size = Some(Vec2::splat(radius * 2.0));
        let size = DrawTextureParams { dest_size, ..DrawTextureParams::default() };
        draw_texture_ex(&self.glow, center.x - radius, center.y - radius, color, size);
    }
}

fn draw_sprite(sprite: &Sprite, health: Option<&Health>, hero: &Hero, time: f32) {
    let position = sprite.position();
    let is_flashing = match sprite.look {
        Look::Hero => hero.is_recovering() && (time * 8.0).fract() < 0.5,
        _ => health.is_some_and(Health::is_flinching),
    };
    let tint = if is_flashing { WHITE.with_alpha(0.55) } else { BLANK };
    let pen = Pen { tint, ..Pen::at(position) };
    let gaze = (hero.position() - position).normalize_or_zero();
    // Keeps neighbors out of step with each other.
    let own_time = time + position.x * 0.1;
    let floating = pen.shifted(0.0, (own_time * 4.0).sin() * 0.07);
    match sprite.look {
        Look::Hero => creatures::hero(pen, hero.facing(), time),
        Look::Slime => creatures::slime(pen, gaze, own_time),
        Look::Bat => creatures::bat(pen, gaze, own_time),
        Look::Cultist => creatures::cultist(pen, gaze, own_time),
        Look::Knight => creatures::knight(pen, gaze, own_time),
        Look::Warden => creatures::warden(pen, gaze, time),
        Look::Stairs => things::stairs(pen),
        Look::Portal => things::portal(pen, time),
        Look::Barrel => things::barrel(pen),
        Look::Urn => things::urn(pen),
        Look::Coin => things::coin(floating, own_time),
        Look::Heart => things::heart(floating),
        Look::Upgrade => things::upgrade(floating),
        Look::Shield => things::shield(pen),
        Look::Blade => things::blade(pen, time),
        Look::Bolt => things::missile(pen.turned(sprite.heading()), 0.09, 0x6fd6ff),
        Look::Fireball => things::missile(pen.turned(sprite.heading()), 0.18, 0xe65cff),
    }
    if let Some(left) = health.map(Health::fraction).filter(|&left| left < 1.0) {
        let bar = Pen::at(position).scaled(if sprite.look == Look::Warden { 2.2 } else { 1.0 });
        bar.rect(-0.43, -0.81, 0.86, 0.14, 0x0d0b14);
        bar.rect(-0.4, -0.78, 0.8 * left, 0.08, 0xff4a62);
    }
}
