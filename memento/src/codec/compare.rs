//! Walks two values side by side.

use std::collections::HashMap;

use super::cursor::Cursor;
use super::fault::Step;
use super::token::Token;
use crate::error::Result;

/// A place where two values differ. A side is `None` if it has no such key or item.
pub(crate) struct Difference<'p, 'a> {
    steps: &'p [Step<'a>],
    /// The last step, if it is into a map.
    pub key: Option<&'a [u8]>,
    pub before: Option<Cursor<'a>>,
    pub after: Option<Cursor<'a>>,
}

impl Difference<'_, '_> {
    /// Such as `.items[2].count`.
    pub fn path(&self) -> String {
        self.steps.iter().map(Step::to_string).collect()
    }
}

type Report<'r, 'a> = &'r mut dyn FnMut(Difference<'_, 'a>) -> Result<()>;

/// Reports each innermost difference between the values at two cursors.
pub(crate) fn compare<'a>(
    before: Cursor<'a>,
    after: Cursor<'a>,
    report: Report<'_, 'a>,
) -> Result<()> {
    Walk { steps: Vec::new(), report }.values(Some(before), Some(after))
}

struct Walk<'r, 'a> {
    steps: Vec<Step<'a>>,
    report: Report<'r, 'a>,
}

impl<'a> Walk<'_, 'a> {
    fn values(&mut self, before: Option<Cursor<'a>>, after: Option<Cursor<'a>>) -> Result<()> {
        if let (Some(mut left), Some(mut right)) = (before, after) {
            if { left }.skip()? == { right }.skip()? {
                return Ok(());
            }
            match (left.next()?, right.next()?) {
                (Token::Array(a), Token::Array(b)) => {
                    return self.arrays(&children(left, a)?, &children(right, b)?);
                }
                (Token::Map(a), Token::Map(b)) => {
                    return self.maps(&entries(left, a)?, &entries(right, b)?);
                }
                _ => {}
            }
        }
        let key = if let Some(&Step::Key(key)) = self.steps.last() { Some(key) } else { None };
        (self.report)(Difference { steps: &self.steps, key, before, after })
    }

    fn step(
        &mut self,
        step: Step<'a>,
        before: Option<Cursor<'a>>,
        after: Option<Cursor<'a>>,
    ) -> Result<()> {
        self.steps.push(step);
        self.values(before, after)?;
        self.steps.pop();
        Ok(())
    }

    fn arrays(&mut self, before: &[Cursor<'a>], after: &[Cursor<'a>]) -> Result<()> {
        (0..before.len().max(after.len())).try_for_each(|index| {
            self.step(Step::Index(index), before.get(index).copied(), after.get(index).copied())
        })
    }

    fn maps(&mut self, before: &[Entry<'a>], after: &[Entry<'a>]) -> Result<()> {
        let mut unmatched: HashMap<_, _> = after.iter().copied().collect();
        for &(key, value) in before {
            self.step(Step::Key(key), Some(value), unmatched.remove(key))?;
        }
        let mut added = after.iter().filter(|(key, _)| unmatched.contains_key(key));
        added.try_for_each(|&(key, value)| self.step(Step::Key(key), None, Some(value)))
    }
}

type Entry<'a> = (&'a [u8], Cursor<'a>);

fn children(mut cursor: Cursor<'_>, len: usize) -> Result<Vec<Cursor<'_>>> {
    (0..len).map(|_| child(&mut cursor)).collect()
}

fn entries(mut cursor: Cursor<'_>, len: usize) -> Result<Vec<Entry<'_>>> {
    (0..len).map(|_| Ok((cursor.skip()?, child(&mut cursor)?))).collect()
}

fn child<'a>(cursor: &mut Cursor<'a>) -> Result<Cursor<'a>> {
    let start = *cursor;
    cursor.skip().map(|_| start)
}
