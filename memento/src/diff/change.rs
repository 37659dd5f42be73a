//! One difference between two snapshots.

use std::fmt;

use crate::codec::{Cursor, compare, json};
use crate::error::Result;

/// A field that changed, or a value or an object that came or went.
///
/// It prints as `/level/goblin (#7) Health.hp: 10.0 -> 5.0`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// The path, and the id that tells namesakes apart.
    object: Option<(String, u64)>,
    type_name: Option<String>,
    /// Such as `.items[2].count`.
    path: String,
    before: Option<String>,
    after: Option<String>,
}

impl Change {
    /// The object's path. A global and a lone memento have none.
    pub fn object(&self) -> Option<&str> {
        self.object.as_ref().map(|(path, _)| path.as_str())
    }

    /// The saved name of the value's type. `None` if the change is to the object or the engine itself.
    pub fn type_name(&self) -> Option<&str> {
        self.type_name.as_deref()
    }

    /// The path of the field: `"items[2].count"`. `None` if a whole value or object differs.
    pub fn field(&self) -> Option<&str> {
        (!self.path.is_empty()).then(|| self.path.trim_start_matches('.'))
    }

    /// The earlier value, as JSON. `None` if there was none.
    pub fn before(&self) -> Option<&str> {
        self.before.as_deref()
    }

    /// The later value, as JSON. `None` if there is none.
    pub fn after(&self) -> Option<&str> {
        self.after.as_deref()
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = match &self.type_name {
            Some(name) => Some(format!("{name}{}", self.path)),
            None => self.field().map(str::to_owned),
        };
        let object = self.object.iter().map(|(path, id)| format!("{path} (#{id})"));
        f.write_str(&object.chain(value).collect::<Vec<_>>().join(" "))?;
        match (self.before(), self.after()) {
            (Some(before), Some(after)) => write!(f, ": {before} -> {after}"),
            (Some(before), None) => write!(f, ": removed, was {before}"),
            (None, after) => write!(f, ": added {}", after.unwrap_or_default()),
        }
    }
}

/// The value or object in which changes are looked for.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    /// A path costs as much as the object is deep, so it is made only for a change.
    pub object: &'a dyn Fn() -> Option<(String, u64)>,
    pub type_name: Option<&'a str>,
}

impl Place<'_> {
    pub fn change(self, path: String, before: Option<String>, after: Option<String>) -> Change {
        Change {
            object: (self.object)(),
            type_name: self.type_name.map(str::to_owned),
            path,
            before,
            after,
        }
    }

    pub fn compare<'t>(
        self,
        before: Option<Cursor<'t>>,
        after: Option<Cursor<'t>>,
        changes: &mut Vec<Change>,
    ) -> Result<()> {
        let show = |value: Option<Cursor<'_>>| value.map(|value| json::excerpt(value.rest()));
        let (Some(mut left), Some(mut right)) = (before, after) else {
            changes.push(self.change(String::new(), show(before), show(after)));
            return Ok(());
        };
        let known = changes.len();
        compare(left, right, &mut |found| {
            // The wrapper of a version is no part of a field's path.
            changes.push(self.change(
                found.path().replace(".$value", ""),
                show(found.before),
                show(found.after),
            ));
            Ok(())
        })?;
        // The same entries, in a map that keeps an order of its own.
        if changes.len() == known && left.skip()? != right.skip()? {
            changes.push(self.change(String::new(), show(before), show(after)));
        }
        Ok(())
    }
}
