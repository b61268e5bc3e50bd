//! BMP.

use oxideav_bmp::{DecodeOptions, PixelFormat};

use super::samples;
use crate::error::Result;
use crate::format::Format;
use crate::limits;
use crate::metadata::Resolution;
use crate::raster::Raster;

/// The values of a header's compression.
const PLAIN: u32 = 0;
const RUN_LENGTHS: [u32; 2] = [1, 2];

const OS2_HEADER_LEN: u32 = 12;

pub(super) fn decode(file: &[u8]) -> Result<Raster> {
    let damaged = |error| samples::damaged("BMP", error);
    let header = oxideav_bmp::info(file).map_err(damaged)?;
    let (shape, depth) = (limits::shape(header.height, header.width)?, header.bits_per_pixel);
    limits::check_pixels(shape, if depth <= 8 { 1 } else { 4 })?;
    let ratio = if RUN_LENGTHS.contains(&header.compression) { limits::ANY_RATIO } else { 8 };
    limits::check_claim(file, shape.area(), ratio)?;
    let mut image =
        oxideav_bmp::decode_with(file, &DecodeOptions::new().unlimited()).map_err(damaged)?;
    // The palette follows the header. The crate counts back to it from the pixels, and so trips on a gap between.
    let entry_len = if header.header_size == OS2_HEADER_LEN { 3 } else { 4 };
    let entries =
        file.get(14 + header.header_size as usize..).unwrap_or_default().chunks_exact(entry_len);
    for (colour, entry) in
        image.palette.iter_mut().flat_map(|palette| &mut palette.entries).zip(entries)
    {
        *colour = [entry[2], entry[1], entry[0], 255];
    }
    let mut raster = match &image.palette {
        // The indices of fewer bits are an optimiser's, as are those of run lengths, and name nothing.
        Some(palette) if (depth, header.compression) == (8, PLAIN) && entry_len == 4 => {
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
    if let Some(&[a, b, c, d, e, f, g, h]) = file.get(38..46).filter(|_| header.header_size >= 40) {
        let pixels = [[a, b, c, d], [e, f, g, h]].map(u32::from_le_bytes);
        raster.metadata.resolution = Resolution::of_metre(pixels);
    }
    raster.metadata.is_one_bit = depth == 1;
    raster.metadata.whole_in = Some(Format::Bmp);
    Ok(raster)
}
