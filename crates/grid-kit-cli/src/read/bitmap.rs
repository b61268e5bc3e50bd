//! PNG, PBM, PGM, PPM and BMP, of any depth, told by their first bytes and never by name.

use std::io::Cursor;

use anyhow::{Context, Result, anyhow, bail, ensure};
use grid_kit::{BitGrid, Shape};
use image::{ColorType, ImageDecoder, ImageFormat, ImageReader, Limits};

use super::cells::{Cells, Options, Reading};
use super::checked_shape;

/// The most that the pixels may take: 16384 x 16384 in 16-bit colour with alpha.
const MAX_BYTES: u64 = 2 << 30;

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
    limits.max_alloc = Some(MAX_BYTES);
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
    let (cutoff, rule) = match options.threshold {
        None => (None, "all but black or transparent pixels".into()),
        Some(n @ ..=255.0) => {
            (Some(n * 257.0), format!("pixels of brightness {n} or more, of 255"))
        }
        Some(n @ ..=65535.0) if is_deep => {
            (Some(n), format!("pixels of brightness {n} or more, of 65535"))
        }
        Some(n) => {
            bail!("--threshold is {n}; expected at most {}", if is_deep { 65535 } else { 255 })
        }
    };
    let pixel_size = usize::from(colour.bytes_per_pixel());
    let rows =
        samples.chunks(whole.cols() * pixel_size).skip(top).map(|row| &row[left * pixel_size..]);
    let mask = to_mask(rows.clone(), shape, colour, |pixel| is_on(pixel, cutoff));
    let notes = cutoff.is_none().then(|| doubt(rows, colour)).flatten();
    Ok(Reading { cells: Cells::Mask(mask), rule, notes: Vec::from_iter(notes), text: None })
}

fn to_mask<'a>(
    rows: impl Iterator<Item = &'a [u8]>,
    shape: Shape,
    colour: ColorType,
    is_on: impl Fn(Pixel) -> bool,
) -> BitGrid {
    let size = usize::from(colour.bytes_per_pixel());
    let greys: [bool; 256] =
        std::array::from_fn(|grey| is_on(pixel(&grey.to_le_bytes()[..1], ColorType::L8)));
    let mut mask = BitGrid::new(shape.rows(), shape.cols());
    mask.edit_words(|words| {
        for (word, samples) in words.iter_mut().zip(rows.flat_map(|row| row.chunks(64 * size))) {
            let push = |word: u64, is_on: bool| word << 1 | u64::from(is_on);
            *word = match colour {
                ColorType::L8 => {
                    samples.iter().map(|&grey| greys[usize::from(grey)]).rfold(0, push)
                }
                _ => {
                    samples.chunks(size).map(|samples| is_on(pixel(samples, colour))).rfold(0, push)
                }
            };
        }
    });
    mask
}

#[inline]
fn pixel(samples: &[u8], colour: ColorType) -> Pixel {
    let channels = usize::from(colour.channel_count());
    let channel = |index: usize| match samples.len() - channels {
        0 => u16::from(samples[index]) * 257,
        _ => u16::from_ne_bytes([samples[2 * index], samples[2 * index + 1]]),
    };
    let alpha = if colour.has_alpha() { channel(channels - 1) } else { u16::MAX };
    match (alpha, channels) {
        // Whatever colour hides under full transparency is one level.
        (0, _) => [0; 4],
        (_, ..3) => [channel(0), channel(0), channel(0), alpha],
        _ => [channel(0), channel(1), channel(2), alpha],
    }
}

/// Brightness is Rec. 601 luma, of the pixel laid over black.
#[inline]
fn is_on([red, green, blue, alpha]: Pixel, cutoff: Option<f64>) -> bool {
    let luma = 299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue);
    cutoff.map_or(luma > 0, |cutoff| f64::from(luma) * f64::from(alpha) >= cutoff * 65_535_000.0)
}

/// Why "neither black nor transparent" may not be what the user means.
fn doubt<'a>(rows: impl Iterator<Item = &'a [u8]>, colour: ColorType) -> Option<String> {
    let mut levels: Vec<Pixel> = Vec::new();
    let mut greys = [false; 256];
    let mut add = |level| {
        if levels.len() < 3 && !levels.contains(&level) {
            levels.push(level);
        }
    };
    for row in rows {
        if colour == ColorType::L8 {
            for &grey in row {
                greys[usize::from(grey)] = true;
            }
        } else {
            row.chunks(colour.bytes_per_pixel().into())
                .for_each(|samples| add(pixel(samples, colour)));
        }
    }
    (0..=u8::MAX)
        .filter(|&grey| greys[usize::from(grey)])
        .for_each(|grey| add(pixel(&[grey], colour)));
    let message = match levels[..] {
        [_, _, _] => {
            "the image has more than two levels; give --threshold N to choose where to cut"
        }
        [a, b] if is_on(a, None) && is_on(b, None) => {
            "neither of the image's two levels is black; give --threshold N to tell them apart"
        }
        [a, b] if !is_on(a, None) && !is_on(b, None) => {
            "the image is black on transparent, which read alike; save it on white and give --invert"
        }
        _ => return None,
    };
    Some(message.into())
}
