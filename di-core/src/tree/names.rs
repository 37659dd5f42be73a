//! The names of nodes. Most nodes have a name that many others have, so they share one entry.

use std::mem;
use std::ops::Index;

use crate::name::Name;

#[derive(Clone, Copy, Default)]
pub(super) struct NameId(u32);

struct Entry {
    name: Name,
    users: u32,
}

/// Equal names may have several entries, since only the recent ones are searched.
pub(super) struct Names {
    entries: Vec<Entry>,
    vacant: Vec<NameId>,
    /// By a name's digest, the entry that last had such a name.
    recent: [NameId; 1 << u8::BITS],
}

impl Default for Names {
    fn default() -> Self {
        // The first entry is never vacated. Other vacant ones have its name, but are not recent.
        let entries = vec![Entry { name: Name::EMPTY, users: 1 }];
        Self { entries, vacant: Vec::new(), recent: [NameId::default(); _] }
    }
}

impl Names {
    /// Counts one more user of a name. It takes the name, and leaves a short one.
    #[inline(always)]
    pub fn add(&mut self, name: &mut Name) -> NameId {
        let recent = self.recent[usize::from(name.digest())];
        let entry = &mut self.entries[recent.0 as usize];
        if entry.name != *name {
            return self.add_entry(mem::take(name));
        }
        entry.users += 1;
        if let Name::Long(_) = name {
            *name = Name::EMPTY;
        }
        recent
    }

    #[inline(always)]
    pub fn add_users(&mut self, id: NameId, users: usize) {
        self.entries[id.0 as usize].users += users as u32;
    }

    #[inline(never)]
    fn add_entry(&mut self, name: Name) -> NameId {
        let id = self.vacant.pop().unwrap_or(NameId(self.entries.len() as u32));
        self.recent[usize::from(name.digest())] = id;
        match (self.entries.get_mut(id.0 as usize), Entry { name, users: 1 }) {
            (Some(vacant), entry) => *vacant = entry,
            (None, entry) => self.entries.push(entry),
        }
        id
    }

    /// Counts one user less.
    #[inline(always)]
    pub fn remove(&mut self, id: NameId) {
        let users = &mut self.entries[id.0 as usize].users;
        *users -= 1;
        if *users == 0 {
            self.vacate(id);
        }
    }

    #[inline(never)]
    fn vacate(&mut self, id: NameId) {
        let name = mem::take(&mut self.entries[id.0 as usize].name);
        let recent = &mut self.recent[usize::from(name.digest())];
        if recent.0 == id.0 {
            *recent = NameId::default();
        }
        self.vacant.push(id);
    }
}

impl Index<NameId> for Names {
    type Output = Name;

    #[inline(always)]
    fn index(&self, id: NameId) -> &Name {
        &self.entries[id.0 as usize].name
    }
}
