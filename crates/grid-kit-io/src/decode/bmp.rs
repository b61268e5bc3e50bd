//! BMP. The crate decodes it, and is corrected on three points: wide masks, run lengths that are cut short, and
//! where the palette lies.

use std::borrow::Cow;

use oxideav_bmp::{DecodeOptions, PixelFormat};

use super::samples;
use crate::error::Result;
use crate::format::Format;
use crate::limits;
use crate::metadata::Resolution;
use crate::raster::Raster;

// The values of a header's compression.
const PLAIN: u32 = 0;
const RUN_LENGTHS: [u32; 2] = [1, 2];
const MASKS: u32 = 3;

// Where the fields of a header are in the file.
const PIXELS_START: usize = 10;
const HEADER: usize = 14;
const PIXELS_LEN: usize = 34;
const PIXELS_A_METRE: [usize; 2] = [38, 42];
const COLOUR_MASKS: [usize; 3] = [54, 58, 62];

const OS2_HEADER_LEN: u32 = 12;

pub(super) fn decode(file: &[u8]) -> Result<Raster> {
    let damaged = |error| samples::damaged("BMP", error);
    let header = oxideav_bmp::info(file).map_err(damaged)?;
    let (shape, depth) = (limits::shape(header.height, header.width)?, header.bits_per_pixel);
    let is_runs = RUN_LENGTHS.contains(&header.compression);
    limits::check_pixels(shape, if depth <= 8 { 1 } else { 4 })?;
    limits::check_claim(file, shape.area(), if is_runs { 255 } else { 8 })?;
    if is_runs && is_cut_short(file) {
        return Err(samples::damaged("BMP", "its run lengths end too soon"));
    }
    let narrowed = if header.compression == MASKS { with_narrow_masks(file) } else { file.into() };
    let options = DecodeOptions::new().unlimited();
    let mut image = oxideav_bmp::decode_with(&narrowed, &options).map_err(damaged)?;

    // The palette follows the header. The crate counts back to it from the pixels, and so trips on a gap between.
    let entry_len = if header.header_size == OS2_HEADER_LEN { 3 } else { 4 };
    let entries = file.get(HEADER + header.header_size as usize..).unwrap_or_default();
    let colours = image.palette.iter_mut().flat_map(|palette| &mut palette.entries);
    for (colour, entry) in colours.zip(entries.chunks_exact(entry_len)) {
        *colour = [entry[2], entry[1], entry[0], 255];
    }
    let mut raster = match &image.palette {
        // The indices of fewer bits are an optimiser's, as are those of run lengths, and name nothing.
        Some(palette) if (depth, header.compression, entry_len) == (8, PLAIN, 4) => {
            let palette = palette.entries.clone();
            samples::indexed(shape, image.into_raw(), palette)
        }
        // With no masks, the fourth byte of a pixel is padding.
        _ if header.compression != PLAIN
            && matches!(image.format, PixelFormat::Rgba | PixelFormat::Bgra) =>
        {
            samples::interleaved(shape, image.try_to_rgba8().map_err(damaged)?, 4, 255)
        }
        _ => samples::interleaved(shape, image.try_to_rgb8().map_err(damaged)?, 3, 255),
    }?;
    if header.header_size >= 40 {
        raster.metadata.resolution = Resolution::of_metre(PIXELS_A_METRE.map(|at| field(file, at)));
    }
    raster.metadata.is_one_bit = depth == 1;
    raster.metadata.whole_in = Some(Format::Bmp);
    Ok(raster)
}

fn field(file: &[u8], at: usize) -> u32 {
    file.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |&bytes| u32::from_le_bytes(bytes))
}

/// Whether run lengths have neither the length that the header gives nor their end mark.
fn is_cut_short(file: &[u8]) -> bool {
    let [start, len] = [PIXELS_START, PIXELS_LEN].map(|at| u64::from(field(file, at)));
    (len == 0 || start + len > file.len() as u64) && !file.ends_with(&[0, 1])
}

/// The file with only the highest eight bits of each colour's mask. Of more, the crate would take the lowest.
fn with_narrow_masks(file: &[u8]) -> Cow<'_, [u8]> {
    let mut narrowed = Cow::Borrowed(file);
    for at in COLOUR_MASKS {
        let mask = field(file, at);
        if mask.count_ones() > 8 {
            let highest = mask & (0xff00_0000 >> mask.leading_zeros());
            narrowed.to_mut()[at..at + 4].copy_from_slice(&highest.to_le_bytes());
        }
    }
    narrowed
}
