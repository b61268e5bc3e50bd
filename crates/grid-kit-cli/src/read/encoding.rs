//! Bytes to text, however an editor saved them: UTF-8, UTF-16 with or without a byte-order mark,
//! or the Windows code page.

use std::io::{self, Read};

use anyhow::{Result, bail, ensure};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// How many bytes are looked at to tell UTF-16 that has no mark.
const SAMPLE: usize = 256;

/// The whole text, with no byte-order mark and with every line ending in `\n` or `\r\n`.
pub(crate) fn decode(mut bytes: Vec<u8>) -> Result<String> {
    refuse_other_formats(&bytes)?;
    let text = match detect(&bytes) {
        Some(encoding) if encoding != UTF_8 => {
            let (text, damaged) = encoding.decode_with_bom_removal(&bytes);
            ensure!(!damaged, "the text is {}, but damaged or cut short", encoding.name());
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
pub(crate) fn stream(mut source: impl Read + 'static) -> Result<Box<dyn Read>> {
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

/// Reads what is not UTF-8 as Windows-1252, unless it looks like UTF-8 with a fault in it.
fn code_page(bytes: &[u8]) -> Result<String> {
    if bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii()) && !bytes.contains(&0) {
        let good = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        bail!(super::fault(good, &good[good.len()..], "a damaged character; expected UTF-8 text"));
    }
    Ok(WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned())
}

/// Names the files that people bring by mistake, rather than reading their bytes as characters.
fn refuse_other_formats(bytes: &[u8]) -> Result<()> {
    const OTHERS: [(&[u8], &str); 12] = [
        (b"\xff\xfe\0\0", "UTF-32 text; save it as UTF-8"),
        (b"\0\0\xfe\xff", "UTF-32 text; save it as UTF-8"),
        (b"PK\x03\x04", "a zip archive or a spreadsheet; save the grid as CSV"),
        (b"\xd0\xcf\x11\xe0", "a spreadsheet or a document; save the grid as CSV"),
        (b"\x93NUMPY", "a NumPy array; save it with numpy.savetxt"),
        (b"\x1f\x8b", "compressed with gzip; unpack it first"),
        (b"\xff\xd8\xff", "a JPEG image; save it as PNG"),
        (b"GIF8", "a GIF image; save it as PNG"),
        (b"II*\0", "a TIFF image; save it as PNG"),
        (b"MM\0*", "a TIFF image; save it as PNG"),
        (b"%PDF-", "a PDF document; expected plain text"),
        (b"{\\rtf", "rich text; save it as plain text"),
    ];
    if let Some((_, what)) = OTHERS.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        bail!("this is {what}");
    }
    let is_binary = detect(bytes).is_none() && bytes.iter().take(SAMPLE).any(|&byte| byte == 0);
    ensure!(!is_binary, "this is binary data; expected text");
    Ok(())
}
