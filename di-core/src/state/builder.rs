//! Makes an image from what a file says, trusting none of it.

use std::any::{Any, TypeId};
use std::sync::{Arc, OnceLock};

use super::by_id::ById;
use super::copier::{Copier, Entry, Transfer};
use super::ids::ID_LIMIT;
use super::image::{Contents, Image, ObjectState, SavedColumn, SavedGlobal, SavedNode, TreePage};
use super::pages::Pages;
use crate::error::{Error, ErrorKind, Result};
use crate::id::ObjectId;
use crate::name::{Name, bare, quoted};
use crate::sort::{sort_by_cached_key, sort_by_first};
use crate::type_map::TypeMap;

/// Collects objects and values in any order.
#[derive(Default)]
pub struct ImageBuilder {
    nodes: Vec<SavedNode>,
    columns: Vec<OpenColumn>,
    column_of: TypeMap<(TypeId, usize)>,
    /// The `order` of each value on an object. Until the end, an entry's serial is its index here.
    orders: Vec<u64>,
    globals: Vec<SavedGlobal>,
}

struct OpenColumn {
    copier: Copier,
    entries: Vec<Entry>,
    /// A `Vec` of the saved form.
    saved: Box<dyn Any>,
}

fn invalid(id: ObjectId, text: String) -> Error {
    Error::new(ErrorKind::InvalidTree, text).on(id)
}

impl ImageBuilder {
    /// An empty builder.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes room for this many objects.
    pub fn reserve(&mut self, objects: usize) {
        self.nodes.reserve(objects);
    }

    /// Adds an object, after the siblings that were added before it.
    pub fn object(&mut self, object: ObjectState<'_>) {
        let (parent, none) = (object.parent.unwrap_or_default(), ObjectId::NONE);
        let (name, switches) = (Name::new(object.name), object.switches());
        self.nodes.push(SavedNode {
            id: object.id,
            parent,
            first_child: none,
            next: none,
            prev: none,
            name,
            switches,
        });
    }

    /// Adds a value. Lower `order` is attached first, and ties keep the order of the calls.
    pub fn value<X: Transfer>(
        &mut self,
        owner: Option<ObjectId>,
        name: Option<&str>,
        order: u64,
        saved: X::Saved,
    ) {
        let list = self.list_for(
            Copier::of::<X>(),
            || Box::<Vec<X::Saved>>::default(),
            owner,
            name,
            order,
        );
        list.downcast_mut::<Vec<X::Saved>>().expect("a type has one saved form").push(saved);
        if owner.is_none() {
            self.close_global();
        }
    }

    /// Notes an entry, and returns the list that its value goes in. A global gets a column of its own.
    fn list_for(
        &mut self,
        copier: Copier,
        new_list: fn() -> Box<dyn Any>,
        owner: Option<ObjectId>,
        name: Option<&str>,
        order: u64,
    ) -> &mut dyn Any {
        let (key, fresh) = (copier.0.ty.id(), self.columns.len());
        let index = match owner {
            Some(_) => self.column_of.get_or_insert_with(key, || (key, fresh)).1,
            None => fresh,
        };
        if index == fresh {
            self.columns.push(OpenColumn { copier, entries: Vec::new(), saved: new_list() });
        }
        let (serial, column) = (self.orders.len() as u64, &mut self.columns[index]);
        self.orders.extend(owner.map(|_| order));
        column.entries.push(Entry {
            serial,
            owner: owner.unwrap_or_default(),
            name: name.map(|name| Box::new(Name::new(name))),
        });
        &mut *column.saved
    }

    fn close_global(&mut self) {
        self.globals.extend(self.columns.pop().map(|OpenColumn { copier, entries, saved }| {
            SavedGlobal { page: copier.seal(saved, entries.into()) }
        }));
    }

    /// An image of a whole engine.
    ///
    /// # Errors
    /// If the objects are not one tree under the root, an id is out of range, a value has no
    /// object, or a global is repeated.
    pub fn finish(self, next_id: u64) -> Result<Image, Error> {
        let root = self.nodes.iter().find(|node| node.id == ObjectId::ROOT);
        if root.is_none_or(|root| root.parent != ObjectId::NONE) {
            return Err(invalid(
                ObjectId::ROOT,
                "there is no root: an object with the id 1 and no parent".to_owned(),
            ));
        }
        if next_id > ID_LIMIT {
            return Err(Error::new(
                ErrorKind::InvalidTree,
                format!("the next id, {next_id}, is past the limit of 2^48"),
            ));
        }
        if let Some(node) = self.nodes.iter().find(|node| (next_id..ID_LIMIT).contains(&node.id.0))
        {
            return Err(invalid(
                node.id,
                format!("object {} is not below the next id, {next_id}", node.id),
            ));
        }
        self.seal(ObjectId::ROOT, false, next_id)
    }

