//! A TIFF of one grey image, or of one for each slice, in this machine's byte order. Its strips are compressed by
//! Deflate, unless it has one bit a pixel, since ImageJ does not unpack those.
//!
//! All the directories come first and then all the strips, since ImageJ takes the slices of a stack that is not
//! compressed to follow one another with no gap.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::image::{Image, Layout};
use crate::error::{Error, Result};
use crate::geo::Geo;
use crate::metadata::{Metadata, Resolution, Unit};

const STRIP_BYTES: usize = 1 << 18;

/// A tag's number, its type, its count, and its values.
type Entry = (u16, u16, usize, Vec<u8>);

pub(super) fn write(image: &Image<'_>, out: &mut dyn Write) -> Result<()> {
    let rows = image.shape.rows() / image.metadata.slices.unwrap_or(1);
    let strip_rows = (STRIP_BYTES / image.row_len()).clamp(1, rows);
    let compress = |rows: &[u8]| {
        if matches!(image.layout, Layout::Bits) {
            return Ok(rows.to_vec());
        }
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(rows).and_then(|()| encoder.finish())
    };
    let pages = image.bytes.chunks(rows * image.row_len());
    let strips = pages.flat_map(|page| page.chunks(strip_rows * image.row_len())).map(compress);
    let strips = strips.collect::<Result<Vec<_>, _>>()?;
    let lens: Vec<usize> = strips.iter().map(Vec::len).collect();
    let (of_file, of_page) = (file_facts(image.metadata), page_facts(image.metadata)?);
    let head = |mut start| {
        let order = if cfg!(target_endian = "big") { b"MM" } else { b"II" };
        let mut head = [&order[..], &42_u16.to_ne_bytes(), &long(0)].concat();
        let mut link = head.len() - 4;
        for (page, lens) in lens.chunks(rows.div_ceil(strip_rows)).enumerate() {
            let mut entries = storage(image, [rows, strip_rows], lens, start);
            entries.extend_from_slice(&of_page);
            if page == 0 {
                entries.extend_from_slice(&of_file);
            }
            link = add_directory(&mut head, link, entries);
            start += lens.iter().sum::<usize>();
        }
        head
    };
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
fn storage(
    image: &Image<'_>,
    [rows, strip_rows]: [usize; 2],
    lens: &[usize],
    start: usize,
) -> Vec<Entry> {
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
        longs(height, &[rows]),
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

/// The tags that only the first page has.
fn file_facts(metadata: &Metadata) -> Vec<Entry> {
    let [description, software] = [270, 305];
    let imagej = imagej_lines(metadata);
    let mut entries = Vec::new();
    if !imagej.is_empty() {
        entries.push(text(description, &format!("ImageJ=1.11a\n{}\n", imagej.join("\n"))));
    }
    entries.extend(metadata.mark.map(|mark| text(software, mark.text())));
    entries.extend(metadata.geo.iter().flat_map(geo));
    entries
}

/// A stack and a calibration, as ImageJ describes them.
fn imagej_lines(metadata: &Metadata) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(slices) = metadata.slices {
        lines.extend([format!("images={slices}"), format!("slices={slices}")]);
    }
    if let Some(Resolution { unit: Unit::Calibrated { name, slice }, .. }) = &metadata.resolution {
        let escaped = name.encode_utf16().map(|code| match u8::try_from(code) {
            Ok(plain @ b' '..=b'~') if plain != b'\\' => char::from(plain).to_string(),
            _ => format!("\\u{code:04X}"),
        });
        lines.push(format!("unit={}", escaped.collect::<String>()));
        match slice {
            Some(spacing) => lines.push(format!("spacing={spacing:?}")),
            // Otherwise slices whose distance is unknown would be read as one unit apart.
            None => lines.extend(metadata.slices.map(|_| "zunit=pixel".into())),
        }
    }
    lines
}

/// The tags that say what the pixels of each page are.
fn page_facts(metadata: &Metadata) -> Result<Vec<Entry>> {
    let no_data = 42113;
    let mut entries = metadata.resolution.as_ref().map_or(Ok(Vec::new()), resolution)?;
    entries.extend(metadata.no_data.map(|value| {
        let digits = if value.abs() < 1e20 { format!("{value}") } else { format!("{value:e}") };
        text(no_data, &digits.to_lowercase())
    }));
    Ok(entries)
}

fn resolution(resolution: &Resolution) -> Result<Vec<Entry>> {
    let [across, down, unit] = [282, 283, 296];
    let mut entries = Vec::new();
    for (tag, pixels) in [across, down].into_iter().zip(resolution.pixels) {
        let fraction = fraction(pixels).ok_or_else(|| {
            Error::unsupported(format!(
                "a TIFF cannot hold a resolution of {pixels:e} pixels a unit"
            ))
        })?;
        entries.push((tag, 5, 1, fraction.map(u32::to_ne_bytes).concat()));
    }
    let code = match resolution.unit {
        Unit::Unsaid | Unit::Calibrated { .. } => 1,
        Unit::Inch => 2,
        Unit::Centimetre => 3,
    };
    entries.push(short(unit, code));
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

/// Adds a directory and the values that do not fit in it, and puts its offset at `link`. Returns where the offset
/// of the next one goes. Texts come first, so that a mark is near the start.
fn add_directory(head: &mut Vec<u8>, link: usize, mut entries: Vec<Entry>) -> usize {
    entries.sort_unstable();
    let offset = long(head.len());
    head[link..][..4].copy_from_slice(&offset);
    head.extend(u16::try_from(entries.len()).unwrap_or(0).to_ne_bytes());
    let (first, next_link) = (head.len(), head.len() + 12 * entries.len());
    head.resize(next_link + 4, 0);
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
        head[first + 12 * index..][..entry.len()].copy_from_slice(&entry);
    }
    next_link
}
