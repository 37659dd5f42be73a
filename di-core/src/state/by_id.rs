//! Finds objects in a list by their ids.

use crate::id::ObjectId;
use crate::sort::sort_by_first;

/// The index of each id in a list.
pub struct ById {
    sorted: Vec<(u64, u64)>,
    last: usize,
}

impl ById {
    /// Takes the ids in the order of the list.
    pub fn new(ids: impl Iterator<Item = ObjectId>) -> Self {
        let mut sorted = Vec::with_capacity(ids.size_hint().0);
        for id in ids {
            sorted.push((id.0, sorted.len() as u64));
        }
        sort_by_first(&mut sorted);
        Self { sorted, last: 0 }
    }

    /// Where the list has this id.
    pub fn get(&self, id: ObjectId) -> Option<usize> {
        Some(self.sorted[self.search(id)?].1 as usize)
    }

    /// The same, and quicker for ids that come in unbroken runs, as most do.
    #[inline]
    pub fn find(&mut self, id: ObjectId) -> Option<usize> {
        let guess =
            self.last.wrapping_add(id.0.wrapping_sub(self.sorted.get(self.last)?.0) as usize);
        self.last = match self.sorted.get(guess) {
            Some(&(found, _)) if found == id.0 => guess,
            _ => self.search(id)?,
        };
        Some(self.sorted[self.last].1 as usize)
    }

    fn search(&self, id: ObjectId) -> Option<usize> {
        self.sorted.binary_search_by_key(&id.0, |&(id, _)| id).ok()
    }

    /// The lowest id that the list has twice.
    pub(super) fn repeated(&self) -> Option<ObjectId> {
        self.sorted.windows(2).find(|pair| pair[0].0 == pair[1].0).map(|pair| ObjectId(pair[0].0))
    }
}
