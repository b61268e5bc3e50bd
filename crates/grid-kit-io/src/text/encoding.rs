//! Bytes to text, however an editor saved them: UTF-8, UTF-16 with or without a byte-order mark,
//! or the Windows code page.

use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use infer::MatcherType;

use crate::error::{Error, Result};
use crate::wording::error_at;

/// How many bytes are looked at to tell UTF-16 that has no mark.
const SAMPLE: usize = 256;

/// The whole text, with no byte-order mark and with every line ending in `\n` or `\r\n`.
///
/// # Errors
/// If it is not text.
pub fn decode(mut bytes: Vec<u8>) -> Result<String> {
    refuse_other_formats(&bytes)?;
    let text = match detect(&bytes) {
        Some(encoding) if encoding != UTF_8 => {
            let (text, damaged) = encoding.decode_with_bom_removal(&bytes);
            if damaged {
                return Err(Error::malformed(format!(
                    "the text is {}, but damaged or cut short",
                    encoding.name()
                )));
            }
            text.into_owned()
        }
        marked => {
            bytes.drain(..if marked.is_some() { "\u{feff}".len() } else { 0 });
            String::from_utf8(bytes).or_else(|error| code_page(error.as_bytes()))?
        }
    };
    // Old Macs, and Excel's "CSV (Macintosh)", end lines with CR alone.
    let is_mac = !text.contains('\n') && text.contains('\r');
    Ok(if is_mac { text.replace('\r', "\n") } else { text })
}

/// The text as a stream: UTF-16 becomes UTF-8, and anything else passes unchanged.
///
/// # Errors
/// If it is not text.
pub fn stream(mut source: impl Read + 'static) -> Result<Box<dyn Read>> {
    // One read, so that a line typed at a terminal is answered without waiting for more.
    let mut head = vec![0; SAMPLE];
    let len = source.read(&mut head)?;
    head.truncate(len);
    refuse_other_formats(&head)?;
    let encoding = detect(&head);
    let whole = io::Cursor::new(head).chain(source);
    Ok(match encoding {
        Some(_) => Box::new(DecodeReaderBytesBuilder::new().encoding(encoding).build(whole)),
        None => Box::new(whole),
    })
}

fn detect(bytes: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return Some(encoding);
    }
    // In UTF-16, most of our texts have a zero in every other byte.
    let (pairs, _) = bytes[..bytes.len().min(SAMPLE)].as_chunks::<2>();
    let mostly = |zero: usize| {
        pairs.iter().filter(|pair| pair[zero] == 0 && pair[1 - zero] != 0).count() * 2 > pairs.len()
    };
    [(1, UTF_16LE), (0, UTF_16BE)].into_iter().find(|&(zero, _)| mostly(zero)).map(|found| found.1)
}

/// Reads what is not UTF-8 as Windows-1252, unless it looks like damaged UTF-8.
fn code_page(bytes: &[u8]) -> Result<String> {
    if bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii()) && !bytes.contains(&0) {
        let good = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        return Err(error_at(
            good,
            &good[good.len()..],
            "a damaged character; expected UTF-8 text",
        ));
    }
    Ok(WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned())
}

/// Names the files that people bring by mistake, rather than reading their bytes as characters.
fn refuse_other_formats(bytes: &[u8]) -> Result<()> {
    let head = &bytes[..bytes.len().min(SAMPLE)];
    if [b"\xff\xfe\0\0", b"\0\0\xfe\xff"].iter().any(|mark| head.starts_with(*mark)) {
        return Err(Error::unsupported("this is UTF-32 text; save it as UTF-8"));
    }
    let is_binary = detect(bytes).is_none() && head.contains(&0);
    // Many signatures are two or three letters, with which a grid may start as well.
    let known = infer::get(bytes)
        .filter(|kind| is_binary || ["pdf", "rtf", "zip", "gz"].contains(&kind.extension()));
    let advice = match known.map(|kind| (kind.matcher_type(), kind.extension())) {
        None if is_binary => return Err(Error::unsupported("this is binary data; expected text")),
        None => return Ok(()),
        Some((MatcherType::Image, _)) => "save the image as PNG",
        Some((MatcherType::Doc, _) | (_, "zip" | "pdf" | "rtf" | "msi")) => {
            "unpack it, or save the grid as CSV"
        }
        Some((MatcherType::Archive, _)) => "unpack it first",
        Some(_) => "expected text",
    };
    let extension = known.map_or("", |kind| kind.extension());
    Err(Error::unsupported(format!("this is a .{extension} file; {advice}")))
}
