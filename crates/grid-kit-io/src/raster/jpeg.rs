//! JPEG.

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::levels::Raster;
use super::samples;
use crate::error::Result;
use crate::limits;

pub(super) fn decode(file: &[u8]) -> Result<Raster> {
    let damaged = |error| samples::damaged("JPEG", format!("{error}").trim());
    // Unless it is strict, the decoder fills what is missing with grey.
    let options = DecoderOptions::default().set_strict_mode(true);
    let options = options.set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(file), options);
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    let shape = limits::shape(height, width)?;
    let is_grey = decoder.input_colorspace() == Some(ColorSpace::Luma);
    let colours = if is_grey { ColorSpace::Luma } else { ColorSpace::RGB };
    limits::check_pixels(shape, colours.num_components())?;
    decoder.set_options(options.jpeg_set_out_colorspace(colours));
    samples::interleaved(shape, decoder.decode().map_err(damaged)?, colours.num_components(), 255)
}
