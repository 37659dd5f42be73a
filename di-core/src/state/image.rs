//! An engine or a subtree as plain data.

use std::any::TypeId;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use super::by_id::ById;
use super::copier::{Copier, Page};
use super::pages::Pages;
use super::value::{SavedValue, in_attach_order};
use crate::id::ObjectId;
use crate::name::{Name, Path};
use crate::sort::sort_by;
use crate::tree::{INACTIVE, PAUSED, Pos, Switches, Tree};

/// The saved state of an engine or of a subtree. It is cheap to clone.
#[derive(Clone)]
pub struct Image(pub(super) Arc<Contents>);

pub(super) struct Contents {
    /// The engine whose serials these are. Zero for an image that was loaded.
    pub source: u64,
    pub top: ObjectId,
    pub is_subtree: bool,
    pub next_id: u64,
    pub tree: Pages<TreePage>,
    /// In a capture of a whole engine, by that engine's column ids.
    pub columns: Vec<Option<SavedColumn>>,
    pub globals: Vec<SavedGlobal>,
    pub unsaved_globals: Arc<[LeftOut]>,
    pub left_out: OnceLock<Vec<LeftOut>>,
}

#[derive(Clone)]
pub(super) struct SavedColumn {
    pub copier: Copier,
    pub pages: Pages<Page>,
}

/// A page of one value.
#[derive(Clone)]
pub(super) struct SavedGlobal {
    pub page: Arc<Page>,
}

impl SavedGlobal {
    pub fn copier(&self) -> Copier {
        self.page.copier
    }

    pub fn key(&self) -> (TypeId, Option<&Name>) {
        (self.copier().0.ty.id(), self.page.entries[0].name.as_deref())
    }
}

#[derive(Default)]
pub(super) struct TreePage {
    pub nodes: Vec<SavedNode>,
    /// For a copy of a page of the arena, the places that the nodes had.
    pub places: u64,
    /// The parent and name of each transient object whose parent is saved.
    pub transients: Vec<(ObjectId, Name)>,
    ordered_ids: OnceLock<Option<RangeInclusive<ObjectId>>>,
}

impl TreePage {
    pub fn of(nodes: Vec<SavedNode>) -> Self {
        Self { nodes, ..Self::default() }
    }

    /// A range that has all its ids, unless a node's next sibling has a lower id than it has.
    #[inline]
    pub fn ordered_ids(&self) -> Option<&RangeInclusive<ObjectId>> {
        let range = || {
            let ids = self.nodes.iter().map(|node| node.id);
            let is_ordered = |node: &SavedNode| node.next == ObjectId::NONE || node.next > node.id;
            let range = ids.clone().min().unwrap_or_default()..=ids.max().unwrap_or_default();
            self.nodes.iter().all(is_ordered).then_some(range)
        };
        self.ordered_ids.get_or_init(range).as_ref()
    }
}

/// Links by id, so that it means the same wherever a rebuild puts the node.
#[derive(Clone, PartialEq)]
pub(super) struct SavedNode {
    pub id: ObjectId,
    pub parent: ObjectId,
    pub first_child: ObjectId,
    pub next: ObjectId,
    pub prev: ObjectId,
    pub name: Name,
    pub switches: Switches,
}

impl SavedNode {
    #[inline]
    pub fn of(tree: &Tree, pos: Pos) -> Self {
        let (node, links) = (&tree[pos], tree[pos].links);
        let (parent, first_child) = (tree.id_at(links.parent), tree.id_at(links.first_child));
        let (next, prev) = (tree.id_at(links.next), tree.id_at(links.prev));
        Self {
            id: node.id,
            parent,
            first_child,
            next,
            prev,
            name: tree.name(pos).clone(),
            switches: node.own,
        }
    }

    #[inline]
    pub fn state<'a>(&self, name: &'a str) -> ObjectState<'a> {
        ObjectState {
            id: self.id,
            parent: Some(self.parent).filter(|&parent| parent != ObjectId::NONE),
            name,
            active: self.switches & INACTIVE == 0,
            paused: self.switches & PAUSED != 0,
        }
    }
}

/// One object of an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ObjectState<'a> {
    /// Its id.
    pub id: ObjectId,
    /// `None` for the root.
    pub parent: Option<ObjectId>,
    /// Its name.
    pub name: &'a str,
    /// Its own setting, whatever its ancestors' are.
    pub active: bool,
    /// Likewise.
    pub paused: bool,
}

impl ObjectState<'_> {
    pub(super) fn switches(&self) -> Switches {
        (if self.active { 0 } else { INACTIVE }) | if self.paused { PAUSED } else { 0 }
    }
}

/// Something in an engine that its snapshot does not hold, and that a restore leaves alone.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LeftOut {
    /// A global that is not a memento, by type.
    Service(String),
    /// A `#[memento(separate)]` global, by type.
    Separate(String),
    /// A transient object with all below it, by path.
    Transient(String),
}

impl Contents {
    pub fn nodes(&self) -> Vec<&SavedNode> {
        let mut nodes = Vec::new();
        for page in self.tree.iter() {
            nodes.extend(&page.nodes);
        }
        nodes
    }

    /// The pages of the values on objects.
    pub fn pages(&self) -> Vec<&Arc<Page>> {
        let mut pages = Vec::new();
        for column in self.columns.iter().flatten() {
            for page in column.pages.iter() {
                pages.push(page);
            }
        }
        pages
    }
}

impl Image {
    /// The objects depth first, with siblings in order.
    pub fn objects(&self) -> Vec<ObjectState<'_>> {
        let nodes = self.0.nodes();
        let mut by_id = ById::new(nodes.iter().map(|node| node.id));
        let (mut objects, mut pending) = (Vec::with_capacity(nodes.len()), vec![self.0.top]);
        // Siblings mostly share a name, which is then checked to be text only once.
        let mut name = (&const { Name::EMPTY }, "");
        while let Some(id) = pending.pop() {
            let node = nodes[by_id.find(id).expect("an image holds each node that it links to")];
            let next = if id == self.0.top { ObjectId::NONE } else { node.next };
            for id in [next, node.first_child] {
                if id != ObjectId::NONE {
                    pending.push(id);
                }
            }
            if node.name != *name.0 {
                name = (&node.name, node.name.as_str());
            }
            objects.push(node.state(name.1));
        }
        objects
    }

    /// The globals without an object by type and name, then the other values in attach order.
    pub fn values(&self) -> Vec<SavedValue<'_>> {
        let globals: Vec<_> = self.0.globals.iter().map(|global| &global.page).collect();
        in_attach_order(&globals, &self.0.pages())
    }

    /// The id that the next object gets.
    pub fn next_id(&self) -> u64 {
        self.0.next_id
    }

    /// What was in the engine and is not in the image.
    pub fn left_out(&self) -> &[LeftOut] {
        self.0.left_out.get_or_init(|| {
            let nodes = self.0.nodes();
            let mut by_id = ById::new(nodes.iter().map(|node| node.id));
            let mut paths = Vec::new();
            for page in self.0.tree.iter() {
                for (parent, name) in &page.transients {
                    let mut next = *parent;
                    let ancestors = std::iter::from_fn(|| {
                        let node = nodes[by_id.find(next).filter(|_| next != ObjectId::ROOT)?];
                        next = node.parent;
                        Some(&node.name)
                    });
                    paths.push(Path::new(std::iter::once(name).chain(ancestors)).to_string());
                }
            }
            sort_by(&mut paths, Ord::cmp);
            self.0
                .unsaved_globals
                .iter()
                .cloned()
                .chain(paths.into_iter().map(LeftOut::Transient))
                .collect()
        })
    }
}
