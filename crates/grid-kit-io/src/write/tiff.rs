//! A TIFF of one grey image, in this machine's byte order. Its strips are compressed by Deflate, unless it has
//! one bit a pixel, since ImageJ does not unpack those.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::image::{Image, Layout};
use crate::error::{Error, Result};
use crate::geo::Geo;
use crate::metadata::{Resolution, Unit};

const STRIP_BYTES: usize = 1 << 18;

/// A tag's number, its type, its count, and its values.
type Entry = (u16, u16, usize, Vec<u8>);

pub(super) fn write(image: &Image<'_>, out: &mut dyn Write) -> Result<()> {
    let strip_rows = (STRIP_BYTES / image.row_len()).clamp(1, image.shape.rows());
    let compress = |rows: &[u8]| {
        if matches!(image.layout, Layout::Bits) {
            return Ok(rows.to_vec());
        }
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(rows).and_then(|()| encoder.finish())
    };
    let strips = image.bytes.chunks(strip_rows * image.row_len()).map(compress);
    let strips = strips.collect::<Result<Vec<_>, _>>()?;
    let lens: Vec<usize> = strips.iter().map(Vec::len).collect();
    let facts = facts(image)?;
    let head = |start| head([storage(image, strip_rows, &lens, start), facts.clone()].concat());
    // The strips follow the head, whose length does not depend on where they start.
    let start = head(0).len();
    if u32::try_from(start + lens.iter().sum::<usize>()).is_err() {
        return Err(Error::unsupported("a TIFF holds at most 4 GiB; write .npy"));
    }
    out.write_all(&head(start))?;
    strips.iter().try_for_each(|strip| Ok(out.write_all(strip)?))
}

fn long(number: usize) -> [u8; 4] {
    u32::try_from(number).unwrap_or(u32::MAX).to_ne_bytes()
}

fn short(tag: u16, number: u16) -> Entry {
    (tag, 3, 1, number.to_ne_bytes().to_vec())
}

fn text(tag: u16, text: &str) -> Entry {
    (tag, 2, text.len() + 1, [text, "\0"].concat().into_bytes())
}

/// The tags that say how the pixels are stored.
fn storage(image: &Image<'_>, strip_rows: usize, lens: &[usize], start: usize) -> Vec<Entry> {
    let longs = |tag, numbers: &[usize]| {
        (tag, 4, numbers.len(), numbers.iter().copied().flat_map(long).collect())
    };
    let (kind, depth) = match image.layout {
        Layout::Bits => ('u', 1),
        Layout::Number(kind, size) => (kind, 8 * u16::try_from(size).unwrap_or(0)),
        _ => ('u', 8),
    };
    let starts: Vec<usize> =
        lens.iter().scan(start, |next, len| Some(std::mem::replace(next, *next + len))).collect();
    let [width, height, bits, compression, photometric, samples, format] =
        [256, 257, 258, 259, 262, 277, 339];
    let [strip_starts, rows_a_strip, strip_lens] = [273, 278, 279];
    vec![
        longs(width, &[image.shape.cols()]),
        longs(height, &[image.shape.rows()]),
        short(bits, depth),
        short(compression, if depth == 1 { 1 } else { 8 }),
        short(photometric, (!image.metadata.is_white_zero).into()),
        short(samples, 1),
        short(
            format,
            match kind {
                'u' => 1,
                'i' => 2,
                _ => 3,
            },
        ),
        longs(rows_a_strip, &[strip_rows]),
        longs(strip_starts, &starts),
        longs(strip_lens, lens),
    ]
}

/// The tags that say what the pixels are.
fn facts(image: &Image<'_>) -> Result<Vec<Entry>> {
    let ([software, no_data], metadata) = ([305, 42113], image.metadata);
    let mut entries = metadata.resolution.as_ref().map_or(Ok(Vec::new()), resolution)?;
    entries.extend(metadata.mark.map(|mark| text(software, mark.text())));
    entries.extend(metadata.geo.iter().flat_map(geo));
    entries.extend(metadata.no_data.map(|value| {
        let digits = if value.abs() < 1e20 { format!("{value}") } else { format!("{value:e}") };
        text(no_data, &digits.to_lowercase())
    }));
    Ok(entries)
}

