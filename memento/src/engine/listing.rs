//! An image as the lists that a file has.

use std::collections::HashSet;

use di_core::state::{Image, ObjectState, ValueState};

pub(super) struct Listing<'a> {
    /// Only a whole engine has one.
    pub next_id: Option<u64>,
    /// Depth first.
    pub objects: Vec<ObjectState<'a>>,
    /// The globals, then the others in attach order.
    pub values: Vec<ValueState<'a>>,
}

impl<'a> Listing<'a> {
    pub fn of(image: &'a Image, is_whole: bool) -> Self {
        Self {
            next_id: is_whole.then(|| image.next_id()),
            objects: image.objects(),
            values: image.values(),
        }
    }

    /// If only fields can differ between the two, drops from both the values that they share in
    /// memory, and the objects that no path then needs. A diff has no use for those.
    pub fn drop_shared(&mut self, other: &mut Self) {
        let place = |value: &ValueState<'a>| (value.type_id, value.owner, value.name);
        if self.objects != other.objects
            || !self.values.iter().map(place).eq(other.values.iter().map(place))
        {
            return;
        }
        let pairs = self.values.iter().zip(&other.values);
        (self.values, other.values) = pairs
            .filter(|(a, b)| !std::ptr::addr_eq(a.saved, b.saved))
            .map(|(&a, &b)| (a, b))
            .unzip();

        let mut needed: HashSet<_> = self.values.iter().filter_map(|value| value.owner).collect();
        other.objects.clear();
        for object in self.objects.iter().rev() {
            if needed.remove(&object.id) {
                needed.extend(object.parent);
                other.objects.push(*object);
            }
        }
        other.objects.reverse();
        self.objects.clone_from(&other.objects);
    }
}
