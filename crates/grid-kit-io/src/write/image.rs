//! Grids as PNG, PBM, PGM and BMP.

use std::io::Write;

use grid_kit::{BitGrid, Grid, Shape};

use super::format::Format;
use super::number::{Number, narrowed};
use crate::error::{Error, Result};
use crate::raster::Naming;

/// What a PNG's bytes are.
#[derive(Clone, Copy)]
#[allow(dead_code, reason = "PNG is a feature")]
enum Layout<'a> {
    Bits,
    Grey,
    DeepGrey,
    Colour,
    Indexed(&'a [[u8; 4]]),
}

pub(super) fn png_mask(out: &mut dyn Write, mask: &BitGrid) -> Result<()> {
    png(out, mask.shape(), Layout::Bits, &packed(mask))
}

pub(super) fn pbm(out: &mut dyn Write, mask: &BitGrid) -> Result<()> {
    write!(out, "P4\n{} {}\n", mask.cols(), mask.rows())?;
    // Here a set bit is black.
    Ok(out.write_all(&packed(&!mask))?)
}

/// Rows as image formats pack them: whole bytes, with the leftmost cell in the highest bit.
fn packed(mask: &BitGrid) -> Vec<u8> {
    let row = |row| {
        let bytes = mask.row_words(row).iter().flat_map(|word| word.reverse_bits().to_be_bytes());
        bytes.take(mask.cols().div_ceil(8))
    };
    (0..mask.rows()).flat_map(row).collect()
}

/// In 8 bits if they are enough, or else in 16.
pub(super) fn greys(out: &mut dyn Write, format: Format, grid: &Grid<impl Number>) -> Result<()> {
    let refusal = |most| {
        move |pos| {
            Error::unsupported(format!("this format holds only whole numbers from 0 to {most}"))
                .at_cell(pos)
        }
    };
    let (bytes, layout, white) = match narrowed::<u8>(grid) {
        Ok(bytes) if format == Format::Bmp => return bmp(out, &bytes),
        Ok(bytes) => (bytes.into_vec(), Layout::Grey, 255),
        Err(pos) if format == Format::Bmp => return Err(refusal(255)(pos)),
        Err(_) => {
            let deep = narrowed::<u16>(grid).map_err(refusal(65535))?;
            (deep.iter().flat_map(|grey| grey.to_be_bytes()).collect(), Layout::DeepGrey, 65535)
        }
    };
    if format == Format::Png {
        return png(out, grid.shape(), layout, &bytes);
    }
    write!(out, "P5\n{} {}\n{white}\n", grid.cols(), grid.rows())?;
    Ok(out.write_all(&bytes)?)
}

/// `None` if the labels are plain numbers, or no longer fit their naming.
pub(super) fn png_labels(
    out: &mut dyn Write,
    labels: &Grid<i64>,
    naming: Naming<'_>,
) -> Option<Result<()>> {
    let (layout, bytes) = match naming {
        Naming::Index(palette) => {
            (Layout::Indexed(palette), narrowed::<u8>(labels).ok()?.into_vec())
        }
        Naming::Colour if labels.iter().all(|label| (0..1 << 24).contains(label)) => (
            Layout::Colour,
            labels.iter().flat_map(|label| label.to_be_bytes().into_iter().skip(5)).collect(),
        ),
        _ => return None,
    };
    Some(png(out, labels.shape(), layout, &bytes))
}

#[cfg(feature = "png")]
fn png(out: &mut dyn Write, shape: Shape, layout: Layout<'_>, bytes: &[u8]) -> Result<()> {
    use png::{BitDepth, ColorType, Compression, Encoder, EncodingError};

    let [width, height] =
        [shape.cols(), shape.rows()].map(|side| u32::try_from(side).unwrap_or(u32::MAX));
    let mut encoder = Encoder::new(out, width, height);
    encoder.set_compression(Compression::Fast);
    match layout {
        Layout::Bits => encoder.set_depth(BitDepth::One),
        Layout::Grey => {}
        Layout::DeepGrey => encoder.set_depth(BitDepth::Sixteen),
        Layout::Colour => encoder.set_color(ColorType::Rgb),
        Layout::Indexed(palette) => {
            encoder.set_color(ColorType::Indexed);
            encoder.set_palette(
                palette.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect::<Vec<_>>(),
            );
            if palette.iter().any(|colour| colour[3] < 255) {
                encoder.set_trns(palette.iter().map(|colour| colour[3]).collect::<Vec<_>>());
            }
        }
    }
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(bytes)?;
        writer.finish()
    });
    written.map_err(|error| match error {
        EncodingError::IoError(error) => error.into(),
        other => Error::unsupported(other),
    })
}

#[cfg(not(feature = "png"))]
fn png(_: &mut dyn Write, _: Shape, _: Layout<'_>, _: &[u8]) -> Result<()> {
    Err(super::number::needs_feature("png"))
}

#[cfg(feature = "bmp")]
fn bmp(mut out: &mut dyn Write, greys: &Grid<u8>) -> Result<()> {
    use image::codecs::bmp::BmpEncoder;
    use image::{ExtendedColorType, ImageError};

    let [width, height] =
        [greys.cols(), greys.rows()].map(|side| u32::try_from(side).unwrap_or(u32::MAX));
    let written =
        BmpEncoder::new(&mut out).encode(greys.as_slice(), width, height, ExtendedColorType::L8);
    written.map_err(|error| match error {
        ImageError::IoError(error) => error.into(),
        other => Error::unsupported(other),
    })
}

#[cfg(not(feature = "bmp"))]
fn bmp(_: &mut dyn Write, _: &Grid<u8>) -> Result<()> {
    Err(super::number::needs_feature("bmp"))
}
