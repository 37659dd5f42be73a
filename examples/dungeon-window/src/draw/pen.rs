//! Shapes around a point.

use macroquad::prelude::*;

/// Draws shapes relative to an origin, scaled and turned, in colors written as `0xrrggbb`.
#[derive(Clone, Copy)]
pub struct Pen {
    pub origin: Vec2,
    pub scale: f32,
    pub angle: f32,
    /// Mixed into every color as far as its alpha says, as for the flash of a hit.
    pub tint: Color,
}

impl Pen {
    pub fn at(origin: Vec2) -> Self {
        Self { origin, scale: 1.0, angle: 0.0, tint: BLANK }
    }

    pub fn shifted(self, x: f32, y: f32) -> Self {
        Self { origin: self.point(x, y), ..self }
    }

    pub fn turned(self, angle: f32) -> Self {
        Self { angle: self.angle + angle, ..self }
    }

    pub fn scaled(self, factor: f32) -> Self {
        Self { scale: self.scale * factor, ..self }
    }

    pub fn circle(self, x: f32, y: f32, radius: f32, color: u32) {
        self.oval(x, y, radius, radius, color);
    }

    pub fn oval(self, x: f32, y: f32, across: f32, down: f32, color: u32) {
        let (center, radii) = (self.point(x, y), vec2(across, down) * self.scale);
        let degrees = self.angle.to_degrees();
        draw_ellipse(center.x, center.y, radii.x, radii.y, degrees, self.color(color));
    }

    /// A rectangle, from its top left corner.
    pub fn rect(self, x: f32, y: f32, width: f32, height: f32, color: u32) {
        self.polygon(&[(x, y), (x + width, y), (x + width, y + height), (x, y + height)], color);
    }

    /// A polygon whose first corner sees all the others.
    pub fn polygon(self, corners: &[(f32, f32)], color: u32) {
        for edge in corners[1..].windows(2) {
            let [a, b, c] = [corners[0], edge[0], edge[1]].map(|(x, y)| self.point(x, y));
            draw_triangle(a, b, c, self.color(color));
        }
    }

    fn point(self, x: f32, y: f32) -> Vec2 {
        self.origin + Vec2::from_angle(self.angle).rotate(vec2(x, y)) * self.scale
    }

    fn color(self, hex: u32) -> Color {
        let mixed = Color::from_hex(hex).to_vec().lerp(self.tint.to_vec(), self.tint.a);
        Color::from_vec(mixed).with_alpha(1.0)
    }
}
