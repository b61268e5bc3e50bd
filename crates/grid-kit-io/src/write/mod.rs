//! Writing masks, numbers and characters.

mod format;
mod image;
mod number;
mod table;

use std::io::{BufWriter, Write};

use grid_kit::{BitGrid, Grid, Shape};

pub use self::format::Format;
pub use self::number::Number;
use crate::error::{Error, Result};
use crate::raster::Naming;

/// Writes a mask: on is white in an image, `True` in an array, and 1 in a text.
///
/// # Errors
/// If writing fails, the mask has no cells, or the format's feature is off.
pub fn write_mask(out: impl Write, format: Format, mask: &BitGrid) -> Result<()> {
    buffered(out, mask.shape(), |out| match format {
        Format::Csv | Format::Tsv | Format::Text => {
            table::digits(out, mask, format.separator().unwrap_or(""))
        }
        Format::Png => image::png_mask(out, mask),
        Format::Pbm => image::pbm(out, mask),
        Format::Npy => number::npy(out, mask.shape(), "|b1", mask.to_bytes().as_slice()),
        Format::Pgm | Format::Bmp | Format::Tiff => numbers(out, format, &mask.to_grid(0_u8, 255)),
    })
}

/// Writes numbers. A text, a TIFF and an array hold any. A PNG or a PGM holds whole ones from 0 to 65535,
/// and a BMP to 255.
///
/// # Errors
/// If writing fails, the grid has no cells, a number does not fit, or the format's feature is off.
pub fn write_numbers<T: Number>(out: impl Write, format: Format, grid: &Grid<T>) -> Result<()> {
    buffered(out, grid.shape(), |out| numbers(out, format, grid))
}

/// Writes characters as a picture or a table.
///
/// # Errors
/// If writing fails, the grid has no cells, one is a control character, or the format is not a text.
pub fn write_chars(out: impl Write, format: Format, grid: &Grid<char>) -> Result<()> {
    let separator = format
        .separator()
        .ok_or_else(|| Error::unsupported("characters can be written only as text"))?;
    if let Some(pos) = grid.position(|c| c.is_control()) {
        return Err(Error::unsupported("a control character cannot be written").at_cell(pos));
    }
    buffered(out, grid.shape(), |out| table::chars(out, grid, separator))
}

/// Writes labels in the narrowest type that holds them, or in a PNG as they were named.
pub(crate) fn labels(
    out: &mut dyn Write,
    format: Format,
    labels: &Grid<i64>,
    naming: Naming<'_>,
) -> Result<()> {
    buffered(out, labels.shape(), |out| {
        if format == Format::Png
            && let Some(written) = image::png_labels(out, labels, naming)
        {
            written
        } else if let Ok(small) = number::narrowed::<u16>(labels) {
            numbers(out, format, &small)
        } else if let Ok(medium) = number::narrowed::<i32>(labels) {
            numbers(out, format, &medium)
        } else {
            numbers(out, format, labels)
        }
    })
}

fn numbers<T: Number>(out: &mut dyn Write, format: Format, grid: &Grid<T>) -> Result<()> {
    match format {
        Format::Csv => table::numbers(out, grid, ","),
        Format::Tsv => table::numbers(out, grid, "\t"),
        Format::Text => table::numbers(out, grid, " "),
        Format::Npy => {
            number::npy(out, grid.shape(), &T::dtype(), bytemuck::cast_slice(grid.as_slice()))
        }
        Format::Tiff => T::write_tiff(out, grid),
        Format::Png | Format::Pgm | Format::Bmp => image::greys(out, format, grid),
        Format::Pbm => Err(Error::unsupported("a PBM holds only a mask")),
    }
}

fn buffered(
    out: impl Write,
    shape: Shape,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    if shape.is_empty() {
        return Err(Error::unsupported(format!("a grid of {shape} has no cells to write")));
    }
    let mut out = BufWriter::with_capacity(1 << 16, out);
    write(&mut out)?;
    Ok(out.flush()?)
}
