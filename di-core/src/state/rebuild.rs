//! Makes an engine equal to an image, as one change.

use std::sync::Arc;

use super::copier::{Copier, Copiers, Page};
use super::difference::Difference;
use super::image::{ById, Contents, Image, SavedGlobal, SavedNode, SavedValue};
use super::mirror::{Mirror, Tracked};
use super::pages::is_same;
use crate::error::{Error, ErrorKind, Result};
use crate::globals::{Global, Origin, Value};
use crate::id::ObjectId;
use crate::meta::{Hook, Mode, TypeInfo, registry};
use crate::need::Call;
use crate::runtime::{Engine, Postponed};
use crate::slot::Handle;
use crate::tree::{Links, NOWHERE, Place, Pos};
use crate::values::Values;
use crate::world::{Change, Edit, Member, Touch, World, borrowed};

/// Replaces the engine's saved state with a whole image, or one subtree with an image of it.
///
/// # Errors
/// If the result would be refused as a change. Then nothing has happened.
#[track_caller]
pub fn rebuild(engine: &mut Engine, image: &Image, copiers: Copiers) -> Result<(), Error> {
    let (call, image, shared) = (Call::here("restored"), &*image.0, Mirror::of(engine));
    engine.call(call, |engine| {
        let mut mirror = Mirror::open(&shared, &engine.world.globals, copiers);
        if image.is_subtree && image.source != mirror.source {
            let text =
                "this subtree is from a file or another engine, so its ids mean nothing here";
            let advice = "`spawn` it, or swap it in with `replace_object`";
            return Err(Error::new(ErrorKind::NoSuchObject, text).note(call).help(advice));
        }
        let mut difference = Difference::between(&engine.world, &mirror, image);
        let (overwrites, mut change) = engine.prepare(call, |world, change| {
            let mut staging = Staging {
                world,
                change,
                mirror: &mirror,
                image,
                call,
                overwrites: Overwrites::default(),
            };
            staging.stage(&mut difference)?;
            let overwrites = staging.overwrites;
            world.plan(change, call).map(|()| overwrites)
        })?;
        engine.world.commit(&mut change, call.site);
        let mut panic = Postponed::default();
        panic.run(|| overwrites.write(&engine.world, &mut mirror, image, &difference));
        drop(mirror);
        engine.recycle(change, &mut panic, call);
        let hooked =
            engine.world.in_update_order(Hook::Restored, image.is_subtree.then_some(image.top));
        engine.run_hooks(Hook::Restored, &hooked, &mut panic);
        panic.resume();
        Ok(())
    })
}

/// The live values that stay, to be written once the change stands.
#[derive(Default)]
struct Overwrites<'a> {
    values: Vec<(Handle, SavedValue<'a>)>,
    /// With their indexes in the mirror.
    globals: Vec<(usize, Handle, Arc<Page>)>,
}

impl Overwrites<'_> {
    fn write(
        self,
        world: &World,
        mirror: &mut Mirror,
        image: &Contents,
        difference: &Difference<'_>,
    ) {
        for &(column, number, copier, page) in &difference.pages {
            let live = world.column(column).pools[0].page(number);
            if live.indexes().len() == page.entries.len() {
                (copier.0.apply_page)(live, page);
                continue;
            }
            // Revived values have filled gaps among the members that were compared.
            let mut saved = SavedValue::each(copier, page).peekable();
            for slot in live.slots() {
                if let Some(value) = saved.next_if(|value| value.serial == slot.record().serial) {
                    (copier.0.apply)(slot, page, value.index);
                }
            }
        }
        for &column in &difference.settled {
            mirror.columns[usize::from(column)].clone_from(&image.columns[usize::from(column)]);
            world.column(column).pools[0].mark_clean();
        }
        for (handle, saved) in self.values {
            (saved.copier.0.apply)(handle.slot(), saved.page, saved.index);
        }
        for (index, handle, page) in self.globals {
            (mirror.globals[index].copier.0.apply)(handle.slot(), &page, 0);
            handle.slot().take_changed();
            mirror.globals[index].page = Some(page);
        }
    }
}

struct Staging<'a, 'w> {
    world: &'w mut World,
    change: &'w mut Change,
    mirror: &'w Mirror,
    image: &'a Contents,
    call: Call,
    overwrites: Overwrites<'a>,
}

