//! A numbered list of pages, whose copies share all that they have in common.

use std::sync::Arc;

const GROUP: usize = 32;

type Group<P> = [Option<Arc<P>>; GROUP];

/// Two levels, so that a change to one page copies few pointers.
pub(super) struct Pages<P: ?Sized>(Arc<Vec<Arc<Group<P>>>>);

impl<P: ?Sized> Pages<P> {
    pub fn single(page: Arc<P>) -> Self {
        let mut pages = Self::default();
        pages.set([(0, Some(page))]);
        pages
    }

    #[inline]
    pub fn get(&self, number: u32) -> Option<&Arc<P>> {
        self.0.get(number as usize / GROUP)?[number as usize % GROUP].as_ref()
    }

    pub fn set(&mut self, changed: impl IntoIterator<Item = (u32, Option<Arc<P>>)>) {
        let mut changed =
            changed.into_iter().map(|(number, page)| (number as usize, page)).peekable();
        while let Some(index) = changed.peek().map(|(number, _)| number / GROUP) {
            let groups = Arc::make_mut(&mut self.0);
            while groups.len() <= index {
                groups.push(Arc::new([const { None }; GROUP]));
            }
            let group = Arc::make_mut(&mut groups[index]);
            while let Some((number, page)) = changed.next_if(|(number, _)| number / GROUP == index)
            {
                group[number % GROUP] = page;
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<P>> {
        self.0.iter().flat_map(|group| group.iter().flatten())
    }

    /// The numbers in `changed`, and those of the pages that the two do not share, ascending.
    pub fn differing(&self, other: &Self, mut changed: Vec<u32>) -> Vec<u32> {
        let groups =
            if Arc::ptr_eq(&self.0, &other.0) { 0 } else { self.0.len().max(other.0.len()) };
        for index in 0..groups {
            if !is_same(self.0.get(index), other.0.get(index)) {
                for number in (index * GROUP) as u32..((index + 1) * GROUP) as u32 {
                    if !is_same(self.get(number), other.get(number)) {
                        changed.push(number);
                    }
                }
            }
        }
        changed.sort();
        changed.dedup();
        changed
    }
}

/// Where a page that holds the slots in `mask`, in order, has the one at `index`.
#[inline]
pub(super) fn rank(mask: u64, index: u32) -> usize {
    // Counting is slow on the default target, and most rows start at zero.
    if index == 0 { 0 } else { (mask & !(u64::MAX << index)).count_ones() as usize }
}

#[inline]
pub(super) fn is_same<T: ?Sized>(a: Option<&Arc<T>>, b: Option<&Arc<T>>) -> bool {
    a.map(|a| Arc::as_ptr(a).addr()) == b.map(|b| Arc::as_ptr(b).addr())
}

impl<P: ?Sized> Default for Pages<P> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<P: ?Sized> Clone for Pages<P> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}
