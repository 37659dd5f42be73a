//! Floors, walls and pits.

use dungeon::Floor;
use dungeon::space::{Map, Tile};
use macroquad::prelude::*;

struct Palette {
    ground: u32,
    wall_top: u32,
    wall_face: u32,
    pit: u32,
    ripple: u32,
}

const CRYPT: Palette = Palette {
    ground: 0x272a3f,
    wall_top: 0x596082,
    wall_face: 0x393d5a,
    pit: 0x123c52,
    ripple: 0x3d8fa8,
};
const FORGE: Palette = Palette {
    ground: 0x30232a,
    wall_top: 0x70524e,
    wall_face: 0x4a3234,
    pit: 0xb8391a,
    ripple: 0xffa23e,
};

pub fn draw_terrain(map: &Map, floor: Floor, time: f32) {
    let palette = match floor {
        Floor::Crypt => &CRYPT,
        Floor::Forge => &FORGE,
    };
    for cell in Map::cells() {
        // The same cell always gets the same wear.
        let wear = ((cell.x * 73 + cell.y * 151 + cell.x * cell.y * 37) % 17) as f32 / 17.0;
        let fill = |x: f32, y: f32, width, height, hex, light: f32| {
            let Color { r, g, b, .. } = Color::from_hex(hex);
            let color = Color::new(r * light, g * light, b * light, 1.0);
            draw_rectangle(cell.x as f32 + x, cell.y as f32 + y, width, height, color);
        };
        let (above, below) = (map.tile(cell - IVec2::Y), map.tile(cell + IVec2::Y));
        match map.tile(cell) {
            Tile::Ground => {
                fill(0.0, 0.0, 1.0, 1.0, palette.ground, 0.8);
                fill(0.03, 0.03, 0.94, 0.94, palette.ground, 0.92 + wear * 0.2);
                if wear > 0.8 {
                    fill(wear - 0.6, 0.6, 0.16, 0.06, palette.ground, 1.4);
                    fill(wear - 0.3, 0.3, 0.08, 0.06, palette.ground, 0.7);
                }
                if above == Tile::Wall {
                    fill(0.0, 0.0, 1.0, 0.2, palette.ground, 0.6);
                }
            }
            Tile::Wall => {
                fill(0.0, 0.0, 1.0, 1.0, palette.wall_top, 0.85);
                fill(0.04, 0.04, 0.92, 0.92, palette.wall_top, 0.94 + wear * 0.1);
                if below != Tile::Wall {
                    fill(0.0, 0.44, 1.0, 0.56, palette.wall_face, 0.65);
                    fill(0.0, 0.4, 1.0, 0.06, palette.wall_top, 1.25);
                    for (x, y, width) in [(0.02, 0.5, 0.46), (0.52, 0.5, 0.46), (0.02, 0.76, 0.96)]
                    {
                        fill(x, y, width, 0.21, palette.wall_face, 0.9 + (wear + x) % 1.0 * 0.25);
                    }
                }
            }
            Tile::Pit => {
                let sway = (time * 1.5 + wear * 9.0).sin();
                fill(0.0, 0.0, 1.0, 1.0, palette.pit, 1.0);
                fill(0.3 + sway * 0.15, 0.42, 0.36, 0.06, palette.ripple, 0.85 + sway * 0.15);
                fill(0.4 - sway * 0.25, 0.76, 0.2, 0.06, palette.ripple, 0.8);
                if above != Tile::Pit {
                    fill(0.0, 0.0, 1.0, 0.24, palette.wall_face, 0.55);
                }
            }
        }
    }
}
