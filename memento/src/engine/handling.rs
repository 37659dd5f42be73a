//! The few functions that are compiled for each memento, so that the rest need not know its type.

use std::any::Any;
use std::marker::PhantomData;

use di_core::ObjectId;
use di_core::state::{Copier, Filler, ImageBuilder, Transfer};

use crate::codec::{Reader, Writer};
use crate::error::Result;
use crate::schema::Part;

pub(super) struct Via<T>(PhantomData<T>);

impl<T: Part> Transfer for Via<T> {
    type Value = T;
    type Saved = T::Saved;
    const SEPARATE: bool = T::SCHEMA.separate;

    #[inline]
    fn capture(value: &T) -> T::Saved {
        T::capture(value)
    }

    #[inline]
    fn apply(value: &mut T, saved: &T::Saved) {
        T::apply(value, saved);
    }

    #[inline]
    fn revive(saved: &T::Saved) -> T {
        T::revive(saved)
    }
}

pub(crate) struct Handling {
    pub(super) copier: Copier,
    pub(super) write: fn(&dyn Any, &mut Writer) -> Result<()>,
    pub(super) read: fn(&mut Reader<'_>, Destination<'_, '_>) -> Result<()>,
}

/// Where a value goes once it is read.
pub(super) enum Destination<'a, 'f> {
    Nowhere,
    Image {
        builder: &'a mut ImageBuilder,
        owner: Option<ObjectId>,
        name: Option<&'a str>,
        order: u64,
    },
    Copy {
        filler: &'a mut Filler<'f>,
        object_index: usize,
        name: Option<&'a str>,
    },
}

impl Handling {
    pub(crate) const fn of<T: Part>() -> Self {
        Self { copier: Copier::of::<Via<T>>(), write: write::<T>, read: read::<T> }
    }
}

fn write<T: Part>(saved: &dyn Any, out: &mut Writer) -> Result<()> {
    let Some(saved) = saved.downcast_ref() else {
        unreachable!("an image holds what the type's copier made")
    };
    T::write_saved(saved, out)
}

fn read<T: Part>(input: &mut Reader<'_>, destination: Destination<'_, '_>) -> Result<()> {
    match (T::read_saved(input), destination) {
        (Err(error), _) => return Err(error),
        (Ok(_), Destination::Nowhere) => {}
        (Ok(saved), Destination::Image { builder, owner, name, order }) => {
            builder.value::<Via<T>>(owner, name, order, saved);
        }
        (Ok(saved), Destination::Copy { filler, object_index, name }) => {
            filler.add(object_index, name, T::revive(&saved))
        }
    }
    Ok(())
}
