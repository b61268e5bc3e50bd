//! PNG, of any depth. Palette indices and packed bits are kept as they are.

use std::io::Cursor;

use grid_kit::{Pos, Shape};
use png::{
    BitDepth, BlendOp, ColorType, Decoder, DisposeOp, Limits, Reader, Transformations, Unit,
};

use super::animation::{Canvas, Disposal, Frame};
use super::directory::exif_orientation;
use super::samples;
use crate::error::{Error, Result};
use crate::format::Format;
use crate::limits;
use crate::metadata::Resolution;
use crate::raster::Raster;

/// The most that the decoder may take for itself: a row of the greatest width.
const MAX_WORKING_BYTES: usize = 160 << 20;

/// The most that Deflate packs into one byte.
const BEST_RATIO: usize = 1032;

pub(super) fn decode(file: &[u8], page: Option<usize>) -> Result<Raster> {
    let damaged = |error| samples::damaged("PNG", error);
    let open = |transformations| {
        let mut decoder =
            Decoder::new_with_limits(Cursor::new(file), Limits { bytes: MAX_WORKING_BYTES });
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        decoder.set_transformations(transformations);
        let header = decoder.read_header_info().map_err(damaged)?;
        let shape = limits::shape(header.height, header.width)?;
        let bytes = shape.area() / 8 * header.bits_per_pixel();
        limits::check_pixels(shape, header.bits_per_pixel().div_ceil(8))?;
        limits::check_claim(file, bytes, BEST_RATIO)?;
        decoder.read_info().map(|reader| (shape, reader)).map_err(damaged)
    };
    let (shape, mut reader) = open(Transformations::IDENTITY)?;
    if reader.info().trns.is_some() && reader.info().color_type != ColorType::Indexed {
        // One colour stands for transparency, and becomes an alpha channel.
        reader = open(Transformations::EXPAND)?.1;
    }
    let frames =
        reader.info().animation_control.map_or(1, |animation| animation.num_frames as usize);
    if frames > 1 {
        let page = limits::page(page, frames)?;
        let reader = open(Transformations::EXPAND | Transformations::ALPHA)?.1;
        return frame(reader, shape, file, page)?.into_raster(frames);
    }
    limits::page(page, 1)?;
    let (colour, depth) = reader.output_color_type();
    limits::check_pixels(shape, colour.samples() * (depth as usize).div_ceil(8))?;
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
    reader.next_frame(&mut bytes).map_err(damaged)?;

    // EXIF may follow the pixels. They are whole by now, so damage after them loses nothing.
    let _ = reader.finish();

    let (info, bits) = (reader.info(), depth as usize);
    let whole_bytes = |bytes: Vec<u8>| {
        if bits < 8 { samples::unpacked(&bytes, shape.cols(), bits) } else { bytes }
    };
    let mut raster = match (colour, depth) {
        (_, BitDepth::Sixteen) => samples::interleaved(
            shape,
            samples::typed::<u16>(&bytes, true),
            colour.samples(),
            u16::MAX,
        )?,
        (ColorType::Grayscale, BitDepth::One) => Raster::of_bits(samples::bits(shape, &bytes)),
        (ColorType::Indexed, _) => {
            let colours =
                info.palette.as_deref().ok_or_else(|| samples::damaged("PNG", "no palette"))?;
            let alphas =
                info.trns.as_deref().unwrap_or_default().iter().chain([255].iter().cycle());
            let colours = colours.as_chunks().0.iter().zip(alphas);
            let palette = colours.map(|(&[r, g, b], &alpha)| [r, g, b, alpha]).collect();
            samples::indexed(shape, whole_bytes(bytes), palette)?
        }
        _ => samples::interleaved(shape, whole_bytes(bytes), colour.samples(), (1 << bits) - 1)?,
    };
    raster.metadata.is_one_bit = depth == BitDepth::One;
    raster.metadata.resolution = (info.pixel_dims.filter(|size| size.unit == Unit::Meter))
        .and_then(|size| Resolution::of_metre([size.xppu, size.yppu]));
    raster.metadata.whole_in = (!has_remarks(file)).then_some(Format::Png);
    raster.orient(exif_orientation(info.exif_metadata.as_deref()))?;
    Ok(raster)
}

/// The canvas of an animation once the frame numbered `page` is on it. The reader gives pixels with alpha.
fn frame(
    mut reader: Reader<Cursor<&[u8]>>,
    shape: Shape,
    file: &[u8],
    page: usize,
) -> Result<Canvas> {
    let (colour, BitDepth::Eight) = reader.output_color_type() else {
        return Err(Error::unsupported("this animated PNG has 16 bits a sample; expected up to 8"));
    };
    let mut canvas = Canvas::new(shape, file)?;
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
    // An image with no frame control stands in for the animation, and is no part of it.
    for _ in 0..=page + usize::from(reader.info().frame_control.is_none()) {
        let output =
            reader.next_frame(&mut bytes).map_err(|error| samples::damaged("PNG", error))?;
        let Some(control) = reader.info().frame_control else { continue };
        let pixels = bytes[..output.buffer_size()].chunks_exact(colour.samples());
        let rgba =
            |pixel: &[u8]| pixel.try_into().unwrap_or([pixel[0], pixel[0], pixel[0], pixel[1]]);
        canvas.paint(&Frame {
            corner: Pos::new(control.y_offset as usize, control.x_offset as usize),
            cols: output.width as usize,
            pixels: &pixels.map(rgba).collect::<Vec<_>>(),
            is_blended: control.blend_op == BlendOp::Over,
            disposal: match control.dispose_op {
                DisposeOp::None => Disposal::Keep,
                DisposeOp::Background => Disposal::Clear,
                DisposeOp::Previous => Disposal::Restore,
            },
        });
    }
    Ok(canvas)
}

/// Whether a chunk says something that a PNG of ours would not: EXIF, a calibration, or any text but the program's
/// name and dates.
fn has_remarks(file: &[u8]) -> bool {
    // Each chunk is a length, a type, that many bytes, and a checksum.
    let mut chunks = std::iter::successors(file.get(8..), |chunk| {
        chunk.get((u32::from_be_bytes(*chunk.first_chunk()?) as usize).checked_add(12)?..)
    });
    chunks.any(|chunk| match chunk.get(4..).and_then(<[u8]>::split_first_chunk) {
        Some((b"tEXt" | b"zTXt" | b"iTXt", text)) => {
            !text.starts_with(b"Software\0") && !text.starts_with(b"date:")
        }
        Some((b"eXIf" | b"sCAL" | b"pCAL" | b"oFFs", _)) => true,
        _ => false,
    })
}
