//! Turns an image into an object that spawns a copy of it.

use super::image::Image;
use crate::blueprint::Template;
use crate::error::Cause;
use crate::id::ObjectId;
use crate::name::Name;
use crate::object::GameObject;
use crate::values::Values;

/// Takes the values of a copy.
pub struct Filler<'a> {
    values: &'a mut Values,
    owners: &'a mut Vec<usize>,
}

impl Filler<'_> {
    /// Attaches a value to the copy of the object at this index of [`Image::objects`].
    pub fn add<T: 'static>(&mut self, object_index: usize, name: Option<&str>, value: T) {
        self.values.push(name.map(Name::new), value);
        self.owners.push(object_index);
    }
}

/// An object with the image's tree. When it is spawned, `fill` gets the new ids, in the order of
/// [`Image::objects`], and adds the values in attach order.
pub fn template(
    image: &Image,
    fill: impl FnOnce(&[ObjectId], &mut Filler<'_>) -> Result<(), Cause> + 'static,
) -> GameObject {
    /// Moves finished objects into their parents until the path ends at `parent`, or at the top.
    fn close(path: &mut Vec<(ObjectId, GameObject)>, parent: Option<ObjectId>) {
        while path.len() > 1
            && let Some((_, child)) = path.pop_if(|(id, _)| Some(*id) != parent)
        {
            let last = path.len() - 1;
            path[last].1.0.children.push(child.0);
        }
    }
    let (objects, mut path) = (image.objects(), Vec::new());
    for state in &objects {
        close(&mut path, state.parent);
        let mut object = GameObject::new(state.name);
        object.0.switches = state.switches();
        path.push((state.id, object));
    }
    close(&mut path, None);
    let (_, mut top) = path.pop().expect("an image has a top");
    let fill = Box::new(|ids: &[ObjectId]| {
        let (mut values, mut owners) = Default::default();
        fill(ids, &mut Filler { values: &mut values, owners: &mut owners })
            .map(|()| (values, owners))
    });
    top.0.template = Some(Box::new(Template { objects: objects.len(), fill }));
    top
}
