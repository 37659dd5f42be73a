//! The status bar, and the lines shown over the level.

use dungeon::{Error, Game, Hero, Outcome};
use macroquad::prelude::*;

use super::pen::Pen;
use super::things;
use crate::canvas::{
    AMBER, Align, BAR, BLOOD, CANVAS, FROST, INK, MUTED, PAPER, band, pixel_camera, write,
    write_centered,
};

const UNLIT: Color = Color::from_hex(0x2c2840);

pub fn status_bar(game: &Game) -> Result<(), Error> {
    let hud = game.hud()?;
    let hud = hud.borrow();
    let icon = |x| Pen::at(vec2(x, BAR / 2.0)).scaled(52.0);
    set_camera(&pixel_camera());
    band(0.0, BAR, INK);

    for index in 0..Hero::MAX_HEARTS {
        let tint = if index < hud.hearts { BLANK } else { UNLIT };
        things::heart(Pen { tint, ..icon(32.0 + index as f32 * 32.0) });
    }
    things::coin(icon(250.0), 0.0);
    write(&hud.gold.to_string(), vec2(268.0, 36.0), Align::Left, 32, AMBER);

    write_centered(&hud.floor.to_string(), 30.0, 32, PAPER);
    let waves = hud.floor.waves();
    for wave in 0..waves {
        let x = CANVAS.x / 2.0 + (wave as f32 - waves as f32 / 2.0) * 28.0;
        draw_rectangle(x + 2.0, 41.0, 24.0, 5.0, if wave < hud.wave { AMBER } else { UNLIT });
    }

    let left = CANVAS.x - 200.0;
    write("hold R", vec2(left - 12.0, 32.0), Align::Right, 16, MUTED);
    write("REWIND", vec2(left, 22.0), Align::Left, 16, FROST);
    draw_rectangle(left, 28.0, 180.0, 10.0, UNLIT);
    draw_rectangle(left, 28.0, 180.0 * game.rewind_reserve(), 10.0, FROST);
    Ok(())
}

/// The end of the run, or else the HUD's banner.
pub fn headline(game: &Game) -> Result<(), Error> {
    let progress = game.progress()?;
    set_camera(&pixel_camera());
    if let Some(outcome) = progress.outcome {
        let (title, color, advice) = match outcome {
            Outcome::Won => ("THE DUNGEON IS YOURS", AMBER, "Esc opens the menu"),
            Outcome::Lost => ("YOU FELL", BLOOD, "Hold R to turn back time"),
        };
        band(220.0, 400.0, INK.with_alpha(0.85));
        write_centered(title, 290.0, 64, color);
        write_centered(&progress.to_string(), 334.0, 32, MUTED);
        write_centered(advice, 372.0, 32, PAPER);
    } else if let Some(banner) = &game.hud()?.borrow().banner {
        write_centered(&banner.text, 190.0, 64, PAPER.with_alpha(banner.seconds_left.min(1.0)));
    }
    Ok(())
}

/// The HUD's notices, stacked upward from `bottom`.
pub fn notices(game: &Game, mut bottom: f32) -> Result<(), Error> {
    set_camera(&pixel_camera());
    for notice in game.hud()?.borrow().notices.iter().rev() {
        let alpha = (notice.seconds_left * 2.0).min(1.0);
        // An error is long, and gets smaller letters.
        let size = if notice.text.len() > 60 { 16 } else { 32 };
        let text = wrap_text(&notice.text, None, size, 1.0, CANVAS.x - 48.0);
        for line in text.lines().rev() {
            let width = measure_text(line, None, size, 1.0).width + 24.0;
            let (left, height) = ((CANVAS.x - width) / 2.0, f32::from(size));
            draw_rectangle(left, bottom - height, width, height, INK.with_alpha(alpha * 0.85));
            write_centered(line, bottom - height / 4.0, size, PAPER.with_alpha(alpha));
            bottom -= height;
        }
    }
    Ok(())
}

/// The look of a tape that runs backward.
pub fn rewind() {
    set_camera(&pixel_camera());
    band(BAR, CANVAS.y, FROST.with_alpha(0.12));
    for stripe in 0..6_u8 {
        let offset = f32::from(stripe) * 97.0 - get_time() as f32 * 240.0;
        let y = BAR + offset.rem_euclid(CANVAS.y - BAR);
        band(y, y + 3.0, FROST.with_alpha(0.16));
    }
    write_centered("<< REWIND", 190.0, 64, FROST);
}