    /// An image of a subtree. The first object is its top.
    ///
    /// # Errors
    /// As for [`finish`](Self::finish), or if there is a global.
    pub fn finish_subtree(self) -> Result<Image, Error> {
        let Some(top) = self.nodes.first().map(|node| node.id).filter(|_| self.globals.is_empty())
        else {
            return Err(Error::new(
                ErrorKind::InvalidTree,
                "a subtree has at least one object, and no globals",
            ));
        };
        let last = self.nodes.iter().map(|node| node.id.0).max().unwrap_or_default();
        self.seal(top, true, last.saturating_add(1))
    }

    fn seal(mut self, top: ObjectId, is_subtree: bool, next_id: u64) -> Result<Image> {
        let mut by_id = ById::new(self.nodes.iter().map(|node| node.id));
        link(&mut self.nodes, &mut by_id, top)?;
        self.rank_values();
        self.sort_globals()?;
        let columns = self.columns.into_iter().map(|OpenColumn { copier, entries, saved }| {
            if let Some(Entry { owner, .. }) =
                entries.iter().find(|entry| by_id.find(entry.owner).is_none())
            {
                let ty = bare(copier.0.ty.name());
                return Err(invalid(
                    *owner,
                    format!("a `{ty}` is on object {owner}, which is missing"),
                ));
            }
            Ok(Some(SavedColumn {
                copier,
                pages: Pages::single(copier.seal(saved, entries.into())),
            }))
        });
        Ok(Image(Arc::new(Contents {
            source: 0,
            top,
            is_subtree,
            next_id,
            columns: columns.collect::<Result<_>>()?,
            tree: Pages::single(Arc::new(TreePage::of(self.nodes))),
            globals: self.globals,
            unsaved_globals: Arc::default(),
            left_out: OnceLock::new(),
        })))
    }

    /// Turns each serial into the value's rank in attach order.
    fn rank_values(&mut self) {
        if self.orders.is_sorted() {
            return;
        }
        let mut ranked: Vec<(u64, u64)> = self.orders.iter().copied().zip(0..).collect();
        sort_by_first(&mut ranked);
        (0..).zip(ranked).for_each(|(rank, (_, index))| self.orders[index as usize] = rank);
        for entry in self.columns.iter_mut().flat_map(|column| &mut column.entries) {
            entry.serial = self.orders[entry.serial as usize];
        }
    }

    fn sort_globals(&mut self) -> Result<()> {
        let name = |global: &SavedGlobal| global.key().1.map(|name| name.as_str().to_owned());
        sort_by_cached_key(&mut self.globals, |global| {
            let type_name = global.copier().0.ty.name();
            (bare(type_name), type_name, name(global))
        });
        let Some(pair) = self.globals.windows(2).find(|pair| pair[0].key() == pair[1].key()) else {
            return Ok(());
        };
        let ty = pair[0].copier().0.ty.name();
        let text = format!("the global {} is there twice", quoted(ty, name(&pair[0]).as_deref()));
        Err(Error::new(ErrorKind::Duplicate, text).about(ty))
    }
}

/// Links each node to its siblings and first child, if the nodes are one tree under `top`.
fn link(nodes: &mut [SavedNode], by_id: &mut ById, top: ObjectId) -> Result<()> {
    if let Some(&SavedNode { id, .. }) =
        nodes.iter().find(|node| !(1..ID_LIMIT).contains(&node.id.0))
    {
        return Err(invalid(
            id,
            format!("the id {} is out of range: ids run from 1 to 2^48", id.0),
        ));
    }
    if let Some(id) = by_id.repeated() {
        return Err(invalid(id, format!("the id {} is repeated", id.0)));
    }
    // For each node: its parent, its first child and its last so far.
    let mut family = vec![(None, 0, None); nodes.len()];
    for index in 0..nodes.len() {
        let SavedNode { id, parent, .. } = nodes[index];
        if id == top {
            continue;
        }
        let above = by_id.find(parent).ok_or_else(|| match parent {
            ObjectId::NONE => invalid(id, format!("object {id} has no parent")),
            _ => invalid(id, format!("the parent of object {id}, {parent}, is missing")),
        })?;
        family[index].0 = Some(above);
        match family[above].2.replace(index) {
            Some(last) => (nodes[last].next, nodes[index].prev) = (id, nodes[last].id),
            None => (nodes[above].first_child, family[above].1) = (id, index),
        }
        nodes[family[above].1].prev = id;
    }
    // A climb that meets a node of an earlier climb ends at the top, as that one did.
    let mut reached_from = vec![usize::MAX; nodes.len()];
    for start in 0..nodes.len() {
        let mut at = Some(start);
        while let Some(index) = at.filter(|&index| reached_from[index] >= start) {
            if std::mem::replace(&mut reached_from[index], start) == start {
                let id = nodes[index].id;
                return Err(invalid(
                    id,
                    format!("object {id} is below itself: its parents form a cycle"),
                ));
            }
            at = family[index].0;
        }
    }
    Ok(())
}
