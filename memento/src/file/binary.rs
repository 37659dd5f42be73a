//! The frame of a binary file: a fixed prefix, the header, and the content.

use std::borrow::Cow;

use super::header::{FORMAT_VERSION, Head, Header, check_format};
use crate::codec::{Limits, Reader, Tape};
use crate::error::{Error, Result};

/// The first byte never starts UTF-8 text.
const MAGIC: [u8; 4] = *b"\x89MEM";
const PREFIX_LEN: usize = MAGIC.len() + 4 * 8;
const PLAIN: u32 = 0;
const LZ4: u32 = 1;
/// No LZ4 block grows more than this many times.
const LZ4_MAX_RATIO: u64 = 255;

/// The words after the magic, in this order. A last word is the checksum of all before it. That one
/// and the version keep their places in every version, so damage is never taken for a newer file.
struct Prefix {
    version: u32,
    compression: u32,
    header_len: u32,
    header_checksum: u32,
    stored_len: u32,
    stored_checksum: u32,
    content_len: u32,
}

impl Prefix {
    fn to_bytes(&self) -> Vec<u8> {
        let Self {
            version,
            compression,
            header_len,
            header_checksum,
            stored_len,
            stored_checksum,
            content_len,
        } = self;
        let words = [
            version,
            compression,
            header_len,
            header_checksum,
            stored_len,
            stored_checksum,
            content_len,
        ];
        let mut bytes: Vec<u8> =
            MAGIC.into_iter().chain(words.iter().flat_map(|word| word.to_le_bytes())).collect();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    fn read(bytes: &[u8]) -> Result<Self> {
        let prefix = bytes.get(..PREFIX_LEN).ok_or_else(cut_short)?;
        let words = prefix[MAGIC.len()..].as_chunks().0;
        let [
            version,
            compression,
            header_len,
            header_checksum,
            stored_len,
            stored_checksum,
            content_len,
            checksum,
        ] = std::array::from_fn(|index| u32::from_le_bytes(words[index]));
        section(prefix, PREFIX_LEN as u32 - 4, checksum)?;
        check_format(version.into())?;
        Ok(Self {
            version,
            compression,
            header_len,
            header_checksum,
            stored_len,
            stored_checksum,
            content_len,
        })
    }
}

fn cut_short() -> Error {
    Error::damaged("it is cut short")
}

/// Splits off the first `len` bytes, if they have this checksum.
fn section(bytes: &[u8], len: u32, checksum: u32) -> Result<(&[u8], &[u8])> {
    let (section, rest) = bytes.split_at_checked(len as usize).ok_or_else(cut_short)?;
    if crc32fast::hash(section) == checksum {
        Ok((section, rest))
    } else {
        Err(Error::damaged("its checksum is wrong"))
    }
}

pub(super) fn is_binary(bytes: &[u8]) -> bool {
    bytes.first() == Some(&MAGIC[0]) && MAGIC.iter().zip(bytes).all(|(a, b)| a == b)
}

/// Writes all that comes before the content, and returns where the content starts.
pub(super) fn begin(header: &Header, content: &str, tape: &mut Tape) -> usize {
    tape.raw(&[0; PREFIX_LEN]);
    header.write(content, tape);
    tape.len()
}

pub(super) fn finish(mut file: Vec<u8>, content_start: usize, compress: bool) -> Vec<u8> {
    let content_len = (file.len() - content_start) as u32;
    if compress {
        let compressed = lz4_flex::block::compress(&file[content_start..]);
        file = [&file[..content_start], &compressed].concat();
    }
    let (header, stored) = (&file[PREFIX_LEN..content_start], &file[content_start..]);
    let prefix = Prefix {
        version: FORMAT_VERSION.into(),
        compression: if compress { LZ4 } else { PLAIN },
        header_len: header.len() as u32,
        header_checksum: crc32fast::hash(header),
        stored_len: stored.len() as u32,
        stored_checksum: crc32fast::hash(stored),
        content_len,
    };
    file[..PREFIX_LEN].copy_from_slice(&prefix.to_bytes());
    file
}

fn split_head<'a>(bytes: &'a [u8], limits: &Limits) -> Result<(Prefix, Head, &'a [u8])> {
    let prefix = Prefix::read(bytes)?;
    let (header, rest) = section(&bytes[PREFIX_LEN..], prefix.header_len, prefix.header_checksum)?;
    Ok((prefix, Head::of_binary(&mut Reader::new(header, limits))?, rest))
}

fn split<'a>(bytes: &'a [u8], limits: &Limits) -> Result<(Prefix, Head, &'a [u8])> {
    let (prefix, head, rest) = split_head(bytes, limits)?;
    limits.check_size(prefix.content_len.into())?;
    match section(rest, prefix.stored_len, prefix.stored_checksum)? {
        (stored, []) => Ok((prefix, head, stored)),
        _ => Err(Error::damaged("bytes follow its end")),
    }
}

pub(super) fn head(start: &[u8], limits: &Limits) -> Result<Head> {
    split_head(start, limits).map(|(_, head, _)| head)
}

pub(super) fn verify(bytes: &[u8], limits: &Limits) -> Result<Head> {
    split(bytes, limits).map(|(_, head, _)| head)
}

/// The header and the content's tape.
pub(super) fn open<'a>(bytes: &'a [u8], limits: &Limits) -> Result<(Head, Cow<'a, [u8]>)> {
    let (prefix, head, stored) = split(bytes, limits)?;
    let wrong_length = || Error::damaged("its content is not as long as it claims");
    let content = match prefix.compression {
        PLAIN => Cow::Borrowed(stored),
        LZ4 if u64::from(prefix.content_len) > stored.len() as u64 * LZ4_MAX_RATIO => {
            return Err(wrong_length());
        }
        LZ4 => Cow::Owned(
            lz4_flex::block::decompress(stored, prefix.content_len as usize)
                .map_err(Error::damaged)?,
        ),
        other => {
            return Err(Error::damaged(format_args!("there is no compression method {other}")));
        }
    };
    if content.len() == prefix.content_len as usize {
        Ok((head, content))
    } else {
        Err(wrong_length())
    }
}
