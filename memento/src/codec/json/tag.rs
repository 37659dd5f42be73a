//! The values that JSON has no word for. Each is an object with one key, such as `{"$float": "NaN"}`.

use crate::codec::emit::Tape;

#[derive(Clone, Copy)]
pub(crate) enum Tag {
    /// NaN or an infinity, as a string.
    Float,
    /// An integer past 64 bits, as a string.
    Int,
    /// Hexadecimal digits.
    Bytes,
    /// `[key, value]` pairs, for keys that are not strings.
    Map,
    /// The content of a `Some` that would read as `None`.
    Some,
    /// How serde_json presents numbers if any crate of the game turns on its `arbitrary_precision`.
    Number,
}

impl Tag {
    pub fn key(self) -> &'static str {
        match self {
            Self::Float => "$float",
            Self::Int => "$int",
            Self::Bytes => "$bytes",
            Self::Map => "$map",
            Self::Some => "$some",
            Self::Number => "$serde_json::private::Number",
        }
    }

    #[inline]
    pub fn from_key(key: &[u8]) -> Option<Self> {
        if key.first() != Some(&b'$') {
            return None;
        }
        let all = [Self::Float, Self::Int, Self::Bytes, Self::Map, Self::Some, Self::Number];
        all.into_iter().find(|tag| tag.key().as_bytes() == key)
    }

    /// Appends the scalar that `text` spells.
    pub fn parse(self, text: &str, tape: &mut Tape) -> Result<(), String> {
        let parsed = match self {
            Self::Float => float(text, tape),
            Self::Int => integer(text, tape),
            Self::Number => integer(text, tape).or_else(|| float(text, tape)),
            Self::Bytes => hexadecimal(text).map(|bytes| tape.bytes(&bytes)),
            Self::Map | Self::Some => None,
        };
        parsed.ok_or_else(|| format!("{text:?} is not a valid `{}`", self.key()))
    }
}

fn float(text: &str, tape: &mut Tape) -> Option<()> {
    text.parse().map(|value| tape.f64(value)).ok()
}

fn integer(text: &str, tape: &mut Tape) -> Option<()> {
    text.parse()
        .map(|value| tape.u128(value))
        .or_else(|_| text.parse().map(|value| tape.i128(value)))
        .ok()
}

fn hexadecimal(text: &str) -> Option<Vec<u8>> {
    let digit = |digit: &u8| char::from(*digit).to_digit(16);
    text.as_bytes()
        .chunks(2)
        .map(|pair| Some((digit(&pair[0])? << 4 | digit(pair.get(1)?)?) as u8))
        .collect()
}
