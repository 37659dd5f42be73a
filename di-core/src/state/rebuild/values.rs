//! Gives objects the image's values: keeps, removes and revives them.

use super::Staging;
use crate::error::Result;
use crate::sort::sort_by_number;
use crate::state::by_id::ById;
use crate::state::difference::Difference;
use crate::state::value::SavedValue;
use crate::store::Member;
use crate::values::Values;
use crate::world::borrowed;

impl<'a> Staging<'a, '_> {
    /// Keeps each live value that the image has. Returns the other live ones, and the other saved
    /// ones in attach order.
    pub(super) fn pair_values(
        &mut self,
        difference: &mut Difference<'a>,
    ) -> Result<(Vec<Member>, Vec<SavedValue<'a>>)> {
        let saved = std::mem::take(&mut difference.saved_values);
        if self.image.source != self.mirror.source {
            return Ok((std::mem::take(&mut difference.live_values), saved));
        }
        let with_serial = |&member: &Member| (self.world.store.record(member).serial, member);
        let mut live: Vec<(u64, Member)> = difference.live_values.iter().map(with_serial).collect();
        sort_by_number(&mut live, |&(serial, _)| serial);
        let (mut saved, mut stale, mut missing) =
            (saved.into_iter().peekable(), Vec::new(), Vec::new());
        for (serial, member) in live {
            missing.extend(std::iter::from_fn(|| {
                saved.next_if(|value| value.entry().serial < serial)
            }));
            match (saved.next_if(|value| value.entry().serial == serial), self.world.slot(member)) {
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

    pub(super) fn remove_values(&mut self, stale: &[Member]) {
        let mut dead = ById::new(self.change.dead.iter().map(|&pos| self.world.tree[pos].id));
        for &member in stale {
            let owner = self.world.store.record(member).owner;
            if let Some(pos) =
                self.world.tree.position(owner).filter(|_| dead.find(owner).is_none())
                && let Some(index) =
                    self.world.tree.members(pos).iter().position(|&other| other == member)
            {
                self.world.stage_detach(self.change, pos, index);
            }
        }
    }

    pub(super) fn revive_values(&mut self, missing: &[SavedValue<'_>]) -> Result<()> {
        let mut born = ById::new(self.change.born.iter().map(|&pos| self.world.tree[pos].id));
        let mut values = Values::default();
        // The values of another engine are new here, and get new serials in their order.
        let keeps_serials = self.image.source == self.mirror.source;
        for group in missing.chunk_by(|a, b| !keeps_serials && a.entry().owner == b.entry().owner) {
            let (owner, serial) =
                (group[0].entry().owner, keeps_serials.then_some(group[0].entry().serial));
            values.reset();
            for value in group {
                (value.page.copier.0.revive)(value.page, value.index as usize, &mut values);
            }
            let new = born.find(owner).map(|index| self.change.born[index]);
            if let Some(pos) = new.filter(|_| !keeps_serials) {
                self.world.add_members(self.change, pos, &mut values, self.call)?;
            }
            while let Some(arrival) = values.take() {
                let pos = new.map_or_else(|| self.world.position(owner, self.call), Ok)?;
                self.world.stage_value(
                    self.change,
                    (pos, new.is_some()),
                    arrival,
                    serial,
                    self.call,
                )?;
            }
        }
        Ok(())
    }
}
