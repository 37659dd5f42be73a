//! The tree of objects as text.

use std::fmt;

use super::escape::visible;
use crate::tree::{INACTIVE, PAUSED, Pos, ROOT};
use crate::world::World;

/// Deeper lines give their depth as a number, so the text of a long chain stays linear in size.
const DRAWN_LEVELS: usize = 32;

pub(super) struct Outline<'a>(pub &'a World);

impl fmt::Display for Outline<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tree = &self.0.tree;
        // The objects still to print, each with its depth and whether a sibling follows it.
        let mut pending = vec![(ROOT, 0, false)];
        let mut continues: Vec<bool> = Vec::new();
        while let Some((pos, depth, has_next)) = pending.pop() {
            continues.truncate(depth);
            for &line in continues.iter().take(DRAWN_LEVELS).skip(1) {
                f.write_str(if line { "│  " } else { "   " })?;
            }
            continues.push(has_next);
            if depth > 0 {
                f.write_str(if has_next { "├─ " } else { "└─ " })?;
            }
            if depth > DRAWN_LEVELS {
                write!(f, "(depth {depth}) ")?;
            }
            self.object(pos, f)?;

            let first = pending.len();
            pending.extend(tree.children(pos).map(|child| (child, depth + 1, true)));
            pending[first..].reverse();
            if let Some(last_child) = pending.get_mut(first) {
                last_child.2 = false;
            }
        }
        Ok(())
    }
}

impl Outline<'_> {
    fn object(&self, pos: Pos, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (world, node) = (self.0, &self.0.tree[pos]);
        let name = if pos == ROOT { "/" } else { world.tree.name(pos).as_str() };
        write!(f, "{} {}", visible(name), node.id)?;
        let states = [
            (node.own & INACTIVE != 0, "inactive"),
            (node.own & PAUSED != 0, "paused"),
            (node.id.is_transient(), "transient"),
        ];
        for (_, state) in states.iter().filter(|(holds, _)| *holds) {
            write!(f, " ({state})")?;
        }
        for (index, &member) in world.tree.members(pos).iter().enumerate() {
            write!(f, "{} {}", if index == 0 { ":" } else { "," }, world.info(member).name)?;
            if let Some(name) = world.name_of(member) {
                write!(f, " {name:?}")?;
            }
        }
        writeln!(f)
    }
}
