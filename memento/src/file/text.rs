//! The start of a JSON file.

use std::fmt;

use serde::de::{Deserializer, Error as _, IgnoredAny, MapAccess, Visitor};

use super::header::{DATA, Head, MARK, TYPE};
use crate::codec::{Limits, Reader, Recorder, Shape, json};
use crate::error::{Error, ErrorKind, Result};

/// The text of a file, without a byte-order mark.
pub(super) fn source(bytes: &[u8]) -> Result<&str> {
    let text = str::from_utf8(bytes).map_err(|error| {
        let line = 1 + bytes[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
        Error::damaged("it is neither a binary save nor UTF-8 text")
            .on_line(line)
            .help("if it was edited by hand, save it again with the encoding UTF-8")
    })?;
    let text = text.trim_start_matches('\u{feff}');
    if text.trim_ascii_start().is_empty() {
        return Err(Error::new(ErrorKind::Empty, "the save is empty"));
    }
    Ok(text)
}

pub(super) fn head(start: &[u8], limits: &Limits) -> Result<Head> {
    // The start of a file may end inside a character.
    let whole_characters = match str::from_utf8(start) {
        Err(error) if error.error_len().is_none() && error.valid_up_to() > 0 => {
            &start[..error.valid_up_to()]
        }
        _ => start,
    };
    outline(source(whole_characters)?, limits, true)
}

pub(super) fn verify(bytes: &[u8], limits: &Limits) -> Result<Head> {
    outline(source(bytes)?, limits, false)
}

fn outline(text: &str, limits: &Limits, stop_at_data: bool) -> Result<Head> {
    let tape = json::parse_with(text, limits, |source, recorder| {
        let mut stopped = false;
        let outcome = source
            .deserialize_map(Outline { recorder, stopped: stop_at_data.then_some(&mut stopped) });
        if stopped { Ok(()) } else { outcome.and_then(|()| source.end()) }
    })?;
    Head::of_json(&mut Reader::new(&tape, limits))
}

/// Copies a file's outer object, with `null` for its content.
struct Outline<'r> {
    recorder: &'r mut Recorder,
    /// Present if reading may stop at the content. serde_json can only be stopped by an error.
    stopped: Option<&'r mut bool>,
}

impl<'de> Visitor<'de> for Outline<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<(), A::Error> {
        let (open, mut len) = (self.recorder.tape.open(Shape::Map, 0), 0);
        let (mut has_mark, mut has_type) = (false, false);
        while let Some(key) = map.next_key::<String>()? {
            len += 1;
            (has_mark, has_type) = (has_mark || key == MARK, has_type || key == TYPE);
            self.recorder.tape.str(&key);
            if key != DATA {
                map.next_value_seed(&mut *self.recorder)?;
                continue;
            }
            self.recorder.tape.nil();
            // The type is written last, so if it has not come yet, an editor has reordered the keys.
            if let Some(stopped) = self.stopped.as_deref_mut().filter(|_| has_mark && has_type) {
                *stopped = true;
                self.recorder.tape.close(open, len);
                return Err(A::Error::custom("stopped"));
            }
            map.next_value::<IgnoredAny>()?;
        }
        self.recorder.tape.close(open, len);
        Ok(())
    }
}
