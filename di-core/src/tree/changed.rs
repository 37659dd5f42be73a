//! Which pages of the arena have changed since the last snapshot.

use super::{NOWHERE, Pos, Tree};
use crate::id::ObjectId;
use crate::ledger::PAGE;

/// Pages past the end of `is_clean` count as changed, so a game without snapshots lists none.
#[derive(Default)]
pub(super) struct ChangedPages {
    is_clean: Vec<bool>,
    listed: Vec<u32>,
}

impl ChangedPages {
    #[inline(always)]
    pub fn note(&mut self, pos: Pos) {
        if self.is_clean.get((pos / PAGE) as usize) == Some(&true) {
            self.list(pos / PAGE);
        }
    }

    #[inline(always)]
    pub fn note_each(&mut self, nodes: &[Pos]) {
        if !self.is_clean.is_empty() {
            nodes.iter().for_each(|&pos| self.note(pos));
        }
    }

    #[cold]
    fn list(&mut self, page: u32) {
        self.is_clean[page as usize] = false;
        self.listed.push(page);
    }
}

impl Tree {
    pub fn changed_pages(&self) -> Vec<u32> {
        let ChangedPages { is_clean, listed } = &*self.changed.borrow();
        listed.iter().copied().chain(is_clean.len() as u32..self.page_count()).collect()
    }

    pub fn mark_clean(&self) {
        let ChangedPages { is_clean, listed } = &mut *self.changed.borrow_mut();
        listed.drain(..).for_each(|page| is_clean[page as usize] = true);
        is_clean.resize(self.page_count() as usize, true);
    }

    fn page_count(&self) -> u32 {
        (self.nodes.len() as u32).div_ceil(PAGE)
    }

    /// The occupied places of one page.
    pub fn page(&self, page: u32) -> impl Iterator<Item = Pos> {
        let end = (page + 1).saturating_mul(PAGE).min(self.nodes.len() as Pos);
        (page * PAGE..end).filter(|&pos| self[pos].id != ObjectId::NONE)
    }

    pub fn id_at(&self, pos: Pos) -> ObjectId {
        if pos == NOWHERE { ObjectId::NONE } else { self[pos].id }
    }
}
