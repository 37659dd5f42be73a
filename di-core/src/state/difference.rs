//! Narrows a rebuild to the objects and values in which an engine may differ from an image.

use std::sync::Arc;

use super::copier::Page;
use super::image::{Contents, SavedNode};
use super::mirror::{Mirror, known_page};
use super::pages::Pages;
use super::value::{SavedValue, in_attach_order};
use crate::ledger::{PAGE, bits};
use crate::sort::sort_by_number;
use crate::store::{ColumnId, Member, PageId};
use crate::tree::Pos;
use crate::world::World;

/// Outside of this, the two are equal.
#[derive(Default)]
pub(super) struct Difference<'a> {
    pub live_nodes: Vec<Pos>,
    pub saved_nodes: Vec<&'a SavedNode>,
    pub live_values: Vec<Member>,
    /// In attach order.
    pub saved_values: Vec<SavedValue<'a>>,
    /// Pages to write, each with a bit for each slot that has the same value on both sides.
    /// They are listed from the last to the first and then written from the first, which is still cached.
    pub pages: Vec<(PageId, u64, &'a Page)>,
    /// One of those pages that has a borrowed value.
    pub busy_page: Option<PageId>,
    /// The columns whose pages have no other slots.
    pub settled: Vec<ColumnId>,
}

impl<'a> Difference<'a> {
    pub fn between(world: &World, mirror: &Mirror, image: &'a Contents) -> Self {
        let mut difference = Self::default();
        if image.source == mirror.source && !image.is_subtree {
            difference.compare_trees(world, mirror, image);
            (0..world.columns.len())
                .rev()
                .for_each(|id| difference.compare_column(world, mirror, image, id as ColumnId));
            sort_by_number(&mut difference.saved_values, |value| value.entry().serial);
        } else {
            if let Some(top) = world.tree.position(image.top) {
                for pos in world.tree.subtree(top).filter(|&pos| !world.tree[pos].id.is_transient())
                {
                    difference.live_nodes.push(pos);
                    difference.live_values.extend_from_slice(world.tree.members(pos));
                }
            }
            difference.saved_nodes = image.nodes();
            difference.saved_values = in_attach_order(&[], &image.pages());
        }
        difference
    }

    fn compare_trees(&mut self, world: &World, mirror: &Mirror, image: &'a Contents) {
        let (tree, changed) = (&world.tree, world.tree.changed_pages());
        for number in mirror.tree.differing(&image.tree, changed) {
            let (places, nodes) =
                image.tree.get(number).map_or((0, &[][..]), |page| (page.places, &page.nodes));
            let mut saved = bits(places).zip(nodes).peekable();
            for pos in tree.page(number).filter(|&pos| !tree[pos].id.is_transient()) {
                while let Some((_, node)) = saved.next_if(|&(place, _)| place < pos % PAGE) {
                    self.saved_nodes.push(node);
                }
                if saved.next_if(|&(_, node)| *node == SavedNode::of(tree, pos)).is_none() {
                    self.live_nodes.push(pos);
                }
            }
            self.saved_nodes.extend(saved.map(|(_, node)| node));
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
        let saved =
            image.columns.get(usize::from(id)).and_then(Option::as_ref).map(|saved| &saved.pages);
        let numbers = match (mirrored, saved) {
            (Some(mirrored), Some(saved)) => mirrored.differing(saved, pool.changed_pages()),
            (Some(mirrored), None) => mirrored.differing(&Pages::default(), pool.changed_pages()),
            // A column that was never captured has had each of its pages changed.
            (None, _) => pool.changed_pages(),
        };
        let unpaired = self.live_values.len() + self.saved_values.len();
        self.pages.reserve(numbers.len());
        for &number in numbers.iter().rev() {
            let page_id = pool.pages[number as usize];
            let (live, mut kept) = (&world.store[page_id].page, 0);
            if let Some(page) = saved.and_then(|pages| pages.get(number)) {
                let known = known_page(live, mirrored.and_then(|pages| pages.get(number)));
                // The first test spares a read of both pages.
                let has_same_members = |known: &Arc<Page>| {
                    Arc::ptr_eq(known, page) || Arc::ptr_eq(&known.entries, &page.entries)
                };
                kept = live.live();
                if !known.is_some_and(has_same_members) {
                    kept = page.slots;
                    for ((slot, entry), index) in bits(page.slots).zip(&*page.entries).zip(0..) {
                        if live.live() >> slot & 1 == 0 || live.record(slot).serial != entry.serial
                        {
                            kept &= !(1 << slot);
                            self.saved_values.push(SavedValue { page, index });
                        }
                    }
                }
                self.pages.push((page_id, kept, page));
                if live.has_any_borrowed() {
                    self.busy_page = Some(page_id);
                }
            }
            if live.live() != kept {
                let member = |slot| column.marked(&world.store, Member::new(page_id, slot));
                self.live_values.extend(bits(live.live() & !kept).map(member));
            }
        }
        if !numbers.is_empty()
            && saved.is_some()
            && unpaired == self.live_values.len() + self.saved_values.len()
        {
            self.settled.push(id);
        }
    }
}
