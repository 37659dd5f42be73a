//! Gives the tree the image's shape.

use super::Staging;
use crate::error::{Error, ErrorKind, Result};
use crate::id::ObjectId;
use crate::state::by_id::ById;
use crate::state::difference::Difference;
use crate::state::image::SavedNode;
use crate::tree::{Links, NOWHERE, Place, Pos};
use crate::world::{Edit, Touch};

impl Staging<'_, '_> {
    pub(super) fn remove_objects(&mut self, live: &[Pos], kept: &mut ById) {
        for &pos in live {
            if kept.find(self.world.tree[pos].id).is_none() {
                self.world.stage_death(self.change, pos);
                while self.world.tree.first_transient(pos) != NOWHERE {
                    self.world.stage_removal(self.change, self.world.tree.first_transient(pos));
                }
            }
        }
    }

    /// A subtree's restore must not reach for an object that is now outside it.
    pub(super) fn refuse_strays(&self, difference: &Difference<'_>) -> Result<()> {
        let tree = &self.world.tree;
        let mut inside = ById::new(difference.live_nodes.iter().map(|&pos| tree[pos].id));
        let mut outside =
            difference.saved_nodes.iter().filter(|node| inside.find(node.id).is_none());
        let Some(stray) = outside.find_map(|node| tree.position(node.id)) else { return Ok(()) };
        let text = format!(
            "the snapshot has {}, which is now outside the subtree, at {}",
            tree[stray].id,
            tree.path(stray)
        );
        Err(Error::new(ErrorKind::InvalidTree, text)
            .on(tree[stray].id)
            .note(self.call)
            .help("move it back, restore a subtree that holds both places, or spawn a copy"))
    }

    pub(super) fn shape_objects(&mut self, saved: &[&SavedNode]) -> Result<()> {
        let (image, tree) = (self.image, &mut self.world.tree);
        let mut next_id = if image.is_subtree { tree.next_ids[0].get() } else { image.next_id };
        let mut placed = Vec::with_capacity(saved.len());
        for node in saved {
            next_id = next_id.max(node.id.0 + 1);
            let known = tree.position(node.id);
            let pos = known
                .unwrap_or_else(|| tree.insert(node.id, &mut node.name.clone(), node.switches, 0));
            self.change.born.extend(known.is_none().then_some(pos));
            placed.push((pos, known.is_none()));
        }
        tree.next_ids[0].set(next_id);

        for (node, (pos, is_new)) in saved.iter().zip(placed) {
            let tree = &mut self.world.tree;
            let at = |id| {
                if id == ObjectId::NONE { NOWHERE } else { tree.position(id).unwrap_or(NOWHERE) }
            };
            let before = tree[pos].links;
            let mut links = Links { first_child: at(node.first_child), ..before };
            // The top stays among its present siblings.
            if node.id != image.top {
                (links.parent, links.next, links.prev) =
                    (at(node.parent), at(node.next), at(node.prev));
            }
            if is_new {
                tree.replace_links(pos, links);
                self.change.switched.push(pos);
                if node.id == image.top {
                    let parent = self.parent_for_top(node)?;
                    self.world.stage_place(self.change, pos, Place::last_under(parent));
                }
                continue;
            }
            if *tree.name(pos) != node.name {
                self.change.renamed.push((pos, tree.replace_name(pos, node.name.clone())));
            }
            if links != before {
                self.world.edit(self.change, Edit::Links(pos, links));
            }
            if links.parent != before.parent {
                self.change.touched.push((pos, Touch::Moved));
                self.change.switched.push(pos);
            }
            self.world.stage_switches(self.change, pos, node.switches);
        }
        Ok(())
    }

    /// Where a subtree that is gone comes back.
    fn parent_for_top(&self, top: &SavedNode) -> Result<Pos> {
        let parent =
            self.world.tree.position(top.parent).filter(|pos| !self.change.born.contains(pos));
        parent.filter(|_| !top.parent.is_transient()).ok_or_else(|| {
            let text = format!(
                "{:?} cannot come back, because its parent {} is gone",
                top.name.as_str(),
                top.parent
            );
            Error::new(ErrorKind::NoSuchObject, text)
                .on(top.parent)
                .note(self.call)
                .help("spawn a copy elsewhere")
        })
    }
}
