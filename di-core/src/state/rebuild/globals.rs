//! Restores the globals that have no object, in place where they are there.

use std::sync::Arc;

use super::Staging;
use crate::error::Result;
use crate::globals::{Global, Origin, Value};
use crate::meta::{Mode, TypeInfo, registry};
use crate::state::copier::Page;
use crate::state::image::SavedGlobal;
use crate::state::mirror::Tracked;
use crate::state::pages::is_same;
use crate::state::value::SavedValue;
use crate::values::Values;
use crate::world::borrowed;

impl Staging<'_, '_> {
    pub(super) fn restore_globals(&mut self, missing: &[SavedValue<'_>]) -> Result<()> {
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
        let is_of_type = |page: &Page| page.copier.0.ty.id() == global.info.ty.id();
        let moves_to_an_object = global.info.is_manager
            && missing.iter().any(|value| is_of_type(value.page) && value.entry().name.is_none());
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
        let (ty, mut values) = (saved.copier().0.ty, Values::default());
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
        (saved.copier().0.revive)(&saved.page, 0, &mut values);
        let arrival = values.take().expect("a value has just been revived");
        let value = Value::Owned(arrival.value.into_owned());
        self.world.stage_global(
            self.change,
            Global::new(TypeInfo::of(ty, None)?, arrival.names.of(arrival.kind), origin, value),
            self.call,
        )
    }
}
