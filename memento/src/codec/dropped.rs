//! Finds the fields that serde passed over without a word.
//!
//! Under `flatten`, `untagged` and `tag`, serde copies a value into a buffer of its own and ignores
//! what it does not need there. A key that is missing when the result is written again is a suspect.
//! It may still be an alias or a field that is skipped when empty, so its value is replaced by one
//! that no type accepts: if that reads too, nothing ever looked at it.

use std::collections::HashSet;

use super::compare::compare;
use super::cursor::Cursor;
use super::fault::undeclared_field;
use super::reader::Reader;
use super::token::Token;
use super::writer::Writer;
use crate::error::{Error, ErrorKind, Result};

/// Each costs one more reading of the value.
const MAX_SUSPECTS: usize = 256;

/// Bytes, which few types accept, that are not UTF-8, so that `String` does not.
const POISON: &[u8] = b"\xc4\x07\xffpoison";

impl<'a> Reader<'a> {
    /// Reads a value of a type whose `removed` fields may be passed over, and no others.
    #[inline]
    pub(crate) fn read_whole<T>(
        &mut self,
        removed: &'static [&'static str],
        read: fn(&mut Reader<'_>) -> Result<T>,
        write: fn(&T, &mut Writer) -> Result<()>,
    ) -> Result<T> {
        let (start, outer) = (self.cursor.at, std::mem::take(&mut self.buffered));
        self.removed = removed;
        let value = read(self);
        self.removed = &[];
        if std::mem::replace(&mut self.buffered, outer)
            && let Ok(value) = &value
        {
            self.refuse_dropped(start, removed, &|input| read(input).is_ok(), &|out| {
                write(value, out)
            })?;
        }
        value
    }

    fn refuse_dropped(
        &self,
        start: usize,
        removed: &'static [&'static str],
        reads: &dyn Fn(&mut Reader<'_>) -> bool,
        write_again: &dyn Fn(&mut Writer) -> Result<()>,
    ) -> Result<()> {
        let (original, mut again) = (&self.cursor.tape[start..self.cursor.at], Writer::in_memory());
        if self.is_probe || write_again(&mut again).is_err() {
            return Ok(());
        }
        let mut cleared = HashSet::new();
        compare(Cursor::new(original), Cursor::new(&again.tape.0), &mut |difference| {
            let (Some(mut suspect), None, Some(key)) =
                (difference.before, difference.after, difference.key)
            else {
                return Ok(());
            };
            // A number, in quotes or not, is the key of a map and never the name of a field.
            let is_name = |name: &[u8]| {
                !name.iter().all(|byte| byte.is_ascii_digit() || *byte == b'-') || name.is_empty()
            };
            if !matches!(Cursor::new(key).peek()?, Token::Str(name) if is_name(name))
                || !cleared.insert(key)
            {
                return Ok(());
            }
            if cleared.len() > MAX_SUSPECTS {
                let text = format!(
                    "more than {MAX_SUSPECTS} keys are not spelled as the game writes them"
                );
                return Err(Error::new(ErrorKind::TooLarge, text).at(start));
            }
            let at = suspect.at;
            suspect.skip()?;
            let poisoned = [&original[..at], POISON, suspect.rest()].concat();
            let mut probe = Reader::new(&poisoned, &self.limits);
            (probe.is_probe, probe.removed) = (true, removed);
            if reads(&mut probe) {
                Err(undeclared_field(&[]).at(start + at).under(difference.path()))
            } else {
                Ok(())
            }
        })
    }

    /// Moves past the next entry of a map if its key is one of these.
    #[inline]
    pub(super) fn pass_removed(&mut self, removed: &[&str]) -> Result<bool> {
        let mut ahead = self.cursor;
        if removed.is_empty()
            || !matches!(ahead.next()?, Token::Str(key) if removed.iter().any(|name| name.as_bytes() == key))
        {
            return Ok(false);
        }
        // A declared removal counts as looking at the value.
        if ahead.skip()? == POISON {
            return Err(undeclared_field(&[]));
        }
        self.cursor = ahead;
        Ok(true)
    }
}
