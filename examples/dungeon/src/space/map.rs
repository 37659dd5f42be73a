//! A level's walls and pits.

use di_core::prelude::*;
use glam::{IVec2, Vec2, ivec2};
use memento::prelude::*;

/// One square of a [`Map`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tile {
    /// Open to all.
    Ground,
    /// `#` stops bodies and bullets, and so does `t`, which bears a torch.
    Wall,
    /// `~` stops bodies only.
    Pit,
}

/// A service scoped to a level: it sits on the level's object, and `#[inject(recursive)]` finds it
/// from anything inside.
#[derive(Behavior, Memento)]
pub struct Map {
    rows: Vec<String>,
}

impl Map {
    /// The columns and rows of a map. All beyond is wall.
    pub const SIZE: IVec2 = ivec2(31, 17);

    /// Where the hero starts, and where rewards appear.
    pub const MIDDLE: Vec2 = Vec2::new(15.5, 8.5);

    /// A map from a drawing, with a character for each tile.
    pub fn new(drawing: &str) -> Self {
        Self { rows: drawing.lines().map(str::to_owned).collect() }
    }

    /// Every cell, row by row.
    pub fn cells() -> impl Iterator<Item = IVec2> {
        (0..Self::SIZE.y).flat_map(|y| (0..Self::SIZE.x).map(move |x| ivec2(x, y)))
    }

    /// The cell that a point is in.
    pub fn cell(point: Vec2) -> IVec2 {
        point.floor().as_ivec2()
    }

    /// The middle of a cell.
    pub fn center(cell: IVec2) -> Vec2 {
        cell.as_vec2() + 0.5
    }

    /// What is in a cell.
    pub fn tile(&self, cell: IVec2) -> Tile {
        match self.mark(cell) {
            None | Some(b'#' | b't') => Tile::Wall,
            Some(b'~') => Tile::Pit,
            Some(_) => Tile::Ground,
        }
    }

    /// The middle of each cell that is drawn as `mark`.
    pub fn marked(&self, mark: u8) -> impl Iterator<Item = Vec2> {
        Self::cells().filter(move |&cell| self.mark(cell) == Some(mark)).map(Self::center)
    }

    /// Whether no wall stands between two points.
    pub fn is_in_sight(&self, from: Vec2, to: Vec2) -> bool {
        let samples = (from.distance(to) * 4.0) as u8;
        (0..samples)
            .map(|sample| from.lerp(to, f32::from(sample) / f32::from(samples)))
            .all(|point| self.tile(Self::cell(point)) != Tile::Wall)
    }

    /// Moves a circle out of any wall or pit that it overlaps, so that it slides along them.
    pub fn push_out(&self, mut center: Vec2, radius: f32) -> Vec2 {
        let (first, last) = (Self::cell(center - radius), Self::cell(center + radius));
        for cell in [first, ivec2(last.x, first.y), ivec2(first.x, last.y), last] {
            if self.tile(cell) != Tile::Ground {
                let away = center - center.clamp(cell.as_vec2(), cell.as_vec2() + 1.0);
                center += away.normalize_or_zero() * (radius - away.length()).max(0.0);
            }
        }
        center
    }

    fn mark(&self, cell: IVec2) -> Option<u8> {
        let row = self.rows.get(usize::try_from(cell.y).ok()?)?;
        row.as_bytes().get(usize::try_from(cell.x).ok()?).copied()
    }
}
