//! The hero and the monsters. `gaze` is the way each looks, and `time` drives its motion.

use macroquad::prelude::*;

use super::pen::Pen;

const SIDES: [f32; 2] = [-1.0, 1.0];
const DARK: u32 = 0x14101e;

fn eyes(pen: Pen, gaze: Vec2, apart: f32, radius: f32, color: u32) {
    for side in SIDES {
        pen.circle(side * apart + gaze.x * 0.06, gaze.y * 0.04, radius, color);
    }
}

pub fn hero(pen: Pen, gaze: Vec2, time: f32) {
    let pen = pen.shifted(0.0, (time * 6.0).sin() * 0.02);
    pen.polygon(&[(-0.18, -0.1), (0.18, -0.1), (0.34, 0.4), (-0.34, 0.4)], 0x3b7fe0);
    pen.rect(-0.26, 0.15, 0.52, 0.07, 0xffc857);
    pen.circle(0.0, -0.14, 0.23, 0xf6d3ac);
    eyes(pen.shifted(0.0, -0.11), gaze, 0.09, 0.04, DARK);
    pen.oval(0.0, -0.3, 0.38, 0.1, 0x2c5fc0);
    pen.polygon(&[(-0.22, -0.32), (0.1, -0.8), (0.22, -0.32)], 0x4a94f0);
    let wand = pen.shifted(0.0, 0.08).turned(gaze.to_angle());
    wand.rect(0.2, -0.035, 0.36, 0.07, 0xb98552);
    wand.circle(0.58, 0.0, 0.09, 0xc8f4ff);
}

pub fn slime(pen: Pen, gaze: Vec2, time: f32) {
    let squash = (time * 7.0).sin() * 0.05;
    pen.oval(0.0, 0.1 + squash, 0.44 + squash, 0.34 - squash, 0x2f9150);
    pen.oval(0.0, 0.05 + squash, 0.38 + squash, 0.29 - squash, 0x62d26f);
    pen.oval(-0.16, -0.11 + squash, 0.09, 0.05, 0xd2ffd0);
    eyes(pen.shifted(0.0, 0.06 + squash), gaze, 0.13, 0.06, DARK);
}

pub fn bat(pen: Pen, gaze: Vec2, time: f32) {
    let flap = (time * 18.0).sin() * 0.22;
    let pen = pen.shifted(0.0, -0.1);
    for side in SIDES {
        let wing = [(0.0, 0.0), (0.26, flap - 0.24), (0.6, flap), (0.34, 0.06), (0.2, 0.18)];
        pen.polygon(&wing.map(|(x, y)| (x * side, y)), 0x8a5cd6);
        pen.polygon(&[(0.02 * side, -0.12), (0.16 * side, -0.33), (0.18 * side, 0.0)], 0xb48af2);
    }
    pen.circle(0.0, 0.0, 0.19, 0xb48af2);
    eyes(pen, gaze * 0.5, 0.075, 0.04, DARK);
}

pub fn cultist(pen: Pen, gaze: Vec2, time: f32) {
    let hem = (time * 4.0).sin() * 0.04;
    pen.polygon(&[(0.0, -0.5), (0.38 + hem, 0.42), (-0.38 + hem, 0.42)], 0xb02e4a);
    pen.rect(-0.04, 0.0, 0.08, 0.42, 0xffc857);
    pen.polygon(&[(0.0, -0.62), (0.23, -0.28), (-0.23, -0.28)], 0xd9435f);
    pen.circle(0.0, -0.17, 0.26, 0xd9435f);
    pen.circle(0.0, -0.15, 0.18, DARK);
    eyes(pen.shifted(0.0, -0.15), gaze * 0.6, 0.07, 0.04, 0xffd75e);
}

pub fn knight(pen: Pen, gaze: Vec2, time: f32) {
    let pen = pen.turned((time * 6.0).sin() * 0.07);
    pen.polygon(&[(-0.36, -0.05), (0.36, -0.05), (0.26, 0.46), (-0.26, 0.46)], 0x7d889f);
    pen.rect(-0.29, 0.24, 0.58, 0.07, 0x3b3f52);
    for side in SIDES {
        pen.circle(side * 0.36, 0.03, 0.15, 0xaab5c9);
    }
    pen.oval(0.0, -0.52, 0.09, 0.16, 0xe0455f);
    pen.circle(0.0, -0.2, 0.28, 0xc9d3e3);
    pen.rect(-0.22, -0.25, 0.44, 0.13, DARK);
    eyes(pen.shifted(0.0, -0.185), gaze * 0.6, 0.09, 0.04, 0xff6b57);
}

pub fn warden(pen: Pen, gaze: Vec2, time: f32) {
    let pen = pen.shifted(0.0, (time * 2.5).sin() * 0.08);
    for side in SIDES {
        let horn = [(0.8, -0.7), (0.82, -1.35), (1.08, -0.66), (0.7, -0.2), (0.45, -0.6)];
        pen.polygon(&horn.map(|(x, y)| (x * side, y)), 0xeadcc0);
    }
    pen.circle(0.0, 0.0, 0.9, 0x6e1c3a);
    pen.circle(0.0, -0.05, 0.8, 0xb5304f);
    pen.oval(0.0, -0.18, 0.48, 0.34, 0xfff2c4);
    pen.circle(gaze.x * 0.18, gaze.y * 0.08 - 0.18, 0.24, 0xff9a2e);
    pen.oval(gaze.x * 0.22, gaze.y * 0.1 - 0.18, 0.07, 0.19, DARK);
    pen.oval(0.0, 0.45, 0.44, 0.17, DARK);
    for x in [-0.27, -0.09, 0.09, 0.27] {
        pen.polygon(&[(x - 0.08, 0.31), (x + 0.08, 0.31), (x, 0.52)], 0xfff2c4);
    }
}
