//! A picture of a fixed size, fitted into a window of any size, and text on it.

use dungeon::space::Map;
use macroquad::prelude::*;

/// The pixels of a tile.
const TILE: f32 = 32.0;
/// The height of the status bar, which is above the map.
pub const BAR: f32 = 56.0;
pub const CANVAS: Vec2 = vec2(Map::SIZE.x as f32 * TILE, Map::SIZE.y as f32 * TILE + BAR);

pub const INK: Color = Color::from_hex(0x0d0b14);
pub const PAPER: Color = Color::from_hex(0xf2ead8);
pub const MUTED: Color = Color::from_hex(0x8f89a6);
pub const AMBER: Color = Color::from_hex(0xffc857);
pub const BLOOD: Color = Color::from_hex(0xff4a62);
pub const FROST: Color = Color::from_hex(0x6fd6ff);

/// Sees the canvas in its own pixels.
pub fn pixel_camera() -> Camera2D {
    camera(CANVAS / 2.0, 1.0)
}

/// Sees the canvas in the map's tiles.
pub fn tile_camera(shift: Vec2) -> Camera2D {
    camera((CANVAS / 2.0 - vec2(0.0, BAR)) / TILE + shift, TILE)
}

/// Where the mouse points, in a camera's units.
pub fn pointer(camera: &Camera2D) -> Vec2 {
    camera.screen_to_world(mouse_position().into())
}

fn camera(target: Vec2, pixels_per_unit: f32) -> Camera2D {
    let window = vec2(screen_width(), screen_height());
    let zoom = 2.0 * (window / CANVAS).min_element() * pixels_per_unit / window;
    Camera2D { target, zoom, ..Camera2D::default() }
}

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Center,
    Right,
}

/// Writes a line with a shadow. `size` is a multiple of 16, at which the pixel font is crisp.
pub fn write(text: &str, at: Vec2, align: Align, size: u16, color: Color) {
    let width = measure_text(text, None, size, 1.0).width;
    let x = match align {
        Align::Left => at.x,
        Align::Center => (at.x - width / 2.0).round(),
        Align::Right => (at.x - width).round(),
    };
    let font_scale = f32::from(size / 16);
    for (drop, color) in [(font_scale, INK.with_alpha(color.a)), (0.0, color)] {
        let style = TextParams { font_size: 16, font_scale, color, ..TextParams::default() };
        draw_text_ex(text, x + drop, at.y + drop, style);
    }
}

/// Writes a line in the middle of the canvas's width.
pub fn write_centered(text: &str, y: f32, size: u16, color: Color) {
    write(text, vec2(CANVAS.x / 2.0, y), Align::Center, size, color);
}

/// Covers the canvas's whole width between two heights.
pub fn band(top: f32, bottom: f32, color: Color) {
    draw_rectangle(0.0, top, CANVAS.x, bottom - top, color);
}
