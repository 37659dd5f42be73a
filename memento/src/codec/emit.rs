//! Appends tokens to a tape, each in its shortest form, so that equal values give equal bytes.

use super::token::{EXT_I128, EXT_U128, NIL, SOME};

#[derive(Default)]
pub(crate) struct Tape(pub Vec<u8>);

#[derive(Clone, Copy)]
pub(crate) enum Shape {
    Array,
    Map,
}

/// A container whose length is so far only a guess.
pub(crate) struct Open {
    shape: Shape,
    header: std::ops::Range<usize>,
    guess: usize,
}

impl Tape {
    #[inline]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn raw(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    #[inline]
    pub fn nil(&mut self) {
        self.0.push(NIL);
    }

    pub fn some(&mut self) {
        self.raw(&SOME);
    }

    /// Makes the value that starts at `start` the content of a `Some`. Most need no mark.
    #[inline]
    pub fn wrap_in_some(&mut self, start: usize) {
        if self.0[start..] == [NIL] || self.0[start..].starts_with(&SOME) {
            self.insert_some(start);
        }
    }

    fn insert_some(&mut self, start: usize) {
        self.0.splice(start..start, SOME);
    }

    #[inline]
    pub fn bool(&mut self, value: bool) {
        self.0.push(0xc2 | u8::from(value));
    }

    #[inline]
    pub fn unsigned(&mut self, value: u64) {
        match value {
            0..0x80 => self.0.push(value as u8),
            0x80..0x100 => self.raw(&[0xcc, value as u8]),
            0x100..0x1_0000 => self.marked(0xcd, &(value as u16).to_be_bytes()),
            0x1_0000..0x1_0000_0000 => self.marked(0xce, &(value as u32).to_be_bytes()),
            _ => self.marked(0xcf, &value.to_be_bytes()),
        }
    }

    #[inline]
    pub fn signed(&mut self, value: i64) {
        match value {
            0.. => self.unsigned(value.cast_unsigned()),
            -0x20..0 => self.0.push(value as u8),
            -0x80..-0x20 => self.raw(&[0xd0, value as u8]),
            -0x8000..-0x80 => self.marked(0xd1, &(value as i16).to_be_bytes()),
            -0x8000_0000..-0x8000 => self.marked(0xd2, &(value as i32).to_be_bytes()),
            _ => self.marked(0xd3, &value.to_be_bytes()),
        }
    }

    pub fn u128(&mut self, value: u128) {
        match u64::try_from(value) {
            Ok(small) => self.unsigned(small),
            Err(_) => self.wide(EXT_U128, value.to_be_bytes()),
        }
    }

    pub fn i128(&mut self, value: i128) {
        match (u128::try_from(value), i64::try_from(value)) {
            (Ok(unsigned), _) => self.u128(unsigned),
            (_, Ok(small)) => self.signed(small),
            _ => self.wide(EXT_I128, value.to_be_bytes()),
        }
    }

    fn wide(&mut self, extension: u8, bytes: [u8; 16]) {
        self.0.push(0xd8);
        self.marked(extension, &bytes);
    }

    /// The bits of a NaN differ between processors, so every NaN is written as the same one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn f32(&mut self, value: f32) {
        self.marked(
            0xca,
            &if value.is_nan() { 0x7fc0_0000 } else { value.to_bits() }.to_be_bytes(),
        );
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn f64(&mut self, value: f64) {
        self.marked(
            0xcb,
            &if value.is_nan() { 0x7ff8 << 48 } else { value.to_bits() }.to_be_bytes(),
        );
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn str(&mut self, text: &str) {
        match text.len() {
            len @ 0..32 => self.0.push(0xa0 | len as u8),
            len => self.sized(0xd9, len),
        }
        self.raw(text.as_bytes());
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.sized(0xc4, bytes.len());
        self.raw(bytes);
    }

    /// Starts a container whose length is known.
    #[inline]
    pub fn start(&mut self, shape: Shape, len: usize) {
        let (short, long) = match shape {
            Shape::Array => (0x90, 0xdc),
            Shape::Map => (0x80, 0xde),
        };
        if len < 16 { self.0.push(short | len as u8) } else { self.long(long, len) }
    }

    #[inline]
    pub fn open(&mut self, shape: Shape, guess: usize) -> Open {
        let start = self.len();
        self.start(shape, guess);
        Open { shape, header: start..self.len(), guess }
    }

    #[inline]
    pub fn close(&mut self, open: Open, len: usize) {
        if len == open.guess {
            return;
        }
        if len.max(open.guess) < 16 {
            let marker = &mut self.0[open.header.start];
            *marker = *marker & 0xf0 | len as u8;
        } else {
            self.correct(open, len);
        }
    }

    fn correct(&mut self, open: Open, len: usize) {
        let mut header = Self::default();
        header.start(open.shape, len);
        self.0.splice(open.header, header.0);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn marked(&mut self, marker: u8, bytes: &[u8]) {
        // Appended as one, which checks the capacity once.
        let mut token = [marker; 17];
        token[1..=bytes.len()].copy_from_slice(bytes);
        self.raw(&token[..=bytes.len()]);
    }

    /// A length of 8, 16 or 32 bits, whose markers count up from `marker`.
    fn sized(&mut self, marker: u8, len: usize) {
        match u8::try_from(len) {
            Ok(len) => self.raw(&[marker, len]),
            Err(_) => self.long(marker + 1, len),
        }
    }

    /// A length past 32 bits belongs to a tape that is refused for its size.
    fn long(&mut self, marker: u8, len: usize) {
        match u16::try_from(len) {
            Ok(len) => self.marked(marker, &len.to_be_bytes()),
            Err(_) => self.marked(marker + 1, &(len as u32).to_be_bytes()),
        }
    }
}
