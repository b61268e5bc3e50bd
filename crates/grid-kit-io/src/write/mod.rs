//! Writing masks, labels, numbers and characters.

pub(crate) mod image;
mod no_data;
mod number;
mod table;
#[cfg(feature = "tiff")]
mod tiff;

use std::io::{BufWriter, Write};

use grid_kit::{BitGrid, Grid, Shape};

use self::image::{Image, Layout};
pub use self::number::Number;
use self::number::narrowed;
use crate::error::{Error, Result};
pub use crate::format::Format;
use crate::metadata::{Mark, Metadata};
use crate::options::{On, Side};
use crate::raster::{self, Raster};

/// Writes a mask: on is white in an image, `True` in an array, and 1 in a text. An image that would be read as
/// ink on paper gets a comment that says it is not.
///
/// # Errors
/// If writing fails, the mask has no cells, or the format's feature is off.
pub fn write_mask(out: impl Write, format: Format, mask: &BitGrid) -> Result<()> {
    match format.separator() {
        Some(_) => mask_as_text(out, format, mask, &["0".into(), "1".into()]),
        None => mask_as_pixels(out, format, mask, Side::Light, Metadata::default()),
    }
}

/// Writes numbers. A text, a TIFF and an array hold any. A PNG or a PGM holds whole ones from 0 to 65535,
/// and a BMP to 255.
///
/// # Errors
/// If writing fails, the grid has no cells, a number does not fit, or the format's feature is off.
pub fn write_numbers<T: Number>(out: impl Write, format: Format, grid: &Grid<T>) -> Result<()> {
    numbers(out, format, grid, &Metadata::default())
}

/// Writes numbers that name objects. An image gets a comment that says so, and is read as labels however small
/// its objects are.
///
/// # Errors
/// As [`write_numbers`] does.
pub fn write_labels<T: Number>(out: impl Write, format: Format, labels: &Grid<T>) -> Result<()> {
    numbers(out, format, labels, &Metadata { mark: Some(Mark::Labels), ..Metadata::default() })
}

/// Characters as a picture or a table, whether or not they would be read back so.
pub(crate) fn chars(out: impl Write, format: Format, grid: &Grid<char>) -> Result<()> {
    let separator = format
        .separator()
        .ok_or_else(|| Error::unsupported("characters can be written only as text"))?;
    if let Some(pos) = grid.position(|c| c.is_control()) {
        return Err(Error::unsupported("a control character cannot be written").at_cell(pos));
    }
    buffered(out, grid.shape(), |out| table::chars(out, grid, separator))
}

/// `cells` are the spellings of off and on.
pub(crate) fn mask_as_text(
    out: impl Write,
    format: Format,
    mask: &BitGrid,
    cells: &[String; 2],
) -> Result<()> {
    buffered(out, mask.shape(), |out| {
        table::mask(out, mask, format.separator().unwrap_or(""), cells)
    })
}

/// Writes what is on as `side`. In an array, light is `True`.
pub(crate) fn mask_as_pixels(
    out: impl Write,
    format: Format,
    mask: &BitGrid,
    side: Side,
    mut metadata: Metadata,
) -> Result<()> {
    if let Some(gaps) = metadata.gaps.take() {
        // A mask of 0 and 1 leaves 255 free to mean no data, as it often does.
        let light: u8 = if metadata.no_data == Some(255.0) { 1 } else { 255 };
        let greys =
            if side == Side::Light { mask.to_grid(0, light) } else { mask.to_grid(light, 0) };
        let metadata = Metadata { mark: Some(Mark::Mask(side)), is_white_zero: false, ..metadata };
        return with_gaps(out, &greys, &(gaps & &!mask), &metadata);
    }
    metadata.is_white_zero &= format == Format::Tiff;
    let set = if side == Side::Light { mask.clone() } else { !mask };
    let as_read = if metadata.is_white_zero {
        Side::Dark
    } else {
        let mut unmarked = Raster::of_bits(set.clone());
        unmarked.slices = metadata.slices.unwrap_or(1);
        raster::choose(&unmarked, &On::Auto, false)?.side
    };
    metadata.mark = metadata.mark.or((as_read != side).then_some(Mark::Mask(side)));
    let set = if metadata.is_white_zero || format == Format::Pbm { !set } else { set };
    let (layout, bytes) = match format {
        Format::Npy => (Layout::Number('b', 1), set.to_bytes()),
        Format::Tiff if metadata.is_one_bit => (Layout::Bits, packed(&set)),
        Format::Pgm | Format::Tiff => (Layout::Grey, set.to_grid(0, 255).into_vec()),
        _ => (Layout::Bits, packed(&set)),
    };
    encode(out, format, &Image { shape: mask.shape(), layout, bytes: &bytes, metadata: &metadata })
}

/// Rows as image formats pack them: whole bytes, with the leftmost cell in the highest bit.
fn packed(mask: &BitGrid) -> Vec<u8> {
    let row = |row| {
        let bytes = mask.row_words(row).iter().flat_map(|word| word.reverse_bits().to_be_bytes());
        bytes.take(mask.cols().div_ceil(8))
    };
    (0..mask.rows()).flat_map(row).collect()
}

