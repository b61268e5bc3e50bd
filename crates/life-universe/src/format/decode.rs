//! From a file's bytes to its text: gzip, UTF-16 and Windows-1252, all told from the content.

use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use flate2::bufread::MultiGzDecoder;

use super::lines::error_at_end;
use crate::Error;

pub(super) const MAX_BYTES: u64 = 512 << 20;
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
    let (encoding, mark) = Encoding::for_bom(&bytes).unwrap_or((UTF_8, 0));
    bytes.drain(..mark);
    let decode = |encoding: &'static Encoding, bytes: &[u8]| {
        encoding.decode_without_bom_handling(bytes).0.into_owned()
    };
    if encoding != UTF_8 {
        return Ok(decode(encoding, &bytes));
    }
    // Only comments can be other than ASCII, and old files have them in Windows-1252.
    Ok(String::from_utf8(bytes).unwrap_or_else(|error| decode(WINDOWS_1252, error.as_bytes())))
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
