//! An engine, and a part of one, as things that have snapshots.

use di_core::Engine;
use di_core::state::{self, Image, LeftOut};

use super::catalog::{copier, with_generic_hint};
use super::listing::Listing;
use super::original::Original;
use super::read::read_image;
use super::write::write_listing;
use crate::codec::{Reader, Writer};
use crate::error::{Error, ErrorKind, Result};
use crate::snapshot::{Saveable, Snapshot, Stored, Upgrade, tape_of};

/// Gives an [`Engine`] its `snapshot` and `restore`.
pub trait EngineSnapshots {
    /// Copies the tree, the ids, everything on every object, and each global that is a memento.
    ///
    /// It leaves out other globals, `#[memento(separate)]` globals and transient objects. It shares
    /// whatever did not change with earlier snapshots.
    ///
    /// # Errors
    /// If something on an object is not a memento, or a value is borrowed mutably.
    fn snapshot(&self) -> Result<Snapshot<Engine>>;

    /// Goes back to a snapshot, of this engine or another, and rewires every field. Of the hooks,
    /// only `restored` runs.
    ///
    /// # Errors
    /// If a value is borrowed, or a required field would have no provider. The engine is then as it was.
    fn restore(&mut self, snapshot: &Snapshot<Engine>) -> Result<()>;
}

impl EngineSnapshots for Engine {
    #[track_caller]
    fn snapshot(&self) -> Result<Snapshot<Engine>> {
        Ok(Snapshot::new(state::capture(self, copier)?))
    }

    #[track_caller]
    fn restore(&mut self, snapshot: &Snapshot<Engine>) -> Result<()> {
        Ok(state::rebuild(self, snapshot.data(), copier)?)
    }
}

impl Saveable for Engine {
    #[track_caller]
    fn try_snapshot(&self) -> Result<Snapshot<Self>> {
        self.snapshot()
    }

    #[track_caller]
    fn try_restore(&mut self, snapshot: &Snapshot<Self>) -> Result<()> {
        self.restore(snapshot)
    }
}

impl Snapshot<Engine> {
    /// What the engine held that this snapshot does not. A snapshot from a file lists nothing.
    pub fn left_out(&self) -> &[LeftOut] {
        self.data().left_out()
    }
}

/// One object with its descendants, as in `Snapshot<Subtree>`. It has no values of its own.
pub enum Subtree {}

macro_rules! stored_as_image {
    ($($ty:ident in $data:ident: is_whole = $is_whole:literal),*) => {$(
        impl Stored for $ty {
            type Data = $data;
            const IS_TREE: bool = true;

            fn stored_names() -> Vec<String> {
                vec![stringify!($ty).to_owned()]
            }

            fn write_data(image: &$data, out: &mut Writer) -> Result<()> {
                write_listing(&Listing::of(image, $is_whole), out)
            }

            fn tapes_to_compare(images: [&$data; 2]) -> [Vec<u8>; 2] {
                let listings = Listing::to_compare(images.map(|image| -> &Image { image }), $is_whole);
                listings.map(|listing| tape_of(&|out| write_listing(&listing, out)))
            }

            fn read_data(input: &mut Reader<'_>, upgrade: Upgrade<'_>) -> Result<$data> {
                read_image(input, $is_whole, upgrade).map($data::from)
            }
        }
    )*};
}

stored_as_image!(Engine in Image: is_whole = true, Subtree in Original: is_whole = false);

impl From<di_core::Error> for Error {
    fn from(cause: di_core::Error) -> Self {
        let unsaveable =
            cause.type_name().filter(|_| cause.kind() == di_core::ErrorKind::NotSaveable);
        with_generic_hint(Self::new(ErrorKind::Engine, cause.to_string()), unsaveable.unwrap_or(""))
            .caused_by(cause)
    }
}