/// What names a pixel's object in a label image.
#[derive(Clone, Copy)]
pub(crate) enum Naming<'a> {
    Number,
    /// `0xRRGGBB`.
    Colour,
    Index(&'a [[u8; 4]]),
}

impl<'a> Naming<'a> {
    pub(crate) fn of(raster: &'a Raster) -> Self {
        match &raster.palette {
            Some(palette) if palette.len() == 256 => Self::Index(palette),
            _ if raster.is_colour => Self::Colour,
            _ => Self::Number,
        }
    }
}

/// Writes labels in the narrowest type that holds them, or in a PNG as they were named.
pub(crate) fn narrowest_labels(
    out: impl Write,
    format: Format,
    labels: &Grid<i64>,
    naming: Naming<'_>,
    metadata: &Metadata,
) -> Result<()> {
    let named = match naming {
        _ if format != Format::Png => None,
        Naming::Index(palette) => narrowed::<u8>(labels)
            .ok()
            .map(|indices| (Layout::Indexed(palette), indices.into_vec())),
        Naming::Colour if labels.iter().all(|label| (0..1 << 24).contains(label)) => Some((
            Layout::Colour,
            labels.iter().flat_map(|label| label.to_be_bytes().into_iter().skip(5)).collect(),
        )),
        _ => None,
    };
    if let Some((layout, bytes)) = named {
        encode(out, format, &Image { shape: labels.shape(), layout, bytes: &bytes, metadata })
    } else if let Ok(small) = narrowed::<u16>(labels) {
        numbers(out, format, &small, metadata)
    } else if let Ok(medium) = narrowed::<i32>(labels) {
        numbers(out, format, &medium, metadata)
    } else if let Ok(large) = narrowed::<u32>(labels) {
        numbers(out, format, &large, metadata)
    } else {
        numbers(out, format, labels, metadata)
    }
}

pub(crate) fn numbers<T: Number>(
    out: impl Write,
    format: Format,
    grid: &Grid<T>,
    metadata: &Metadata,
) -> Result<()> {
    if let Some(gaps) = &metadata.gaps {
        return with_gaps(out, grid, &(grid.mask(|cell| cell.whole() == Some(0)) & gaps), metadata);
    }
    let refusal = |most, pos| {
        Error::unsupported(format!("this format holds only whole numbers from 0 to {most}"))
            .at_cell(pos)
    };
    let greys: Vec<u8>;
    let (layout, bytes) = match format {
        Format::Csv | Format::Tsv | Format::Text => {
            let separator = format.separator().filter(|mark| !mark.is_empty()).unwrap_or(" ");
            return buffered(out, grid.shape(), |out| table::numbers(out, grid, separator));
        }
        Format::Pbm => return Err(Error::unsupported("a PBM holds only a mask")),
        Format::Npy | Format::Tiff => {
            (Layout::Number(T::KIND, size_of::<T>()), bytemuck::cast_slice(grid.as_slice()))
        }
        // In 8 bits if they are enough, or else in 16.
        Format::Png | Format::Pgm | Format::Bmp => match narrowed::<u8>(grid) {
            Ok(bytes) => {
                greys = bytes.into_vec();
                (Layout::Grey, greys.as_slice())
            }
            Err(pos) if format == Format::Bmp => return Err(refusal(255, pos)),
            Err(_) => {
                let deep = narrowed::<u16>(grid).map_err(|pos| refusal(65535, pos))?;
                greys = deep.iter().flat_map(|grey| grey.to_be_bytes()).collect();
                (Layout::DeepGrey, greys.as_slice())
            }
        },
    };
    encode(out, format, &Image { shape: grid.shape(), layout, bytes, metadata })
}

/// Writes a TIFF that has no data in `gaps`.
fn with_gaps<T: Number>(
    out: impl Write,
    grid: &Grid<T>,
    gaps: &BitGrid,
    metadata: &Metadata,
) -> Result<()> {
    let (value, layout, bytes) = no_data::filled(grid, gaps, metadata.no_data.unwrap_or(f64::NAN))?;
    let metadata = &Metadata { no_data: Some(value), ..metadata.clone() };
    encode(out, Format::Tiff, &Image { shape: grid.shape(), layout, bytes: &bytes, metadata })
}

pub(crate) fn encode(out: impl Write, format: Format, image: &Image<'_>) -> Result<()> {
    buffered(out, image.shape, |out| match format {
        Format::Pbm | Format::Pgm => image.netpbm(out),
        Format::Bmp => image.bmp(out),
        Format::Npy => image.npy(out),
        #[cfg(feature = "png")]
        Format::Png => image.png(out),
        #[cfg(feature = "tiff")]
        Format::Tiff => tiff::write(image, out),
        _ => Err(Error::unsupported(
            format!("writing this needs the feature {format:?}").to_lowercase(),
        )),
    })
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
