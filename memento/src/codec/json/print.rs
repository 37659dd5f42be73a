//! Turns a tape into JSON that reads well and diffs well.

use serde::Serialize;

use super::tag::Tag;
use crate::codec::cursor::{Cursor, text};
use crate::codec::limits::Limits;
use crate::codec::token::Token;
use crate::error::{Error, Result};

/// A container that takes no more than this on the tape goes on one line.
const SHORT: usize = 64;

/// The only `f32` whose shortest digits give another `f32` when they are read through an `f64`.
const ROUNDS_TWICE: f32 = 7.038_531e-26;

pub(crate) fn print(tape: &[u8]) -> Result<Vec<u8>> {
    let mut printer = Printer::new(tape, usize::MAX);
    printer.out.reserve(tape.len() * 2);
    printer.value(false)?;
    Ok(printer.out)
}

/// The value that `tape` starts with, on one line, for a message.
pub(crate) fn excerpt(tape: &[u8]) -> String {
    let mut printer = Printer::new(tape, Limits::default().max_depth);
    if printer.value(true).is_err() {
        printer.raw("...");
    }
    String::from_utf8_lossy(&printer.out).into_owned()
}

struct Printer<'a> {
    cursor: Cursor<'a>,
    out: Vec<u8>,
    depth: usize,
    max_depth: usize,
}

impl<'a> Printer<'a> {
    fn new(tape: &'a [u8], max_depth: usize) -> Self {
        Self { cursor: Cursor::new(tape), out: Vec::new(), depth: 0, max_depth }
    }

    #[inline]
    fn raw(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    #[inline]
    fn scalar(&mut self, value: &(impl Serialize + ?Sized)) -> Result<()> {
        serde_json::to_writer(&mut self.out, value).map_err(Error::damaged)
    }

    fn value(&mut self, one_line: bool) -> Result<()> {
        let start = self.cursor;
        match self.cursor.next()? {
            Token::Nil => self.scalar(&()),
            Token::Bool(value) => self.scalar(&value),
            Token::Negative(value) => self.scalar(&value),
            Token::Unsigned(value) => self.scalar(&value),
            Token::F32(value) if value.is_finite() && value.abs() != ROUNDS_TWICE => {
                self.scalar(&value)
            }
            Token::F32(value) => self.f64(value.into()),
            Token::F64(value) => self.f64(value),
            Token::Str(bytes) => self.string(bytes),
            Token::I128(bytes) => {
                self.tagged(Tag::Int, |this| this.scalar(&i128::from_be_bytes(*bytes).to_string()))
            }
            Token::U128(bytes) => {
                self.tagged(Tag::Int, |this| this.scalar(&u128::from_be_bytes(*bytes).to_string()))
            }
            Token::Bytes(bytes) => self.tagged(Tag::Bytes, |this| this.scalar(&hexadecimal(bytes))),
            Token::Some => self.tagged(Tag::Some, |this| this.list(["", ""], 1, true, Self::value)),
            Token::Array(len) => {
                let one_line = one_line || is_short(start);
                self.list(["[", "]"], len, one_line, Self::value)
            }
            Token::Map(len) => self.map(len, one_line || is_short(start)),
        }
    }

    fn f64(&mut self, value: f64) -> Result<()> {
        if value.is_finite() {
            self.scalar(&value)
        } else {
            self.tagged(Tag::Float, |this| this.scalar(&value.to_string()))
        }
    }

    #[inline]
    fn string(&mut self, bytes: &[u8]) -> Result<()> {
        // Most strings are the names of fields, which need neither checking nor escaping.
        if !bytes.iter().all(|byte| matches!(byte, b'#'..=b'[' | b']'..=b'~' | b' ')) {
            return self.scalar(text(bytes)?);
        }
        self.out.push(b'"');
        self.out.extend_from_slice(bytes);
        self.out.push(b'"');
        Ok(())
    }

    fn tagged(&mut self, tag: Tag, content: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        ["{\"", tag.key(), "\": "].into_iter().for_each(|text| self.raw(text));
        content(self)?;
        self.raw("}");
        Ok(())
    }

    fn map(&mut self, len: usize, one_line: bool) -> Result<()> {
        if has_plain_keys(self.cursor, len) {
            return self.list(["{", "}"], len, one_line, |this, one_line| {
                this.value(true)?;
                this.raw(": ");
                this.value(one_line)
            });
        }
        self.tagged(Tag::Map, |this| {
            this.list(["[", "]"], len, one_line, |this, one_line| {
                this.raw("[");
                this.value(true)?;
                this.raw(", ");
                this.value(one_line)?;
                this.raw("]");
                Ok(())
            })
        })
    }

    #[inline]
    fn list(
        &mut self,
        [open, close]: [&str; 2],
        len: usize,
        one_line: bool,
        item: impl Fn(&mut Self, bool) -> Result<()>,
    ) -> Result<()> {
        if self.depth == self.max_depth {
            return Err(Limits::default().too_deep());
        }
        self.raw(open);
        self.depth += 1;
        for index in 0..len {
            if index > 0 {
                self.raw(if one_line { ", " } else { "," });
            }
            self.break_line(one_line);
            item(self, one_line)?;
        }
        self.depth -= 1;
        self.break_line(one_line);
        self.raw(close);
        Ok(())
    }

    #[inline]
    fn break_line(&mut self, one_line: bool) {
        if !one_line {
            self.out.push(b'\n');
            self.out.resize(self.out.len() + 2 * self.depth, b' ');
        }
    }
}

fn is_short(value: Cursor<'_>) -> bool {
    let rest = value.rest();
    Cursor::new(&rest[..rest.len().min(SHORT)]).try_skip().is_some()
}

/// Whether each key is a string that cannot be taken for a tag.
fn has_plain_keys(mut entries: Cursor<'_>, len: usize) -> bool {
    (0..len).all(|index| {
        (index == 0 || entries.try_skip().is_some())
            && matches!(entries.try_next(), Some(Token::Str(key)) if Tag::from_key(key).is_none())
    })
}

fn hexadecimal(bytes: &[u8]) -> String {
    let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 0xf]);
    digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect()
}
