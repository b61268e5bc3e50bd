//! From a file's bytes to its text: gzip, UTF-16 and Latin-1, all told from the content.

use std::io::{self, Read};

use flate2::bufread::MultiGzDecoder;

use super::lines::error_at_end;
use crate::Error;

const MAX_BYTES: u64 = 512 << 20;
const TOO_LONG: Error = Error::TooLarge("a pattern file is at most 512 MiB, before or after gzip");
/// Gzip that unpacks to more than this is measured before any more of it is kept.
const TRUSTED_BYTES: u64 = 16 << 20;

pub(super) fn read_text(reader: impl Read) -> Result<String, Error> {
    let mut bytes = Vec::new();
    if reader.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(TOO_LONG);
    }
    if bytes.starts_with(&[0x1F, 0x8B]) {
        bytes = gunzip(&bytes)?;
    }
    match *bytes {
        [0xFF, 0xFE, ..] => utf16(&bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] => utf16(&bytes, u16::from_be_bytes),
        // Only comments can be other than ASCII, and old files have them in Latin-1.
        _ => String::from_utf8(bytes).or_else(|error| {
            let bytes = error.as_bytes();
            let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
            Ok(bytes.iter().copied().map(char::from).collect())
        }),
    }
}

fn gunzip(packed: &[u8]) -> Result<Vec<u8>, Error> {
    let mut decoder = MultiGzDecoder::new(packed);
    let mut bytes = Vec::new();
    let mut outcome = decoder.by_ref().take(TRUSTED_BYTES).read_to_end(&mut bytes);
    if outcome.is_ok() && bytes.len() as u64 == TRUSTED_BYTES {
        // Damage is left for the second reading, which can say on what line it is.
        let rest = io::copy(&mut decoder.take(MAX_BYTES), &mut io::sink());
        if rest.is_ok_and(|rest| TRUSTED_BYTES + rest > MAX_BYTES) {
            return Err(TOO_LONG);
        }
        bytes.clear();
        outcome = MultiGzDecoder::new(packed).read_to_end(&mut bytes);
    }
    match outcome {
        Ok(_) => Ok(bytes),
        Err(error) => Err(match error.kind() {
            io::ErrorKind::OutOfMemory => Error::OutOfMemory,
            io::ErrorKind::UnexpectedEof => error_at_end(&bytes, "the gzip data is truncated"),
            _ => error_at_end(&bytes, format_args!("the gzip data is damaged: {error}")),
        }),
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Error> {
    let (pairs, odd) = bytes.as_chunks();
    let characters = char::decode_utf16(pairs.iter().copied().map(unit));
    let text: String = characters.map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect();
    match odd {
        [] => Ok(text),
        _ => Err(error_at_end(text.as_bytes(), "the UTF-16 text is truncated")),
    }
}
