//! Snapshots as files.

mod binary;
mod header;
mod options;
mod text;

pub use header::{Header, Summary};
pub use options::{Format, LoadOptions};

use self::header::{Head, MARK};
use crate::codec::{Limits, Reader, Writer, json};
use crate::error::{Error, Result};
use crate::schema::check_unique;
use crate::snapshot::{Snapshot, Stored};

impl<T: Stored> Snapshot<T> {
    /// The snapshot as readable JSON.
    ///
    /// # Errors
    /// As for [`encode`](Self::encode).
    pub fn to_json(&self) -> Result<String> {
        let bytes = self.encode(Format::Json, &Header::default(), &Limits::default())?;
        String::from_utf8(bytes).map_err(Error::damaged)
    }

    /// Reads a JSON save, or a bare object of a memento's fields.
    ///
    /// # Errors
    /// As for [`decode`](Self::decode).
    pub fn from_json(json: &str) -> Result<Self> {
        Self::from_bytes(json.as_bytes())
    }

    /// The snapshot in the binary format, without compression.
    ///
    /// # Errors
    /// As for [`encode`](Self::encode).
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        self.encode(Format::Binary, &Header::default(), &Limits::default())
    }

    /// Reads a file of any format.
    ///
    /// # Errors
    /// As for [`decode`](Self::decode).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::decode(bytes, &LoadOptions::default())
    }

    /// The bytes of a file, with a choice of format, header and limits.
    ///
    /// # Errors
    /// If the file would not load again: a value cannot be written or read back, two types have one
    /// name, or a limit is passed. The error names the field.
    pub fn encode(&self, format: Format, header: &Header, limits: &Limits) -> Result<Vec<u8>> {
        encode(format, header, limits, &T::stored_names()[0], &|out| {
            T::write_data(self.data(), out)
        })
    }

    /// Reads a file of any format, with a choice of limits.
    ///
    /// # Errors
    /// If the file is empty, damaged, newer than the game or past a limit, or if anything in it does
    /// not fit the game's types.
    pub fn decode(bytes: &[u8], options: &LoadOptions) -> Result<Self> {
        let mut data = None;
        decode(bytes, &options.limits, &T::stored_names(), T::IS_TREE, &mut |input| {
            T::read_data(input, options.upgrade.as_deref()).map(|read| data = Some(read))
        })?;
        Ok(Self::new(data.expect("`decode` succeeds only after reading")))
    }
}

impl Header {
    /// Reads the header alone. The start of a file is enough, if the header ends within it.
    ///
    /// # Errors
    /// If the bytes are empty, or the header is damaged, cut short or newer than this library.
    pub fn read(start: &[u8], limits: &Limits) -> Result<Self> {
        let head = if binary::is_binary(start) {
            binary::head(start, limits)
        } else {
            text::head(start, limits)
        };
        head.map(|head| head.header)
    }

    /// Reads the header, and checks that the file is whole: its checksum, or its JSON syntax. It
    /// decodes no value, so it does not say whether the file fits the game's types.
    ///
    /// # Errors
    /// If the file is empty, damaged, newer than this library or too large.
    pub fn verify(bytes: &[u8], limits: &Limits) -> Result<Self> {
        limits.check_size(bytes.len() as u64)?;
        let head = if binary::is_binary(bytes) {
            binary::verify(bytes, limits)
        } else {
            text::verify(bytes, limits)
        };
        head.map(|head| head.header)
    }
}

type Write<'a> = &'a dyn Fn(&mut Writer) -> Result<()>;
type Read<'a> = &'a mut dyn FnMut(&mut Reader<'_>) -> Result<()>;

fn encode(
    format: Format,
    header: &Header,
    limits: &Limits,
    name: &str,
    write: Write<'_>,
) -> Result<Vec<u8>> {
    let mut out = Writer::for_file(limits);
    let bytes = if format == Format::Json {
        header.write_before_data(name, &mut out.tape);
        write(&mut out)?;
        check_tape(&out, limits)?;
        json::print(&out.tape.0)?
    } else {
        let body = binary::begin(header, name, &mut out.tape);
        write(&mut out)?;
        check_tape(&out, limits)?;
        binary::finish(out.tape.0, body, format == Format::Compressed)
    };
    limits.check_size(bytes.len() as u64)?;
    Ok(bytes)
}

/// Lengths on a tape and in the binary format have 32 bits, whatever the limits allow.
fn check_tape(out: &Writer, limits: &Limits) -> Result<()> {
    Limits { max_bytes: limits.max_bytes.min(u32::MAX as usize), ..*limits }
        .check_size(out.tape.len() as u64)
}

fn decode(
    bytes: &[u8],
    limits: &Limits,
    names: &[String],
    is_tree: bool,
    read: Read<'_>,
) -> Result<()> {
    limits.check_size(bytes.len() as u64)?;
    if binary::is_binary(bytes) {
        let (head, body) = binary::open(bytes, limits)?;
        check_content(&head, names, is_tree)?;
        let mut input = Reader::new(&body, limits);
        read(&mut input)?;
        return if input.cursor.rest().is_empty() {
            Ok(())
        } else {
            Err(Error::damaged("bytes follow its content"))
        };
    }
    let source = text::source(bytes)?;
    let tape = json::parse(source, limits)?;
    let mut input = Reader::new(&tape, limits);
    let outcome = Head::of_json(&mut input).and_then(|head| {
        check_content(&head, names, is_tree)?;
        read(&mut input)
    });
    outcome.map_err(|error| {
        match error.offset().and_then(|offset| json::line_of(source, &tape, offset)) {
            Some(line) => error.on_line(line),
            None => error,
        }
    })
}

fn check_content(head: &Head, names: &[String], is_tree: bool) -> Result<()> {
    let wanted = &names[0];
    match &head.content {
        Some(name) if names.contains(name) => check_unique(name),
        Some(name) if is_tree => {
            Err(Error::mismatch(format_args!("the save holds `{name}`, not `{wanted}`")))
        }
        Some(name) => Err(Error::mismatch(format_args!("the save holds `{name}`, not `{wanted}`"))
            .help(format_args!("if the type was renamed, give it `#[memento(was = {name:?})]`"))),
        None if is_tree => Err(Error::mismatch(format_args!(
            "the file has no `{MARK}` key, so it is plain JSON and not a save of `{wanted}`"
        ))),
        None => Ok(()),
    }
}
