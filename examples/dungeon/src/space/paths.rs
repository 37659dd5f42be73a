//! The way to a goal from everywhere on a map.

use std::collections::VecDeque;

use glam::{IVec2, Vec2};

use super::map::{Map, Tile};

/// How many steps each cell is from a goal.
#[derive(Default)]
pub struct Paths {
    steps: [[Option<u16>; Map::SIZE.x as usize]; Map::SIZE.y as usize],
}

impl Paths {
    /// Searches outward from `goal`.
    pub fn to(goal: IVec2, map: &Map) -> Self {
        let mut paths = Self::default();
        let mut frontier = VecDeque::from([(goal, 0)]);
        while let Some((cell, steps)) = frontier.pop_front() {
            let row = paths.steps.get_mut(cell.y as usize);
            if let Some(unvisited @ None) = row.and_then(|row| row.get_mut(cell.x as usize))
                && map.tile(cell) == Tile::Ground
            {
                *unvisited = Some(steps);
                let sides = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
                frontier.extend(sides.map(|side| (cell + side, steps + 1)));
            }
        }
        paths
    }

    /// The next point to walk to. `None` in the goal's own cell, or if there is no way.
    pub fn waypoint(&self, from: Vec2) -> Option<Vec2> {
        let here = Map::cell(from);
        let is_open = |x, y| self.steps(here + IVec2::new(x, y)).is_some();
        let (_, best) = (-1..=1)
            .flat_map(|y| (-1..=1).map(move |x| IVec2::new(x, y)))
            // A diagonal step may not cut a corner.
            .filter(|step| is_open(step.x, 0) && is_open(0, step.y))
            .filter_map(|step| Some((self.steps(here + step)?, here + step)))
            .min_by_key(|&(steps, _)| steps)?;
        (best != here).then(|| Map::center(best))
    }

    fn steps(&self, cell: IVec2) -> Option<u16> {
        *self.steps.get(cell.y as usize)?.get(cell.x as usize)?
    }
}
