//! Turns JSON into a tape, and a position on that tape back into a line.

use serde::de::DeserializeSeed;
use serde_json::de::{Deserializer, StrRead};

use crate::codec::cursor::Cursor;
use crate::codec::limits::Limits;
use crate::codec::recorder::Recorder;
use crate::error::{Error, Result};

/// The levels that a file adds around a value, and a tag inside it. The reader applies the exact limit.
const SPARE_LEVELS: usize = 8;

pub(crate) fn parse(text: &str, limits: &Limits) -> Result<Vec<u8>> {
    parse_with(text, limits, |source, recorder| {
        recorder.tape.0.reserve(text.len() / 4 * 3);
        recorder.deserialize(&mut *source)?;
        source.end()
    })
}

/// Lets `copy` choose what reaches the tape.
pub(crate) fn parse_with(
    text: &str,
    limits: &Limits,
    copy: impl FnOnce(&mut Deserializer<StrRead<'_>>, &mut Recorder) -> serde_json::Result<()>,
) -> Result<Vec<u8>> {
    let mut recorder = Recorder::of_json(limits.max_depth.saturating_add(SPARE_LEVELS));
    let mut source = Deserializer::from_str(text);
    source.disable_recursion_limit();
    match copy(&mut source, &mut recorder) {
        Ok(()) => Ok(recorder.tape.0),
        Err(error) if recorder.too_deep => Err(limits.too_deep().on_line(error.line())),
        Err(error) if error.is_eof() => {
            Err(Error::damaged("it is cut short").on_line(error.line()))
        }
        Err(error) => Err(explain(&error, text).on_line(error.line())),
    }
}

fn explain(error: &serde_json::Error, text: &str) -> Error {
    let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    let found = line.get(error.column().saturating_sub(1)..).unwrap_or_default();
    let error = Error::damaged(error);
    if found.starts_with("NaN") || found.starts_with("Infinity") {
        error.help(
            r#"JSON has no NaN or infinity: write `{"$float": "NaN"}` or `{"$float": "inf"}`"#,
        )
    } else if found.starts_with(['/', '#']) {
        error.help("JSON has no comments: remove this one")
    } else if found.starts_with("```") {
        error.help("this is a Markdown code fence: remove its line, and that of the other fence")
    } else if found.starts_with(['\'', '‘', '’', '“', '”']) {
        error.help("JSON has only straight double quotes: write `\"`")
    } else {
        error
    }
}

/// The line of the token at `offset` on the tape that `text` gave. No positions are kept while
/// loading, so this parses again, up to that token.
pub(crate) fn line_of(text: &str, tape: &[u8], offset: usize) -> Option<usize> {
    let mut cursor = Cursor::new(tape);
    let tokens_before =
        std::iter::from_fn(|| cursor.try_next().filter(|_| cursor.at <= offset)).count();
    let stopped = parse_with(text, &Limits::NONE, |source, recorder| {
        recorder.tokens_left = tokens_before;
        recorder.deserialize(source)
    });
    stopped.err()?.line()
}
