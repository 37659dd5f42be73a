//! Narrows a comparison of two images to the pages that they do not share.

use std::collections::HashSet;
use std::sync::Arc;

use super::copier::Page;
use super::image::{Contents, Image, ObjectState, SavedNode};
use super::value::{SavedValue, in_attach_order};
use crate::id::ObjectId;
use crate::sort::{sort_by, sort_by_number};

/// Each step up the tree takes a pass over the pages. Past this many, a walk of it all is quicker.
const MOST_STEPS: usize = 16;

impl Image {
    /// If only fields can differ between the two, the [`values`](Self::values) of each that they do
    /// not share in memory.
    pub fn unshared_values<'a>(&'a self, other: &'a Self) -> Option<[Vec<SavedValue<'a>>; 2]> {
        let (ours, theirs) = (&*self.0, &*other.0);
        let (mut globals, mut pages) = ([Vec::new(), Vec::new()], [Vec::new(), Vec::new()]);
        if !ours.has_tree_of(theirs) || ours.globals.len() != theirs.globals.len() {
            return None;
        }
        for (a, b) in ours.globals.iter().zip(&theirs.globals) {
            keep_unshared(&a.page, &b.page, &mut globals)?;
        }
        for id in 0..ours.columns.len().max(theirs.columns.len()) {
            match [ours, theirs].map(|contents| contents.columns.get(id).and_then(Option::as_ref)) {
                [None, None] => {}
                [Some(a), Some(b)] => {
                    for number in a.pages.differing(&b.pages, Vec::new()) {
                        keep_unshared(a.pages.get(number)?, b.pages.get(number)?, &mut pages)?;
                    }
                }
                _ => return None,
            }
        }
        Some([0, 1].map(|side| in_attach_order(&globals[side], &pages[side])))
    }

    /// Those of the [`objects`](Self::objects) that have one of these ids, or lie above one that has.
    pub fn lineage(&self, ids: impl IntoIterator<Item = ObjectId>) -> Vec<ObjectState<'_>> {
        let mut needed: HashSet<ObjectId> = ids.into_iter().collect();
        if let Some(lineage) = self.0.lineage_by_ids(needed.clone()) {
            return lineage;
        }
        let mut objects = self.objects();
        objects.reverse();
        objects.retain(|object| {
            let is_needed = needed.remove(&object.id);
            needed.extend(object.parent.filter(|_| is_needed));
            is_needed
        });
        objects.reverse();
        objects
    }
}

/// `None` if the pages have other members.
fn keep_unshared<'a>(
    a: &'a Arc<Page>,
    b: &'a Arc<Page>,
    kept: &mut [Vec<&'a Arc<Page>>; 2],
) -> Option<()> {
    if !Arc::ptr_eq(a, b) {
        kept[0].push(a);
        kept[1].push(b);
    }
    (a.copier.0.ty.id() == b.copier.0.ty.id() && a.entries == b.entries).then_some(())
}

impl Contents {
    fn has_tree_of(&self, other: &Self) -> bool {
        let is_equal = |number| {
            let [ours, theirs] = [self, other].map(|contents| contents.tree.get(number));
            ours.map(|page| &page.nodes) == theirs.map(|page| &page.nodes)
        };
        self.top == other.top
            && self.tree.differing(&other.tree, Vec::new()).into_iter().all(is_equal)
    }

    /// Finds the nodes without a walk, where siblings are in the order of their ids. They are until
    /// one is moved or replaced.
    fn lineage_by_ids(&self, mut seen: HashSet<ObjectId>) -> Option<Vec<ObjectState<'_>>> {
        let (mut sought, mut found) = (Vec::from_iter(seen.clone()), Vec::<&SavedNode>::new());
        for _ in 0..MOST_STEPS {
            if sought.is_empty() {
                return Some(depth_first(found, self.top));
            }
            sort_by_number(&mut sought, |id| id.0);
            let start = found.len();
            for page in self.tree.iter() {
                let ids = page.ordered_ids()?;
                let first = sought.get(sought.partition_point(|id| id < ids.start()));
                if first.is_some_and(|id| ids.contains(id)) {
                    found.extend(
                        page.nodes.iter().filter(|node| sought.binary_search(&node.id).is_ok()),
                    );
                }
            }
            let parents =
                found[start..].iter().filter(|node| node.id != self.top).map(|node| node.parent);
            sought = parents.filter(|&parent| seen.insert(parent)).collect();
        }
        None
    }
}

/// Puts siblings in the order of their ids.
fn depth_first(mut nodes: Vec<&SavedNode>, top: ObjectId) -> Vec<ObjectState<'_>> {
    sort_by(&mut nodes, |a, b| (a.parent, a.id).cmp(&(b.parent, b.id)));
    let mut pending = Vec::from_iter(nodes.iter().find(|node| node.id == top));
    let mut objects = Vec::with_capacity(nodes.len());
    while let Some(node) = pending.pop() {
        objects.push(node.state(node.name.as_str()));
        let start = nodes.partition_point(|other| other.parent < node.id);
        let end = nodes.partition_point(|other| other.parent <= node.id);
        pending.extend(nodes[start..end].iter().rev());
    }
    objects
}
