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
    printer.value(Room::Lines)?;
    Ok(printer.out)
}

/// The value that `tape` starts with, on one line, for a message.
pub(crate) fn excerpt(tape: &[u8]) -> String {
    let mut printer = Printer::new(tape, Limits::default().max_depth);
    if printer.value(Room::OneLine).is_err() {
        printer.raw("...");
    }
    String::from_utf8_lossy(&printer.out).into_owned()
}

#[derive(Clone, Copy, PartialEq)]
enum Room {
    OneLine,
    /// As many lines as the value needs.
    Lines,
    /// The same, for an item of a list. A map there may keep its first entries on its first line, as
    /// in `{"id": 2, "name": "rat", "values": [`.
    Item,
    /// The last value of such a map, which takes several lines even if it is short.
    Body,
}

struct Printer<'a> {
    cursor: Cursor<'a>,
    out: Vec<u8>,
    indent: usize,
    levels_left: usize,
}

impl<'a> Printer<'a> {
    fn new(tape: &'a [u8], levels_left: usize) -> Self {
        Self { cursor: Cursor::new(tape), out: Vec::new(), indent: 0, levels_left }
    }

    #[inline]
    fn raw(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    #[inline]
    fn scalar(&mut self, value: &(impl Serialize + ?Sized)) -> Result<()> {
        serde_json::to_writer(&mut self.out, value).map_err(Error::damaged)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn value(&mut self, room: Room) -> Result<()> {
        let start = self.cursor.at;
        if let Some(len) = self.cursor.eat_short_map() {
            self.map(start, len, room)
        } else if let Some(len) = self.cursor.eat_short_array() {
            self.array(start, len, room)
        } else if let Some(value) = self.cursor.eat_f32() {
            self.f32(value)
        } else {
            self.any(room)
        }
    }

    fn any(&mut self, room: Room) -> Result<()> {
        let start = self.cursor.at;
        match self.cursor.next()? {
            Token::Nil => self.scalar(&()),
            Token::Unsigned(value) => self.scalar(&value),
            Token::Bool(value) => self.scalar(&value),
            Token::Negative(value) => self.scalar(&value),
            Token::F32(value) => self.f32(value),
            Token::F64(value) => self.f64(value),
            Token::Str(bytes) => self.string(bytes),
            Token::I128(bytes) => {
                self.tagged_text(Tag::Int, &i128::from_be_bytes(*bytes).to_string())
            }
            Token::U128(bytes) => {
                self.tagged_text(Tag::Int, &u128::from_be_bytes(*bytes).to_string())
            }
            Token::Bytes(bytes) => self.tagged_text(Tag::Bytes, &hexadecimal(bytes)),
            Token::Some => self.tagged(Tag::Some, |this| {
                this.list(["", ""], 1, true, |this| this.value(Room::OneLine))
            }),
            Token::Array(len) => self.array(start, len, room),
            Token::Map(len) => self.map(start, len, room),
        }
    }

    #[inline]
    fn f32(&mut self, value: f32) -> Result<()> {
        if value.is_finite() && value.abs() != ROUNDS_TWICE {
            self.scalar(&value)
        } else {
            self.f64(value.into())
        }
    }

    fn f64(&mut self, value: f64) -> Result<()> {
        if value.is_finite() {
            self.scalar(&value)
        } else {
            self.tagged_text(Tag::Float, &value.to_string())
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn string(&mut self, bytes: &[u8]) -> Result<()> {
        // Most strings are the names of fields, which need neither checking nor escaping.
        let (start, mut is_plain) = (self.out.len(), true);
        self.out.push(b'"');
        self.out.extend(bytes.iter().map(|&byte| {
            is_plain &= IS_PLAIN[usize::from(byte)];
            byte
        }));
        self.out.push(b'"');
        if is_plain { Ok(()) } else { self.escaped(start, bytes) }
    }

    #[cold]
    fn escaped(&mut self, start: usize, bytes: &[u8]) -> Result<()> {
        self.out.truncate(start);
        self.scalar(text(bytes)?)
    }

    fn tagged_text(&mut self, tag: Tag, text: &str) -> Result<()> {
        self.tagged(tag, |this| this.scalar(text))
    }

    fn tagged(&mut self, tag: Tag, content: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        ["{\"", tag.key(), "\": "].into_iter().for_each(|text| self.raw(text));
        content(self)?;
        self.raw("}");
        Ok(())
    }

    /// The room for what is inside the container that begins at `start`.
    #[inline]
    fn room_inside(&self, start: usize, len: usize, room: Room, otherwise: Room) -> Room {
        let is_short = || {
            let rest = &self.cursor.tape[start..];
            Cursor::new(&rest[..rest.len().min(SHORT)]).try_skip().is_some()
        };
        let one_line = match room {
            Room::OneLine => true,
            Room::Lines | Room::Item => is_short(),
            Room::Body => len == 0,
        };
        if one_line { Room::OneLine } else { otherwise }
    }

    fn array(&mut self, start: usize, len: usize, room: Room) -> Result<()> {
        let inside = self.room_inside(start, len, room, Room::Item);
        self.list(["[", "]"], len, inside == Room::OneLine, |this| this.value(inside))
    }

    fn map(&mut self, start: usize, len: usize, room: Room) -> Result<()> {
        let Some(last_value) = last_value_after_plain_keys(self.cursor, len) else {
            return self.pairs(len, self.room_inside(start, len, room, Room::Lines));
        };
        let needed = self.room_inside(start, len, room, Room::Lines);
        let has_heading =
            room == Room::Item && needed == Room::Lines && last_value - start <= SHORT;
        let inside = if has_heading { Room::OneLine } else { needed };
        self.list(["{", "}"], len, inside == Room::OneLine, |this| {
            match this.cursor.eat_short_str() {
                Some(key) => this.string(key)?,
                None => this.any(Room::OneLine)?,
            }
            this.raw(": ");
            this.value(if has_heading && this.cursor.at == last_value {
                Room::Body
            } else {
                inside
            })
        })
    }

    fn pairs(&mut self, len: usize, inside: Room) -> Result<()> {
        self.tagged(Tag::Map, |this| {
            this.list(["[", "]"], len, inside == Room::OneLine, |this| {
                this.raw("[");
                this.value(Room::OneLine)?;
                this.raw(", ");
                this.value(inside)?;
                this.raw("]");
                Ok(())
            })
        })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn list(
        &mut self,
        [open, close]: [&str; 2],
        len: usize,
        one_line: bool,
        item: impl Fn(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.levels_left =
            self.levels_left.checked_sub(1).ok_or_else(|| Limits::default().too_deep())?;
        self.raw(open);
        let outer = self.indent;
        for index in 0..len {
            match (one_line, index) {
                (true, 0) => {}
                (true, _) => self.raw(", "),
                (false, 0) => self.break_line(outer + 1),
                (false, _) => {
                    self.raw(",");
                    self.break_line(outer + 1);
                }
            }
            item(self)?;
        }
        if !one_line {
            self.break_line(outer);
        }
        self.raw(close);
        self.levels_left += 1;
        Ok(())
    }

    #[inline]
    fn break_line(&mut self, indent: usize) {
        self.indent = indent;
        let end = self.out.len() + 1 + indent;
        // A copy of fixed size needs no call, and is nearly always long enough.
        self.raw("\n\t\t\t\t\t\t\t");
        self.out.resize(end, b'\t');
    }
}

/// Printable ASCII that JSON does not escape.
static IS_PLAIN: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], b' ');
    while byte <= b'~' {
        table[byte as usize] = byte != b'"' && byte != b'\\';
        byte += 1;
    }
    table
};

/// Where a map's last value starts, if each key is a string that cannot be taken for a tag.
#[inline]
fn last_value_after_plain_keys(mut entries: Cursor<'_>, len: usize) -> Option<usize> {
    for index in 0..len {
        if index > 0 {
            entries.try_skip()?;
        }
        let long = |token| if let Token::Str(key) = token { Some(key) } else { None };
        let key = entries.eat_short_str().or_else(|| entries.try_next().and_then(long))?;
        if Tag::from_key(key).is_some() {
            return None;
        }
    }
    Some(entries.at)
}

fn hexadecimal(bytes: &[u8]) -> String {
    let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 0xf]);
    digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect()
}
