//! PNG, PBM, PGM, PPM and BMP, of any depth, told by their first bytes and never by name.

use std::io::Cursor;

use anyhow::{Context, Result, anyhow, bail, ensure};
use grid_kit::{BitGrid, Shape};
use image::{ColorType, ImageDecoder, ImageFormat, ImageReader, Limits};

use super::cells::{Cells, Options, Reading};
use super::checked_shape;

/// The most that the pixels may take: 16384 x 16384 in 16-bit colour with alpha.
const MAX_BYTES: u64 = 2 << 30;

/// The most that a decoder may take for itself: a row, or a compressed colour profile.
const MAX_WORKING_BYTES: u64 = 160 << 20;

/// Red, green, blue and alpha, each from 0 to 65535.
type Pixel = [u16; 4];

/// `None` if the bytes are not an image.
pub(super) fn read(bytes: &[u8], options: &Options) -> Option<Result<Reading>> {
    let (format, name) = match bytes {
        [0x89, b'P', b'N', b'G', ..] => (ImageFormat::Png, "PNG"),
        [b'B', b'M', ..] if bytes.get(16..18) == Some(&[0, 0]) => (ImageFormat::Bmp, "BMP"),
        [b'P', b'1'..=b'6', b' ' | b'\t' | b'\r' | b'\n', rest @ ..]
            if matches!(rest.trim_ascii_start(), [b'0'..=b'9' | b'#', ..]) =>
        {
            (ImageFormat::Pnm, "PBM/PGM")
        }
        _ => return None,
    };
    Some(decode(bytes, format, options).with_context(|| format!("in the {name} image")))
}

fn decode(bytes: &[u8], format: ImageFormat, options: &Options) -> Result<Reading> {
    ensure!(options.on.is_none(), "--on is for characters; use --threshold or --invert");
    let (top, left) =
        (options.layout.skip_rows.unwrap_or(0), options.layout.skip_cols.unwrap_or(0));

    // The decoder's own causes repeat its message, so the chain is cut here.
    let damaged = |error| anyhow!("it is damaged, cut short or too large ({error})");
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(MAX_WORKING_BYTES);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits);
    let decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    let whole = checked_shape(height.try_into()?, width.try_into()?)?;
    ensure!(top < whole.rows() && left < whole.cols(), "no pixels are left to read, of {whole}");
    let shape = Shape::new(whole.rows() - top, whole.cols() - left)?;
    let (colour, size) = (decoder.color_type(), decoder.total_bytes());
    ensure!(size <= MAX_BYTES, "{whole} pixels take {size} bytes, past the limit of {MAX_BYTES}");
    let mut samples = vec![0; size.try_into()?];
    decoder.read_image(&mut samples).map_err(damaged)?;

    let is_deep = colour.bytes_per_pixel() > colour.channel_count();
    let (cutoff, rule) = cutoff(options.threshold, is_deep)?;
    let size = usize::from(colour.bytes_per_pixel());
    let rows: Vec<_> =
        samples.chunks(whole.cols() * size).skip(top).map(|row| &row[left * size..]).collect();
    let scan = match colour {
        ColorType::L8 => scan::<1, 1>,
        ColorType::La8 => scan::<2, 2>,
        ColorType::Rgb8 => scan::<3, 3>,
        ColorType::Rgba8 => scan::<4, 4>,
        ColorType::L16 => scan::<1, 2>,
        ColorType::La16 => scan::<2, 4>,
        ColorType::Rgb16 => scan::<3, 6>,
        ColorType::Rgba16 => scan::<4, 8>,
        _ => bail!("its pixels are {colour:?}; expected 8 or 16 bits a channel"),
    };
    let (mask, levels) = scan(&rows, shape, cutoff);
    let notes = doubt(&levels).filter(|_| options.threshold.is_none()).map(String::from);
    Ok(Reading { cells: Cells::Mask(mask), rule, notes: Vec::from_iter(notes), text: None })
}

/// The least [`brightness`] that is on, and the same in words.
fn cutoff(threshold: Option<f64>, is_deep: bool) -> Result<(u64, String)> {
    let (n, white) = match threshold {
        None => return Ok((1, "all but black or transparent pixels".into())),
        Some(n @ ..=255.0) => (n, 255),
        Some(n @ ..=65535.0) if is_deep => (n, 65535),
        Some(n) => {
            bail!("--threshold is {n}; expected at most {}", if is_deep { 65535 } else { 255 })
        }
    };
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "below 0 is 0")]
    let cutoff = (n * f64::from(65535 / white) * 65_535_000.0).ceil() as u64;
    Ok((cutoff, format!("pixels of brightness {n} or more, of {white}")))
}

/// The mask, and up to three of the image's levels. A pixel is `CHANNELS` samples in `SIZE` bytes.
fn scan<const CHANNELS: usize, const SIZE: usize>(
    rows: &[&[u8]],
    shape: Shape,
    cutoff: u64,
) -> (BitGrid, Vec<Pixel>) {
    let mut mask = BitGrid::new(shape.rows(), shape.cols());
    let mut levels: Vec<Pixel> = Vec::new();
    mask.edit_words(|words| {
        let groups = rows.iter().flat_map(|row| row.as_chunks::<SIZE>().0.chunks(64));
        for (word, group) in words.iter_mut().zip(groups) {
            let pixels = group.iter().map(pixel::<CHANNELS, SIZE>);
            let bits = pixels.clone().map(|pixel| u64::from(brightness(pixel) >= cutoff));
            *word = bits.rfold(0, |word, bit| word << 1 | bit);
            // Which of two known levels a pixel has is a coin toss, so nothing branches on it.
            let has_new_level = match levels[..] {
                [a, b] => pixels.clone().any(|pixel| (pixel == a) == (pixel == b)),
                [] | [_] => true,
                _ => false,
            };
            for pixel in pixels.take_while(|_| has_new_level) {
                if levels.len() < 3 && !levels.contains(&pixel) {
                    levels.push(pixel);
                }
            }
        }
    });
    (mask, levels)
}

#[inline]
fn pixel<const CHANNELS: usize, const SIZE: usize>(bytes: &[u8; SIZE]) -> Pixel {
    let channel = |index: usize| match SIZE / CHANNELS {
        1 => u16::from(bytes[index]) * 257,
        _ => u16::from_ne_bytes([bytes[2 * index], bytes[2 * index + 1]]),
    };
    let alpha = if CHANNELS.is_multiple_of(2) { channel(CHANNELS - 1) } else { u16::MAX };
    match (alpha, CHANNELS) {
        // Whatever colour hides under full transparency is one level.
        (0, _) => [0; 4],
        (_, ..3) => [channel(0), channel(0), channel(0), alpha],
        _ => [channel(0), channel(1), channel(2), alpha],
    }
}

/// Rec. 601 luma of the pixel laid over black, unscaled: white is 1000 x 65535 x 65535.
#[inline]
fn brightness(pixel: Pixel) -> u64 {
    let [red, green, blue, alpha] = pixel.map(u64::from);
    (299 * red + 587 * green + 114 * blue) * alpha
}

/// Why "all but black or transparent" may not be what the user means.
fn doubt(levels: &[Pixel]) -> Option<&'static str> {
    let lit = levels.iter().filter(|&&level| brightness(level) > 0).count();
    Some(match (levels.len(), lit) {
        (3, _) => "the image has more than two levels; give --threshold N to choose where to cut",
        (2, 2) => {
            "neither of the image's two levels is black; give --threshold N to tell them apart"
        }
        (2, 0) => {
            "the image is black on transparent, which read alike; save it on white and give --invert"
        }
        _ => return None,
    })
}
