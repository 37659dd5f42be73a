//! Reads the tokens of a tape.

use super::token::{EXT_I128, EXT_U128, NIL, SOME, Token};
use crate::error::{Error, Result};

/// A position in a tape that may hold any bytes at all.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    pub tape: &'a [u8],
    pub at: usize,
}

impl<'a> Cursor<'a> {
    #[inline]
    pub fn new(tape: &'a [u8]) -> Self {
        Self { tape, at: 0 }
    }

    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        &self.tape[self.at..]
    }

    #[inline]
    pub fn next(&mut self) -> Result<Token<'a>> {
        self.try_next().ok_or_else(broken)
    }

    #[inline]
    pub fn peek(mut self) -> Result<Token<'a>> {
        self.next()
    }

    /// Moves past a whole value, and returns its bytes.
    pub fn skip(&mut self) -> Result<&'a [u8]> {
        self.try_skip().ok_or_else(broken)
    }

    pub fn try_skip(&mut self) -> Option<&'a [u8]> {
        let (start, mut pending) = (self.at, 1_usize);
        while pending > 0 {
            pending -= 1;
            // The commonest tokens are passed without being built.
            match *self.tape.get(self.at)? {
                0x00..=0x7f => self.at += 1,
                marker @ 0xa0..=0xbf => self.at += 1 + usize::from(marker & 0x1f),
                0xca => self.at += 5,
                marker @ (0x82..=0x9f) => {
                    self.at += 1;
                    pending += usize::from(marker & 0x0f) << u8::from(marker < 0x90);
                }
                _ => pending = pending.checked_add(self.try_next()?.children())?,
            }
        }
        self.tape.get(start..self.at)
    }

    // The `eat_` methods are short cuts for the commonest tokens, several times as fast as building
    // a `Token`. Each leaves any other token alone.

    #[inline]
    pub fn eat(&mut self, token: &[u8]) -> bool {
        let is_next = self.rest().starts_with(token);
        self.at += if is_next { token.len() } else { 0 };
        is_next
    }

    #[inline]
    pub fn eat_short_array(&mut self) -> Option<usize> {
        self.eat_marker(0x90, 16)
    }

    #[inline]
    pub fn eat_short_map(&mut self) -> Option<usize> {
        if self.rest().starts_with(&SOME) { None } else { self.eat_marker(0x80, 16) }
    }

    #[inline]
    pub fn eat_short_str(&mut self) -> Option<&'a [u8]> {
        let (marker, rest) = self.rest().split_first()?;
        let text = rest.get(..Some(usize::from(marker ^ 0xa0)).filter(|&len| len < 32)?)?;
        self.at += 1 + text.len();
        Some(text)
    }

    #[inline]
    fn eat_marker(&mut self, first: u8, count: usize) -> Option<usize> {
        let len = Some(usize::from(self.tape.get(self.at)? ^ first)).filter(|&len| len < count)?;
        self.at += 1;
        Some(len)
    }

    /// Takes one of up to 32 bits.
    #[inline]
    pub fn eat_unsigned(&mut self) -> Option<u64> {
        let (value, len) = match *self.rest() {
            [value @ 0..=0x7f, ..] => (value.into(), 1),
            [0xcc, value, ..] => (value.into(), 2),
            [0xcd, a, b, ..] => (u16::from_be_bytes([a, b]).into(), 3),
            [0xce, a, b, c, d, ..] => (u32::from_be_bytes([a, b, c, d]).into(), 5),
            _ => return None,
        };
        self.at += len;
        Some(value)
    }

    #[inline]
    pub fn eat_f32(&mut self) -> Option<f32> {
        let (0xca, bytes) = self.rest().split_first()? else { return None };
        let value = f32::from_be_bytes(*bytes.first_chunk()?);
        self.at += 5;
        Some(value)
    }

    /// JSON gives every float as an `f64`. This takes one that is within the range of an `f32`.
    #[inline]
    pub fn eat_f64_as_f32(&mut self) -> Option<f32> {
        let (0xcb, bytes) = self.rest().split_first()? else { return None };
        let value = Some(f64::from_be_bytes(*bytes.first_chunk()?) as f32)
            .filter(|value| value.is_finite())?;
        self.at += 9;
        Some(value)
    }

    /// Moves past the next token if it is this short string.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn eat_key(&mut self, key: &str) -> bool {
        let found = matches!(self.rest(), [marker, text @ ..]
            if key.len() < 32 && *marker == 0xa0 | key.len() as u8 && text.starts_with(key.as_bytes()));
        if found {
            self.at += 1 + key.len();
        }
        found
    }

    #[inline]
    pub fn try_next(&mut self) -> Option<Token<'a>> {
        let [marker] = *self.array()?;
        Some(match marker {
            0x00..=0x7f => Token::Unsigned(marker.into()),
            0x81 if self.rest().starts_with(&SOME[1..]) => {
                self.at += SOME.len() - 1;
                Token::Some
            }
            0x80..=0x8f => Token::Map(usize::from(marker & 0x0f)),
            0x90..=0x9f => Token::Array(usize::from(marker & 0x0f)),
            0xa0..=0xbf => Token::Str(self.take(usize::from(marker & 0x1f))?),
            NIL => Token::Nil,
            0xc2 | 0xc3 => Token::Bool(marker == 0xc3),
            0xca => Token::F32(f32::from_be_bytes(*self.array()?)),
            0xcb => Token::F64(f64::from_be_bytes(*self.array()?)),
            0xcc => Token::Unsigned(u8::from_be_bytes(*self.array()?).into()),
            0xcd => Token::Unsigned(u16::from_be_bytes(*self.array()?).into()),
            0xe0..=0xff => Token::Negative(marker.cast_signed().into()),
            _ => return self.rare(marker),
        })
    }

    #[inline(never)]
    fn rare(&mut self, marker: u8) -> Option<Token<'a>> {
        Some(match marker {
            0xc4..=0xc6 => Token::Bytes(self.sized(1 << (marker - 0xc4))?),
            0xce | 0xcf => Token::Unsigned(self.unsigned(1 << (marker - 0xcc))?),
            0xd0..=0xd3 => {
                let width = 1 << (marker - 0xd0);
                let spare_bits = 64 - 8 * width;
                let value = (self.unsigned(width)? << spare_bits).cast_signed() >> spare_bits;
                u64::try_from(value).map_or(Token::Negative(value), Token::Unsigned)
            }
            0xd8 => match *self.array()? {
                [EXT_U128] => Token::U128(self.array()?),
                [EXT_I128] => Token::I128(self.array()?),
                _ => return None,
            },
            0xd9..=0xdb => Token::Str(self.sized(1 << (marker - 0xd9))?),
            0xdc | 0xdd => Token::Array(self.length(2 << (marker - 0xdc))?),
            0xde | 0xdf => Token::Map(self.length(2 << (marker - 0xde))?),
            _ => return None,
        })
    }

    #[inline]
    fn take(&mut self, len: usize) -> Option<&'a [u8]> {
        let bytes = self.tape.get(self.at..self.at + len)?;
        self.at += len;
        Some(bytes)
    }

    #[inline]
    fn array<const N: usize>(&mut self) -> Option<&'a [u8; N]> {
        self.take(N)?.try_into().ok()
    }

    fn unsigned(&mut self, width: usize) -> Option<u64> {
        Some(self.take(width)?.iter().fold(0, |value, &byte| value << 8 | u64::from(byte)))
    }

    /// Each item takes at least a byte, so a longer claim is refused before anything is allocated.
    fn length(&mut self, width: usize) -> Option<usize> {
        usize::try_from(self.unsigned(width)?).ok().filter(|&len| len <= self.rest().len())
    }

    fn sized(&mut self, width: usize) -> Option<&'a [u8]> {
        let len = self.length(width)?;
        self.take(len)
    }
}

#[cold]
fn broken() -> Error {
    Error::damaged("a value is malformed, or claims more bytes than there are")
}

#[inline]
pub(super) fn text(bytes: &[u8]) -> Result<&str> {
    str::from_utf8(bytes).map_err(|_| Error::damaged("a string is not UTF-8"))
}
