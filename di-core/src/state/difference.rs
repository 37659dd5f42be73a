//! Narrows a rebuild to the objects and values in which an engine may differ from an image.

use std::sync::Arc;

use super::copier::Page;
use super::image::{Contents, SavedNode};
use super::mirror::{Mirror, entry_of, known_entries};
use super::pages::Pages;
use crate::tree::Pos;
use crate::world::{ColumnId, Member, World};

/// Outside of this, the two are equal.
#[derive(Default)]
pub(super) struct Difference<'a> {
    pub live_nodes: Vec<Pos>,
    pub saved_nodes: Vec<&'a SavedNode>,
    pub live_values: Vec<Member>,
    pub saved_pages: Vec<&'a Arc<Page>>,
    /// Pages that have the same members on both sides, and are copied whole.
    pub pages: Vec<(ColumnId, u32, &'a Page)>,
    /// The columns that differ only in such pages.
    pub settled: Vec<ColumnId>,
}

impl<'a> Difference<'a> {
    pub fn between(world: &World, mirror: &Mirror, image: &'a Contents) -> Self {
        let mut difference = Self::default();
        if image.source == mirror.source && !image.is_subtree {
            difference.compare_trees(world, mirror, image);
            (0..world.columns.len())
                .for_each(|id| difference.compare_column(world, mirror, image, id as ColumnId));
        } else {
            let subtree =
                world.tree.position(image.top).into_iter().flat_map(|top| world.tree.subtree(top));
            difference.live_nodes.extend(subtree.filter(|&pos| !world.tree[pos].id.is_transient()));
            difference
                .live_values
                .extend(difference.live_nodes.iter().flat_map(|&pos| &world.tree[pos].payload));
            difference.saved_nodes.extend(image.nodes());
            difference.saved_pages = image.pages();
        }
        difference
    }

    fn compare_trees(&mut self, world: &World, mirror: &Mirror, image: &'a Contents) {
        let changed = world.tree.changed.borrow().pages().to_vec();
        for number in mirror.tree.differing(&image.tree, changed) {
            self.live_nodes
                .extend(world.tree.page(number).filter(|&pos| !world.tree[pos].id.is_transient()));
            self.saved_nodes
                .extend(image.tree.get(number).into_iter().flat_map(|page| &page.nodes));
        }
    }

    fn compare_column(
        &mut self,
        world: &World,
        mirror: &Mirror,
        image: &'a Contents,
        id: ColumnId,
    ) {
        let (column, pool) = (world.column(id), &world.column(id).pools[0]);
        let mirrored =
            mirror.columns.get(usize::from(id)).and_then(Option::as_ref).map(|saved| &saved.pages);
        let saved = image.columns.get(usize::from(id)).and_then(Option::as_ref);
        let numbers = match (mirrored, saved) {
            (Some(mirrored), Some(saved)) => mirrored.differing(&saved.pages, pool.changed_pages()),
            (Some(mirrored), None) => mirrored.differing(&Pages::default(), pool.changed_pages()),
            // A column that was never captured has had each of its pages changed.
            (None, _) => pool.changed_pages(),
        };
        let unpaired = self.live_values.len() + self.saved_pages.len();
        self.pages.reserve(numbers.len());
        for &number in &numbers {
            let live = pool.page(number);
            if let Some(page) = saved.and_then(|saved| saved.pages.get(number)) {
                let has_same_members =
                    match known_entries(live, mirrored.and_then(|pages| pages.get(number))) {
                        Some(entries) => {
                            Arc::ptr_eq(entries, &page.entries) || *entries == page.entries
                        }
                        None => live
                            .slots()
                            .map(|slot| entry_of(column, slot))
                            .eq(page.entries.iter().cloned()),
                    };
                if has_same_members {
                    self.pages.push((id, number, page));
                    continue;
                }
                self.saved_pages.push(page);
            }
            self.live_values.extend(column.saved_members_of_page(id, number));
        }
        if !numbers.is_empty()
            && saved.is_some()
            && unpaired == self.live_values.len() + self.saved_pages.len()
        {
            self.settled.push(id);
        }
    }
}
