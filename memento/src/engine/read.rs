//! Reads a tape into an image.

use di_core::state::{Image, ImageBuilder, ObjectState, id_from_raw};

use super::catalog::{CATALOG, Catalog};
use super::draft::Draft;
use super::handling::Destination;
use crate::codec::{Limits, Reader, missing_field};
use crate::error::{Error, ErrorKind, Result};
use crate::layout::{NEXT_ID, ObjectEntry, Outline, Sink, Value, ValueEntry, read_tree};
use crate::snapshot::Upgrade;

pub(super) fn read_image(
    input: &mut Reader<'_>,
    is_whole: bool,
    upgrade: Upgrade<'_>,
) -> Result<Image> {
    let start = input.cursor;
    // Paths and upgrades need the whole tree at hand, which an ordinary load never builds.
    let outline = |limits: &Limits| {
        let (mut outline, mut again) = (Outline::default(), Reader::new(start.tape, limits));
        again.cursor = start;
        // An error here is one that the first reading has met or would have met.
        outline.read(&mut again).ok();
        outline
    };
    let mut loader = Loader { catalog: &CATALOG, builder: ImageBuilder::new(), failed_on: None };
    let next_id = read_tree(input, &mut loader).map_err(|error| match loader.failed_on {
        Some(owner) => explain(error, owner, &outline(&input.limits), &input.limits),
        None => error,
    })?;
    if let Some(step) = upgrade {
        Draft::run(step, outline(&input.limits), &mut loader.builder);
    }
    let image = match (is_whole, next_id) {
        (true, Some(next_id)) => loader.builder.finish(next_id),
        (true, None) => return Err(missing_field(NEXT_ID).at(start.at)),
        (false, None) => loader.builder.finish_subtree(),
        (false, Some(_)) => {
            return Err(Error::mismatch(format_args!("only a whole engine has a `{NEXT_ID}`")));
        }
    };
    image.map_err(|cause| Error::damaged(&cause).caused_by(cause))
}

/// Adds the object's path. A later release's save is apt to misfit before it shows a newer version,
/// which is then the real cause.
#[cold]
fn explain(error: Error, owner: Option<u64>, outline: &Outline<'_>, limits: &Limits) -> Error {
    let newer = |(owner, value): (Option<u64>, &Value<'_>)| {
        let entry = CATALOG.known(value.entry.type_name)?;
        let mut input = Reader::new(value.fields.tape, limits);
        input.cursor = value.fields;
        let error = (entry.handling.read)(&mut input, Destination::Nowhere).err()?;
        (error.kind() == ErrorKind::NewerVersion).then(|| (error.about(&entry.name), owner))
    };
    let is_misfit = error.kind() == ErrorKind::Mismatch;
    match is_misfit.then(|| outline.values().find_map(newer)).flatten().unwrap_or((error, owner)) {
        (error, Some(id)) => error.on_object(outline.path(id)),
        (error, None) => error,
    }
}

struct Loader {
    catalog: &'static Catalog,
    builder: ImageBuilder,
    /// The owner of the value that failed, if one has. A global has no owner.
    failed_on: Option<Option<u64>>,
}

impl<'a> Sink<'a> for Loader {
    fn expect_objects(&mut self, count: usize) {
        // The count is only a claim, so it may not ask for much.
        self.builder.reserve(count.min(1 << 16));
    }

    #[inline]
    fn object(&mut self, object: ObjectEntry<'a>) {
        let ObjectEntry { id, parent, name, active, paused } = object;
        self.builder.object(ObjectState {
            id: id_from_raw(id),
            parent: parent.map(id_from_raw),
            name,
            active,
            paused,
        });
    }

    #[inline]
    fn value(
        &mut self,
        owner: Option<u64>,
        value: ValueEntry<'a>,
        input: &mut Reader<'a>,
    ) -> Result<()> {
        let ValueEntry { type_name, name, order } = value;
        let destination = Destination::Image {
            builder: &mut self.builder,
            owner: owner.map(id_from_raw),
            name,
            order,
        };
        let outcome = self.catalog.named(type_name).and_then(|entry| match entry {
            Some(entry) => {
                (entry.handling.read)(input, destination).map_err(|error| error.about(&entry.name))
            }
            None => input.cursor.skip().map(drop),
        });
        outcome.inspect_err(|_| self.failed_on = Some(owner))
    }
}
