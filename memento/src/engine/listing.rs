//! An image as the lists that a file has.

use di_core::state::{Image, ObjectState, SavedValue};

pub(super) struct Listing<'a> {
    /// Only a whole engine has one.
    pub next_id: Option<u64>,
    /// Depth first.
    pub objects: Vec<ObjectState<'a>>,
    /// The globals, then the others in attach order.
    pub values: Vec<SavedValue<'a>>,
}

impl<'a> Listing<'a> {
    pub fn of(image: &'a Image, is_whole: bool) -> Self {
        Self {
            next_id: is_whole.then(|| image.next_id()),
            objects: image.objects(),
            values: image.values(),
        }
    }

    /// What a diff needs of each. If only fields can differ, that is the values that they do not
    /// share in memory, and the objects in the paths of those.
    pub fn to_compare(images: [&'a Image; 2], is_whole: bool) -> [Self; 2] {
        let Some([before, after]) = images[0].unshared_values(images[1]) else {
            return images.map(|image| Self::of(image, is_whole));
        };
        let objects = images[0].lineage(before.iter().filter_map(|value| value.owner()));
        [(images[0], before), (images[1], after)].map(|(image, values)| Self {
            next_id: is_whole.then(|| image.next_id()),
            objects: objects.clone(),
            values,
        })
    }
}
