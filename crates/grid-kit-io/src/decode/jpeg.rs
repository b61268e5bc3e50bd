//! JPEG.

use std::fmt::Display;

use grid_kit::Shape;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::directory::exif_orientation;
use super::samples;
use crate::error::{Error, Result};
use crate::limits;
use crate::metadata::{Resolution, Unit};
use crate::raster::Raster;

/// Pixels a byte: a block of 8 x 8 takes at least one bit, and a sample may stand for 4 x 4 pixels.
const BEST_RATIO: usize = 8192;

type Decoder<'a> = JpegDecoder<ZCursor<&'a [u8]>>;

pub(super) fn decode(file: &[u8]) -> Result<Raster> {
    let colours = |stored| if stored == ColorSpace::Luma { stored } else { ColorSpace::RGB };
    let (mut decoder, shape, channels) = open(file, colours)?;
    let mut raster =
        samples::interleaved(shape, decoder.decode().map_err(damaged)?, channels, 255)?;
    raster.is_lossy = true;
    // A JFIF segment comes first, if there is one.
    if let Some(&[b'J', b'F', b'I', b'F', 0, _, _, unit @ (1 | 2), a, b, c, d]) = file.get(6..18) {
        let pixels = [[a, b], [c, d]].map(|pair| u16::from_be_bytes(pair).into());
        let unit = if unit == 1 { Unit::Inch } else { Unit::Centimetre };
        raster.metadata.resolution = Resolution::new(pixels, unit);
    }
    raster.orient(exif_orientation(decoder.exif().map(Vec::as_slice)))?;
    Ok(raster)
}

pub(super) fn damaged(error: impl Display) -> Error {
    samples::damaged("JPEG", format!("{error}").trim())
}

/// A decoder that has read the headers, with the shape and the channels that it will give. `colours` picks
/// those from the ones that are stored.
pub(super) fn open(
    file: &[u8],
    colours: impl FnOnce(ColorSpace) -> ColorSpace,
) -> Result<(Decoder<'_>, Shape, usize)> {
    // Unless it is strict, the decoder fills what is missing with grey.
    let options = DecoderOptions::default().set_strict_mode(true);
    let options = options.set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(file), options);
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    let shape = limits::shape(height, width)?;
    let colours = colours(decoder.input_colorspace().unwrap_or(ColorSpace::RGB));
    limits::check_pixels(shape, colours.num_components())?;
    limits::check_claim(file, shape.area(), BEST_RATIO)?;
    decoder.set_options(options.jpeg_set_out_colorspace(colours));
    Ok((decoder, shape, colours.num_components()))
}
