//! The containers that a nested field may be.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, Hash};

use super::field::{Kept, Nested, SavedField};
use super::part::Part;
use super::version::Schema;
use crate::codec::{Reader, Shape, Step, Writer, wrong_count};
use crate::error::Result;

/// A container has no version of its own, and leaves the version of its content to the content.
macro_rules! unversioned {
    () => {
        const SCHEMA: &'static Schema = T::SCHEMA;

        fn write_saved(saved: &Self::Saved, out: &mut Writer) -> Result<()> {
            Self::write_fields(saved, out)
        }

        fn read_saved(input: &mut Reader<'_>) -> Result<Self::Saved> {
            Self::read_fields(input)
        }
    };
}

impl<T: Part> Part for Box<T> {
    type Saved = Box<T::Saved>;
    unversioned!();

    fn capture(value: &Self) -> Self::Saved {
        Box::new(T::capture(value))
    }

    fn apply(value: &mut Self, saved: &Self::Saved) {
        T::apply(value, saved);
    }

    fn revive(saved: &Self::Saved) -> Self {
        Box::new(T::revive(saved))
    }

    fn write_fields(saved: &Self::Saved, out: &mut Writer) -> Result<()> {
        T::write_saved(saved, out)
    }

    fn read_fields(input: &mut Reader<'_>) -> Result<Self::Saved> {
        T::read_saved(input).map(Box::new)
    }
}

impl<T: Part> Part for Option<T> {
    type Saved = Option<T::Saved>;
    unversioned!();

    fn capture(value: &Self) -> Self::Saved {
        value.as_ref().map(T::capture)
    }

    fn apply(value: &mut Self, saved: &Self::Saved) {
        match (value, saved) {
            (Some(value), Some(saved)) => T::apply(value, saved),
            (value, saved) => *value = Self::revive(saved),
        }
    }

    fn revive(saved: &Self::Saved) -> Self {
        saved.as_ref().map(T::revive)
    }

    fn write_fields(saved: &Self::Saved, out: &mut Writer) -> Result<()> {
        match saved {
            Some(saved) => out.some(|out| T::write_saved(saved, out)),
            None => out.value(&()),
        }
    }

    fn read_fields(input: &mut Reader<'_>) -> Result<Self::Saved> {
        if input.is_some() { Self::read_present(input) } else { Ok(None) }
    }

    fn read_present(input: &mut Reader<'_>) -> Result<Self::Saved> {
        input.nest(T::read_saved).map(Some)
    }

    fn if_absent() -> Option<Self::Saved> {
        Some(None)
    }
}

impl<T: Part> Part for Vec<T> {
    type Saved = Vec<T::Saved>;
    unversioned!();

    fn capture(values: &Self) -> Self::Saved {
        values.iter().map(T::capture).collect()
    }

    fn apply(values: &mut Self, saved: &Self::Saved) {
        if values.len() == saved.len() {
            values.iter_mut().zip(saved).for_each(|(value, saved)| T::apply(value, saved));
        } else {
            // Items may have shifted, and one must not inherit the skipped fields of another.
            *values = Self::revive(saved);
        }
    }

    fn revive(saved: &Self::Saved) -> Self {
        saved.iter().map(T::revive).collect()
    }

    fn write_fields(saved: &Self::Saved, out: &mut Writer) -> Result<()> {
        write_items::<T>(saved, out)
    }

    fn read_fields(input: &mut Reader<'_>) -> Result<Self::Saved> {
        (0..input.array()?)
            .map(|index| input.nest(T::read_saved).map_err(|error| error.under(Step::Index(index))))
            .collect()
    }
}

impl<T: Part, const N: usize> Part for [T; N] {
    type Saved = [T::Saved; N];
    unversioned!();

    fn capture(values: &Self) -> Self::Saved {
        values.each_ref().map(T::capture)
    }

    fn apply(values: &mut Self, saved: &Self::Saved) {
        values.iter_mut().zip(saved).for_each(|(value, saved)| T::apply(value, saved));
    }

    fn revive(saved: &Self::Saved) -> Self {
        saved.each_ref().map(T::revive)
    }

    fn write_fields(saved: &Self::Saved, out: &mut Writer) -> Result<()> {
        write_items::<T>(saved, out)
    }

    fn read_fields(input: &mut Reader<'_>) -> Result<Self::Saved> {
        input.located(|input| {
            Vec::<T>::read_fields(input)?
                .try_into()
                .map_err(|items: Vec<_>| wrong_count(N, items.len()))
        })
    }
}

fn write_items<T: Part>(saved: &[T::Saved], out: &mut Writer) -> Result<()> {
    out.tape.start(Shape::Array, saved.len());
    saved.iter().enumerate().try_for_each(|(index, saved)| {
        out.nest(|out| T::write_saved(saved, out)).map_err(|error| error.under(Step::Index(index)))
    })
}

macro_rules! maps {
    ($($map:ident<K: $key:path, T $(, $hasher:ident)?>),*) => {$(
        impl<K, T: Part $(, $hasher)?> Part for $map<K, T $(, $hasher)?>
        where
            K: SavedField + Eq + $key,
            $($hasher: Kept + BuildHasher + Default,)?
        {
            type Saved = $map<K, Nested<T> $(, $hasher)?>;
            unversioned!();

            fn capture(values: &Self) -> Self::Saved {
                values.iter().map(|(key, value)| (key.clone(), Nested::capture(value))).collect()
            }

            fn apply(values: &mut Self, saved: &Self::Saved) {
                values.retain(|key, _| saved.contains_key(key));
                for (key, saved) in saved {
                    let entry = values.entry(key.clone());
                    entry.and_modify(|value| Nested::apply(value, saved)).or_insert_with(|| saved.revive());
                }
            }

            fn revive(saved: &Self::Saved) -> Self {
                saved.iter().map(|(key, saved)| (key.clone(), saved.revive())).collect()
            }

            fn write_fields(saved: &Self::Saved, out: &mut Writer) -> Result<()> {
                out.value(saved)
            }

            fn read_fields(input: &mut Reader<'_>) -> Result<Self::Saved> {
                input.value()
            }
        }
    )*};
}

maps!(BTreeMap<K: Ord, T>, HashMap<K: Hash, T, S>);
