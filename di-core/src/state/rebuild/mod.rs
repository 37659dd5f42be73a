//! Makes an engine equal to an image, as one change.

mod globals;
mod objects;
mod overwrites;
mod values;

use std::sync::Arc;

use self::overwrites::Overwrites;
use super::by_id::ById;
use super::capture::capture;
use super::copier::Copiers;
use super::difference::Difference;
use super::image::{Contents, Image};
use super::mirror::Mirror;
use crate::error::{Error, ErrorKind, Result};
use crate::meta::Hook;
use crate::need::Call;
use crate::runtime::{Engine, Postponed};
use crate::world::{Change, World, borrowed};

/// Replaces the engine's saved state with a whole image, or one subtree with an image of it.
///
/// # Errors
/// If the result would be refused as a change. Then nothing has happened.
#[track_caller]
pub fn rebuild(engine: &mut Engine, image: &Image, copiers: Copiers) -> Result<(), Error> {
    let (call, shared, asked) =
        (Call::here(&"restored"), Mirror::of(engine), Arc::downgrade(&image.0));
    engine.call(call, |engine| {
        let mut mirror = Mirror::open(&shared, &engine.world.globals, copiers);
        let is_repeat = std::mem::replace(&mut mirror.last_restored, asked.clone()).ptr_eq(&asked);
        let twin = mirror.twin.take().filter(|_| is_repeat);
        let image = &*twin.as_ref().unwrap_or(image).0;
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
        let has_moved = difference.saved_values.len() + change.born.len() > 0;
        let needs_twin =
            is_repeat && has_moved && image.source == mirror.source && !image.is_subtree;
        mirror.twin = twin.clone();
        drop(mirror);
        engine.recycle(change, &mut panic, call);
        if needs_twin && !panic.is_pending() {
            let twin = capture(engine, copiers).ok();
            shared.borrow_mut().twin = twin;
        }
        let hooked =
            engine.world.in_update_order(Hook::Restored, image.is_subtree.then_some(image.top));
        engine.run_hooks(Hook::Restored, &hooked, &mut panic);
        panic.resume();
        Ok(())
    })
}

/// Stages the edits that a difference calls for.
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
        if let Some(page) = difference.busy_page.map(|page| &self.world.store[page].page)
            && let Some(slot) = page.slots(u64::MAX).find(|slot| slot.is_borrowed())
        {
            return Err(borrowed(slot, "restored", self.call));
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
}
