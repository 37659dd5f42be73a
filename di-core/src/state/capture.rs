//! Takes images.

use std::sync::{Arc, OnceLock};

use super::copier::{Copier, Copiers, Selection};
use super::image::{Contents, Image, SavedColumn, SavedNode, TreePage};
use super::mirror::{Mirror, entry_of, known_page};
use super::pages::Pages;
use crate::error::{Error, ErrorKind, Result};
use crate::id::ObjectId;
use crate::ledger::{PAGE, bits};
use crate::need::Call;
use crate::runtime::Engine;
use crate::slot::SlotRef;
use crate::sort::sort_by_number;
use crate::store::Store;
use crate::tree::Pos;
use crate::world::{Column, World, borrowed};

/// An image of the whole engine, which shares unchanged pages with earlier ones.
///
/// # Errors
/// If a value on a saved object has no copier, or a changed value is borrowed mutably.
#[track_caller]
pub fn capture(engine: &Engine, copiers: Copiers) -> Result<Image, Error> {
    let (world, call, shared) = (&engine.world, Call::here(&"captured"), Mirror::of(engine));
    let mirror = &mut *Mirror::open(&shared, &world.globals, copiers);
    mirror.twin.take_if(|_| mirror.last_restored.strong_count() == 0);
    mirror.columns.resize(world.columns.len(), None);
    for &id in &world.schedule {
        let (column, saved) = (world.column(id), &mut mirror.columns[usize::from(id)]);
        if saved.is_none() && column.pools[0].len() > 0 {
            let slots = column.pools[0].members(&world.store).map(|member| world.slot(member));
            *saved = Some(SavedColumn {
                copier: copier_for(world, column, slots, copiers)?,
                pages: Pages::default(),
            });
        }
        if let Some(saved) = saved {
            refresh_column(&world.store, column, saved, call)?;
        }
    }
    mirror.tree.set(world.tree.changed_pages().into_iter().map(|number| {
        let page = tree_page(world, world.tree.page(number));
        (number, (page.nodes.len() + page.transients.len() > 0).then(|| Arc::new(page)))
    }));
    world.tree.mark_clean();
    let globals = mirror.globals.iter_mut().map(|tracked| {
        let handle = tracked.global.handle().expect("a saved global is built");
        tracked.capture().ok_or_else(|| busy([handle.slot()], call))
    });
    Ok(Image(Arc::new(Contents {
        source: mirror.source,
        top: ObjectId::ROOT,
        is_subtree: false,
        next_id: world.tree.next_ids[0].get(),
        globals: globals.collect::<Result<_>>()?,
        tree: mirror.tree.clone(),
        columns: mirror.columns.clone(),
        unsaved_globals: mirror.unsaved_globals.clone(),
        left_out: OnceLock::new(),
    })))
}

/// An image of one object and its descendants.
///
/// # Errors
/// As for [`capture`], or if the object is missing or transient.
#[track_caller]
pub fn capture_subtree(engine: &Engine, top: ObjectId, copiers: Copiers) -> Result<Image, Error> {
    let (world, call) = (&engine.world, Call::here(&"captured"));
    let pos = world.position(top, call)?;
    if top.is_transient() {
        let text = format!("{} is transient, so no snapshot holds it", world.tree.path(pos));
        return Err(Error::new(ErrorKind::NotSaveable, text).on(top).note(call));
    }
    let mut members = Vec::new();
    for pos in world.tree.subtree(pos).filter(|&pos| !world.tree[pos].id.is_transient()) {
        members.extend_from_slice(world.tree.members(pos));
    }
    sort_by_number(&mut members, |&member| world.store.column(member).into());
    let alike = members.chunk_by(|&a, &b| world.store.column(a) == world.store.column(b));
    let columns = alike.map(|members| {
        let column = world.column_of(members[0]);
        let slots: Vec<_> = members.iter().map(|&member| world.slot(member)).collect();
        let copier = copier_for(world, column, slots.iter().copied(), copiers)?;
        let entries = slots.iter().map(|&slot| entry_of(column, slot.record())).collect();
        let page = copier
            .capture(Selection::Slots(&slots), entries)
            .ok_or_else(|| busy(slots.iter().copied(), call))?;
        Ok(Some(SavedColumn { copier, pages: Pages::single(page) }))
    });
    Ok(Image(Arc::new(Contents {
        source: Mirror::of(engine).borrow().source,
        top,
        is_subtree: true,
        next_id: world.tree.next_ids[0].get(),
        tree: Pages::single(Arc::new(tree_page(world, world.tree.subtree(pos)))),
        columns: columns.collect::<Result<_>>()?,
        globals: Vec::new(),
        unsaved_globals: Arc::default(),
        left_out: OnceLock::new(),
    })))
}

fn refresh_column(
    store: &Store,
    column: &Column,
    saved: &mut SavedColumn,
    call: Call,
) -> Result<()> {
    let pool = &column.pools[0];
    let mut changed = pool.changed_pages();
    changed.sort();
    let mut copies = Vec::with_capacity(changed.len());
    for number in changed {
        let page = pool.page(store, number);
        if page.live() == 0 {
            copies.push((number, None));
            continue;
        }
        let entries = known_page(page, saved.pages.get(number)).map(|known| known.entries.clone());
        let entries = entries.unwrap_or_else(|| {
            bits(page.live()).map(|index| entry_of(column, page.record(index))).collect()
        });
        let copy = saved.copier.capture(Selection::Page(page), entries);
        copies.push((number, Some(copy.ok_or_else(|| busy(page.slots(u64::MAX), call))?)));
    }
    saved.pages.set(copies);
    pool.mark_clean(store);
    Ok(())
}

fn tree_page(world: &World, positions: impl Iterator<Item = Pos>) -> TreePage {
    let mut page = TreePage::default();
    page.nodes.reserve_exact(positions.size_hint().1.unwrap_or(0));
    for pos in positions {
        let node = SavedNode::of(&world.tree, pos);
        if !node.id.is_transient() {
            page.places |= 1 << (pos % PAGE);
            page.nodes.push(node);
        } else if !node.parent.is_transient() {
            page.transients.push((node.parent, node.name));
        }
    }
    page
}

/// `slots` are the values that need it, of which there is at least one.
fn copier_for<'a>(
    world: &World,
    column: &Column,
    slots: impl Iterator<Item = SlotRef<'a>>,
    copiers: Copiers,
) -> Result<Copier> {
    copiers(column.info.ty.id()).ok_or_else(|| {
        let owner =
            slots.map(SlotRef::record).min_by_key(|record| record.serial).unwrap_or_default().owner;
        let path = world
            .tree
            .position(owner)
            .map(|pos| world.tree.path(pos).to_string())
            .unwrap_or_default();
        let name = &column.info.name;
        let advice = if name.contains('<') {
            format!("a generic memento needs `memento::register!({name});` for each instantiation")
        } else {
            "derive `Memento` for it or, if it is not your type, for a struct that wraps it"
                .to_owned()
        };
        Error::new(
            ErrorKind::NotSaveable,
            format!("`{name}` on {path} is not a `Memento`, so a snapshot would lose it"),
        )
        .about(column.info.ty.name())
        .on(owner)
        .help(advice)
        .help("to leave it out, put it on a `transient()` object")
    })
}

#[cold]
fn busy<'a>(slots: impl IntoIterator<Item = SlotRef<'a>>, call: Call) -> Error {
    let slot = slots.into_iter().find(|slot| slot.is_borrowed_mutably());
    borrowed(slot.expect("only a mutable borrow stops a capture"), "saved", call)
}
