//! PNG, of any depth. Palette indices and packed bits are kept as they are.

use std::io::Cursor;

use png::{BitDepth, ColorType, Decoder, Limits, Transformations};

use super::levels::Raster;
use super::samples;
use crate::error::Result;
use crate::limits;
use crate::reading::Note;

/// The most that the decoder may take for itself: a row of the greatest width.
const MAX_WORKING_BYTES: usize = 160 << 20;

pub(super) fn decode(file: &[u8], notes: &mut Vec<Note>) -> Result<Raster> {
    let damaged = |error| samples::damaged("PNG", error);
    let open = |transformations| {
        let mut decoder =
            Decoder::new_with_limits(Cursor::new(file), Limits { bytes: MAX_WORKING_BYTES });
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        decoder.set_transformations(transformations);
        let header = decoder.read_header_info().map_err(damaged)?;
        let shape = limits::shape(header.height, header.width)?;
        decoder.read_info().map(|reader| (shape, reader)).map_err(damaged)
    };
    let (shape, mut reader) = open(Transformations::IDENTITY)?;
    if reader.info().trns.is_some() && reader.info().color_type != ColorType::Indexed {
        // One colour stands for transparency, and becomes an alpha channel.
        reader = open(Transformations::EXPAND)?.1;
    }
    if reader.info().animation_control.is_some_and(|animation| animation.num_frames > 1) {
        notes.push(Note::new("the PNG is animated, and only its first frame was read", None));
    }
    let (colour, depth) = reader.output_color_type();
    limits::check_pixels(shape, colour.samples() * (depth as usize).div_ceil(8))?;
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
    reader.next_frame(&mut bytes).map_err(damaged)?;

    match (colour, depth) {
        (_, BitDepth::Sixteen) => {
            samples::interleaved(shape, samples::big_endian(&bytes), colour.samples(), u16::MAX)
        }
        (ColorType::Grayscale, _) => samples::shallow(shape, bytes, depth as usize, None),
        (ColorType::Indexed, _) => {
            let info = reader.info();
            let colours =
                info.palette.as_deref().ok_or_else(|| samples::damaged("PNG", "no palette"))?;
            let alphas =
                info.trns.as_deref().unwrap_or_default().iter().chain([255].iter().cycle());
            let palette = colours
                .as_chunks()
                .0
                .iter()
                .zip(alphas)
                .map(|(&[r, g, b], &alpha)| [r, g, b, alpha]);
            samples::shallow(shape, bytes, depth as usize, Some(palette.collect()))
        }
        _ => samples::interleaved(shape, bytes, colour.samples(), 255),
    }
}
