//! An open menu.

use macroquad::prelude::*;

use super::creatures;
use super::pen::Pen;
use crate::canvas::{
    AMBER, Align, CANVAS, INK, MUTED, PAPER, band, pixel_camera, write, write_centered,
};
use crate::menu::Menu;

const KEYS: [(&str, &str); 7] = [
    ("WASD", "walk"),
    ("Arrows", "or mouse: shoot"),
    ("Space", "dash"),
    ("R", "rewind"),
    ("F5", "quicksave"),
    ("F9", "quickload"),
    ("Esc", "pause"),
];

pub fn menu(menu: &Menu) {
    set_camera(&pixel_camera());
    band(0.0, CANVAS.y, INK.with_alpha(0.66));
    title(menu.title);
    entries(menu);

    band(CANVAS.y - 72.0, CANVAS.y, INK);
    for (column, (key, purpose)) in (-3_i8..).zip(KEYS) {
        let x = CANVAS.x / 2.0 + f32::from(column) * 132.0;
        write(key, vec2(x, CANVAS.y - 38.0), Align::Center, 32, PAPER);
        write(purpose, vec2(x, CANVAS.y - 16.0), Align::Center, 16, MUTED);
    }
}

fn title(text: &str) {
    write_centered(text, 160.0, 96, AMBER);
    let (time, apart) = (get_time() as f32, text.len() as f32 * 21.0 + 64.0);
    let mascot = |side: f32| Pen::at(vec2(CANVAS.x / 2.0 + side * apart, 136.0)).scaled(64.0);
    creatures::hero(mascot(-1.0), Vec2::X, time);
    creatures::slime(mascot(1.0), Vec2::NEG_X, time);
}

fn entries(menu: &Menu) {
    let Rect { x, y, w, h } = menu.row(0).combine_with(menu.row(menu.entries.len() - 1));
    draw_rectangle(x - 14.0, y - 14.0, w + 28.0, h + 28.0, Color::from_hex(0x393d5a));
    draw_rectangle(x - 12.0, y - 12.0, w + 24.0, h + 24.0, Color::from_hex(0x171422));

    for (index, entry) in menu.entries.iter().enumerate() {
        let Rect { x, y, w, h } = menu.row(index);
        if index == menu.cursor {
            draw_rectangle(x, y, w, h, AMBER.with_alpha(0.14));
            draw_rectangle(x, y, 4.0, h, AMBER);
        }
        let color = match entry.action {
            None => MUTED.with_alpha(0.6),
            Some(_) if index == menu.cursor => AMBER,
            Some(_) => PAPER,
        };
        write(entry.label, vec2(x + 20.0, y + 29.0), Align::Left, 32, color);
        write(&entry.detail, vec2(x + w - 20.0, y + 29.0), Align::Right, 32, color);
    }
}
