//! Which pages of the arena have changed since the last snapshot.

use super::{NOWHERE, Pos, Tree};
use crate::id::ObjectId;
use crate::ledger::PAGE;

#[derive(Default)]
pub(crate) struct ChangedPages {
    is_listed: Vec<bool>,
    listed: Vec<u32>,
}

impl ChangedPages {
    #[inline(always)]
    pub(super) fn note(&mut self, pos: Pos) {
        if self.is_listed.get((pos / PAGE) as usize) != Some(&true) {
            self.list(pos / PAGE);
        }
    }

    #[cold]
    fn list(&mut self, page: u32) {
        self.is_listed.resize(self.is_listed.len().max(page as usize + 1), false);
        self.is_listed[page as usize] = true;
        self.listed.push(page);
    }

    pub fn pages(&self) -> &[u32] {
        &self.listed
    }

    pub fn take(&mut self) -> Vec<u32> {
        self.listed.iter().for_each(|&page| self.is_listed[page as usize] = false);
        std::mem::take(&mut self.listed)
    }
}

impl Tree {
    /// The occupied places of one page.
    pub fn page(&self, page: u32) -> impl Iterator<Item = Pos> {
        let end = (page + 1).saturating_mul(PAGE).min(self.nodes.len() as Pos);
        (page * PAGE..end).filter(|&pos| self[pos].id != ObjectId::NONE)
    }

    pub fn id_at(&self, pos: Pos) -> ObjectId {
        if pos == NOWHERE { ObjectId::NONE } else { self[pos].id }
    }
}