impl<'a> Staging<'a, '_> {
    /// All that leaves goes first, so that a manager may come back in another place.
    fn stage(&mut self, difference: &mut Difference<'a>) -> Result<()> {
        for &(column, number, ..) in &difference.pages {
            if let Some(slot) = self.world.column(column).pools[0].page(number).find_borrowed() {
                return Err(borrowed(slot, "restored", self.call));
            }
        }
        let (stale, missing) = self.pair_values(difference)?;
        let mut kept = ById::new(difference.saved_nodes.iter().map(|node| node.id));
        self.remove_objects(&difference.live_nodes, &mut kept);
        self.remove_values(&stale);
        if self.image.is_subtree {
            self.refuse_strays(difference)?;
        } else {
            self.restore_globals(&missing)?;
        }
        self.shape_objects(&difference.saved_nodes)?;
        self.revive_values(&missing)
    }

    /// Keeps each live value that the image has. Returns the other live ones, and the other saved
    /// ones in attach order.
    fn pair_values(
        &mut self,
        difference: &mut Difference<'a>,
    ) -> Result<(Vec<Member>, Vec<SavedValue<'a>>)> {
        let mut saved = std::mem::take(&mut difference.saved_values);
        saved.sort_by_key(|value| value.serial);
        if self.image.source != self.mirror.source {
            let first = self.world.take_serials(saved.len() as u64);
            saved.iter_mut().zip(first..).for_each(|(value, serial)| value.serial = serial);
            return Ok((std::mem::take(&mut difference.live_values), saved));
        }
        let with_serial = |&member: &Member| (self.world.slot(member).record().serial, member);
        let mut live: Vec<(u64, Member)> = difference.live_values.iter().map(with_serial).collect();
        live.sort_by_key(|&(serial, _)| serial);
        let (mut saved, mut stale, mut missing) =
            (saved.into_iter().peekable(), Vec::new(), Vec::new());
        for (serial, member) in live {
            missing.extend(std::iter::from_fn(|| saved.next_if(|value| value.serial < serial)));
            match (saved.next_if(|value| value.serial == serial), self.world.slot(member)) {
                (None, _) => stale.push(member),
                (Some(_), slot) if slot.is_borrowed() => {
                    return Err(borrowed(slot, "restored", self.call));
                }
                (Some(value), slot) => self.overwrites.values.push((slot.handle(), value)),
            }
        }
        missing.extend(saved);
        Ok((stale, missing))
    }

    fn remove_objects(&mut self, live: &[Pos], kept: &mut ById) {
        for &pos in live {
            if kept.find(self.world.tree[pos].id).is_none() {
                self.world.stage_death(self.change, pos);
                while self.world.tree[pos].first_transient != NOWHERE {
                    self.world.stage_removal(self.change, self.world.tree[pos].first_transient);
                }
            }
        }
    }

    fn remove_values(&mut self, stale: &[Member]) {
        let mut dead = ById::new(self.change.dead.iter().map(|&pos| self.world.tree[pos].id));
        for &member in stale {
            let owner = self.world.slot(member).record().owner;
            if let Some(pos) =
                self.world.tree.position(owner).filter(|_| dead.find(owner).is_none())
                && let Some(index) =
                    self.world.tree[pos].payload.iter().position(|&other| other == member)
            {
                self.world.stage_detach(self.change, pos, index);
            }
        }
    }

    /// A subtree's restore must not reach for an object that is now outside it.
    fn refuse_strays(&self, difference: &Difference<'_>) -> Result<()> {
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

    fn shape_objects(&mut self, saved: &[&SavedNode]) -> Result<()> {
        let (image, tree) = (self.image, &mut self.world.tree);
        let mut next_id = if image.is_subtree { tree.next_ids[0].get() } else { image.next_id };
        let mut placed = Vec::with_capacity(saved.len());
        for node in saved {
            next_id = next_id.max(node.id.0 + 1);
            let known = tree.position(node.id);
            let pos =
                known.unwrap_or_else(|| tree.insert(node.id, node.name.clone(), node.switches, 0));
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
                tree.edit(pos).links = links;
                self.change.switched.push(pos);
                if node.id == image.top {
                    let parent = self.parent_for_top(node)?;
                    self.world.stage_place(self.change, pos, Place::last_under(parent));
                }
                continue;
            }
            if tree[pos].name != node.name {
                self.change
                    .renamed
                    .push((pos, std::mem::replace(&mut tree.edit(pos).name, node.name.clone())));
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

    fn revive_values(&mut self, missing: &[SavedValue<'_>]) -> Result<()> {
        let mut born = ById::new(self.change.born.iter().map(|&pos| self.world.tree[pos].id));
        let mut values = Values::default();
        for value in missing {
            let owner = value.page.entries[value.index].owner;
            (value.copier.0.revive)(value.page, value.index, &mut values);
            while let Some(arrival) = values.take() {
                if let Some(index) = born.find(owner) {
                    self.world.add_member(
                        self.change,
                        self.change.born[index],
                        arrival,
                        Some(value.serial),
                        self.call,
                    )?;
                } else {
                    let pos = self.world.position(owner, self.call)?;
                    self.world.stage_attach(
                        self.change,
                        pos,
                        arrival,
                        Some(value.serial),
                        self.call,
                    )?;
                }
            }
        }
        Ok(())
    }

    fn restore_globals(&mut self, missing: &[SavedValue<'_>]) -> Result<()> {
        let (mirror, image) = (self.mirror, self.image);
        let mut is_live = vec![false; image.globals.len()];
        for (index, tracked) in mirror.globals.iter().enumerate() {
            let same_place =
                image.globals.get(index).is_some_and(|saved| tracked.is(saved)).then_some(index);
            let page = match same_place
                .or_else(|| image.globals.iter().position(|saved| tracked.is(saved)))
            {
                Some(found) => {
                    is_live[found] = true;
                    Some(image.globals[found].page.clone())
                }
                None => self.as_in_a_new_engine(tracked, missing)?,
            };
            match (page, tracked.global.handle()) {
                (None, _) | (_, None) => {
                    self.world.stage_global_leaving(self.change, tracked.global.clone())
                }
                (Some(page), _) if is_same(tracked.page.as_ref(), Some(&page)) => {}
                (_, Some(handle)) if handle.slot().is_borrowed() => {
                    return Err(borrowed(handle.slot(), "restored", self.call));
                }
                (Some(page), Some(handle)) => self.overwrites.globals.push((index, handle, page)),
            }
        }
        let mut absent = image.globals.iter().zip(is_live).filter(|&(_, is_live)| !is_live);
        absent.try_for_each(|(saved, _)| self.revive_global(saved))
    }

    /// The state for a global that the image lacks, or `None` to remove it.
    fn as_in_a_new_engine(
        &self,
        tracked: &Tracked,
        missing: &[SavedValue<'_>],
    ) -> Result<Option<Arc<Page>>> {
        let global = &tracked.global;
        let is_of_type = |copier: Copier| copier.0.ty.id() == global.info.ty.id();
        let moves_to_an_object = global.info.is_manager
            && missing.iter().any(|value| {
                is_of_type(value.copier) && value.page.entries[value.index].name.is_none()
            });
        // An engine's own image lacks only what had been removed.
        if moves_to_an_object || self.image.source == self.mirror.source {
            return Ok(None);
        }
        Ok(match global.origin {
            Origin::Recipe(_) => {
                tracked.copy_of(self.world.globals.construct_again(global, self.call)?.slot())
            }
            Origin::Builder => self
                .mirror
                .given
                .iter()
                .find(|given| tracked.is(given))
                .map(|given| given.page.clone()),
            Origin::Registered | Origin::Object(_) => None,
        })
    }

    fn revive_global(&mut self, saved: &SavedGlobal) -> Result<()> {
        let (ty, mut values) = (saved.copier.0.ty, Values::default());
        let recipe = registry()
            .managers
            .get(&ty.id())
            .copied()
            .flatten()
            .map(|index| &registry().recipes[index]);
        let origin =
            match recipe.filter(|recipe| recipe.mode == Mode::Eager && saved.key().1.is_none()) {
                _ if self.mirror.given.iter().any(|given| given.key() == saved.key()) => {
                    Origin::Builder
                }
                Some(recipe) => Origin::Recipe(recipe),
                None => Origin::Registered,
            };
        (saved.copier.0.revive)(&saved.page, 0, &mut values);
        let arrival = values.take().expect("a value has just been revived");
        let value = Value::Owned(arrival.value.into_owned());
        self.world.stage_global(
            self.change,
            Global::new(TypeInfo::of(ty, None)?, arrival.name, origin, value),
            self.call,
        )
    }
}
