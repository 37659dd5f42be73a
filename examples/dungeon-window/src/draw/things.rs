//! Scenery, items and missiles.

use std::f32::consts::TAU;

use super::pen::Pen;

pub fn torch(pen: Pen, time: f32) {
    let flicker = (time * 11.0).sin() * 0.03;
    pen.rect(-0.05, 0.12, 0.1, 0.3, 0x6b4526);
    pen.oval(0.0, -0.02, 0.13, 0.2 + flicker, 0xff8a2e);
    pen.oval(flicker, 0.04, 0.07, 0.11, 0xffeaa0);
}

pub fn stairs(pen: Pen) {
    pen.rect(-0.56, -0.5, 1.12, 1.06, 0xffc857);
    pen.rect(-0.5, -0.44, 1.0, 0.94, 0x0d0b14);
    for (y, half, color) in [(0.3, 0.48, 0xaab0d0), (0.06, 0.42, 0x767c9e), (-0.18, 0.36, 0x484c6a)]
    {
        pen.rect(-half, y, half * 2.0, 0.18, color);
    }
}

pub fn portal(pen: Pen, time: f32) {
    pen.circle(0.0, 0.0, 0.44, 0xc06bff);
    pen.circle(0.0, 0.0, 0.38, 0x1c0f33);
    for arm in 0..5_u8 {
        let arm = pen.turned(time * 5.0 + f32::from(arm) * TAU / 5.0);
        arm.polygon(&[(0.08, 0.0), (0.36, 0.1), (0.3, 0.24)], 0xc06bff);
    }
}

pub fn barrel(pen: Pen) {
    pen.oval(0.0, 0.02, 0.38, 0.42, 0xb8452c);
    pen.rect(-0.37, -0.13, 0.74, 0.06, 0x3a2a2c);
    pen.rect(-0.32, 0.24, 0.64, 0.06, 0x3a2a2c);
    pen.oval(0.0, -0.28, 0.27, 0.12, 0xe0703f);
    pen.polygon(&[(0.0, -0.04), (0.13, 0.2), (-0.13, 0.2)], 0xffd75e);
}

pub fn urn(pen: Pen) {
    pen.rect(-0.13, -0.3, 0.26, 0.2, 0x9c7f5e);
    pen.oval(0.0, 0.1, 0.29, 0.28, 0xb99a72);
    pen.rect(-0.28, 0.04, 0.56, 0.07, 0x3f7f88);
    pen.oval(0.0, -0.3, 0.19, 0.08, 0xd3b68c);
    pen.oval(0.0, -0.3, 0.12, 0.04, 0x2a2024);
}

pub fn coin(pen: Pen, time: f32) {
    let width = 0.06 + (time * 4.0).cos().abs() * 0.12;
    pen.oval(0.0, 0.0, width, 0.18, 0xd9962b);
    pen.oval(0.0, 0.0, width * 0.7, 0.13, 0xffe07a);
}

pub fn heart(pen: Pen) {
    pen.circle(-0.12, -0.08, 0.145, 0xff4a62);
    pen.circle(0.12, -0.08, 0.145, 0xff4a62);
    pen.polygon(&[(-0.24, 0.0), (0.24, 0.0), (0.0, 0.27)], 0xff4a62);
    pen.circle(-0.13, -0.11, 0.045, 0xffd0d6);
}

pub fn upgrade(pen: Pen) {
    pen.polygon(&[(0.0, -0.44), (0.3, 0.0), (0.0, 0.44), (-0.3, 0.0)], 0x2fc9b0);
    pen.polygon(&[(0.0, -0.44), (0.0, 0.44), (-0.3, 0.0)], 0x8ff7e2);
    pen.polygon(&[(0.0, -0.44), (0.0, 0.0), (-0.3, 0.0)], 0xe4fff9);
}

pub fn shield(pen: Pen) {
    let outline = [(-0.24, -0.28), (0.24, -0.28), (0.24, 0.08), (0.0, 0.34), (-0.24, 0.08)];
    pen.polygon(&outline, 0xdfe6f2);
    pen.scaled(0.68).polygon(&outline, 0x5a6486);
}

pub fn blade(pen: Pen, time: f32) {
    for point in 0..4_u8 {
        let point = pen.turned(time * 14.0 + f32::from(point) * TAU / 4.0);
        point.polygon(&[(0.0, -0.12), (0.38, -0.04), (0.0, 0.12)], 0xd6f5ff);
    }
    pen.circle(0.0, 0.0, 0.07, 0x3b7fe0);
}

/// Flies to the right, unless the pen is turned.
pub fn missile(pen: Pen, radius: f32, color: u32) {
    pen.polygon(&[(0.0, -radius), (0.0, radius), (-0.55, 0.0)], color);
    pen.circle(0.0, 0.0, radius, color);
    pen.circle(0.0, 0.0, radius * 0.55, 0xffffff);
}