/// A calibration is written as ImageJ writes one.
fn resolution(resolution: &Resolution) -> Result<Vec<Entry>> {
    let [description, across, down, unit] = [270, 282, 283, 296];
    let mut entries = Vec::new();
    for (tag, pixels) in [across, down].into_iter().zip(resolution.pixels) {
        let fraction = fraction(pixels).ok_or_else(|| {
            Error::unsupported(format!(
                "a TIFF cannot hold a resolution of {pixels:e} pixels a unit"
            ))
        })?;
        entries.push((tag, 5, 1, fraction.map(u32::to_ne_bytes).concat()));
    }
    match &resolution.unit {
        Unit::Unsaid => entries.push(short(unit, 1)),
        Unit::Inch => entries.push(short(unit, 2)),
        Unit::Centimetre => entries.push(short(unit, 3)),
        Unit::Calibrated { name, slice } => {
            let escaped = name.encode_utf16().map(|code| match u8::try_from(code) {
                Ok(plain @ b' '..=b'~') if plain != b'\\' => char::from(plain).to_string(),
                _ => format!("\\u{code:04X}"),
            });
            let name: String = escaped.collect();
            let spacing = slice.map(|slice| format!("spacing={slice:?}\n")).unwrap_or_default();
            entries.push(short(unit, 1));
            entries.push(text(description, &format!("ImageJ=1.11a\nunit={name}\n{spacing}")));
        }
    }
    Ok(entries)
}

fn geo(geo: &Geo) -> impl Iterator<Item = Entry> {
    let floats = |tag, all: &[f64]| (tag, 12, all.len(), bytemuck::cast_slice(all).to_vec());
    let [scale, tiepoints, matrix, keys, key_numbers, key_text] =
        [33550, 33922, 34264, 34735, 34736, 34737];
    let entries = [
        floats(scale, &geo.scale),
        floats(tiepoints, &geo.tiepoints),
        floats(matrix, &geo.matrix),
        (keys, 3, geo.keys.len(), bytemuck::cast_slice(&geo.keys).to_vec()),
        floats(key_numbers, &geo.key_numbers),
        (key_text, 2, geo.key_text.len(), geo.key_text.clone()),
    ];
    entries.into_iter().filter(|entry| entry.2 > 0)
}

/// The closest of the number's continued fractions whose parts have 32 bits.
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it saturates")]
fn fraction(number: f64) -> Option<[u32; 2]> {
    let (mut before, mut last, mut rest) = ([0, 1], [1_u32, 0], number);
    loop {
        let whole = rest.floor() as u64;
        let part = |at: usize| {
            u32::try_from(whole.checked_mul(last[at].into())?.checked_add(before[at].into())?).ok()
        };
        let (Some(above), Some(below)) = (part(0), part(1)) else {
            return Some(last).filter(|parts| !parts.contains(&0));
        };
        (before, last, rest) = (last, [above, below], 1.0 / rest.fract());
    }
}

/// The header, the one directory, and the values that do not fit in it. Texts come first, so that a mark is
/// near the start.
fn head(mut entries: Vec<Entry>) -> Vec<u8> {
    entries.sort_unstable();
    let order = if cfg!(target_endian = "big") { b"MM" } else { b"II" };
    let count = u16::try_from(entries.len()).unwrap_or(0);
    let mut head = [&order[..], &42_u16.to_ne_bytes(), &long(8), &count.to_ne_bytes()].concat();
    head.resize(head.len() + 12 * entries.len() + 4, 0);
    let mut by_type: Vec<_> = entries.iter().enumerate().collect();
    by_type.sort_by_key(|(_, entry)| entry.1);
    for (index, (tag, kind, count, values)) in by_type {
        let mut value = long(head.len()).to_vec();
        if values.len() <= 4 {
            value.clone_from(values);
        } else {
            head.extend(values);
            head.resize(head.len().next_multiple_of(2), 0);
        }
        let entry = [&tag.to_ne_bytes()[..], &kind.to_ne_bytes(), &long(*count), &value].concat();
        head[10 + 12 * index..][..entry.len()].copy_from_slice(&entry);
    }
    head
}
