//! From the samples that a decoder gives, row by row, to a [`Raster`].
#![allow(dead_code, reason = "the formats are features, and each needs only some of these")]

use std::fmt::Display;

use bytemuck::Pod;
use grid_kit::{BitGrid, Grid, Shape};

use super::levels::{Raster, Scale};
use super::pixels::{Indexed, Pixel};
use crate::error::{Error, Result};

/// For what a decoder says of a file in this format.
pub(super) fn damaged(format: &str, cause: impl Display) -> Error {
    Error::malformed(format!("the {format} file is damaged, cut short or of a rare kind ({cause})"))
}

pub(super) fn grid<T>(shape: Shape, cells: Vec<T>) -> Result<Grid<T>> {
    Grid::from_vec(shape.rows(), shape.cols(), cells).map_err(Error::malformed)
}

/// One number a cell.
pub(super) fn numbers<T: Pixel>(cells: Grid<T>, scale: Scale) -> Result<Raster> {
    match cells.position(|cell| cell.value().is_nan()) {
        Some(pos) => Err(Error::malformed("found NaN; expected a number").at_cell(pos)),
        None => Ok(Raster::new(cells, scale)),
    }
}

/// Grey, grey and alpha, RGB or RGBA, by the number of `channels`.
pub(super) fn interleaved<T>(
    shape: Shape,
    samples: Vec<T>,
    channels: usize,
    white: u16,
) -> Result<Raster>
where
    T: Pixel + Pod,
    [T; 2]: Pixel,
    [T; 3]: Pixel,
    [T; 4]: Pixel,
{
    fn grouped<T: Pod, const N: usize>(shape: Shape, samples: Vec<T>) -> Result<Grid<[T; N]>> {
        let copied = |(_, samples): (_, Vec<T>)| samples.as_chunks().0.to_vec();
        grid(shape, bytemuck::try_cast_vec(samples).unwrap_or_else(copied))
    }
    let scale = Scale::White(white);
    Ok(match channels {
        1 => Raster::new(grid(shape, samples)?, scale),
        2 => Raster::new(grouped::<T, 2>(shape, samples)?, scale),
        3 => Raster::new(grouped::<T, 3>(shape, samples)?, scale),
        _ => Raster::new(grouped::<T, 4>(shape, samples)?, scale),
    })
}

pub(super) fn big_endian(bytes: &[u8]) -> Vec<u16> {
    bytes.as_chunks().0.iter().map(|&pair| u16::from_be_bytes(pair)).collect()
}

/// Rows of whole bytes, with the leftmost pixel in the highest bit.
pub(super) fn bits(shape: Shape, packed: &[u8]) -> BitGrid {
    let mut mask = BitGrid::new(shape.rows(), shape.cols());
    let stride = mask.words_per_row().max(1);
    mask.edit_words(|words| {
        for (words, row) in
            words.chunks_mut(stride).zip(packed.chunks(shape.cols().div_ceil(8).max(1)))
        {
            let (whole, rest) = row.as_chunks();
            let mut last = [0; 8];
            last[..rest.len()].copy_from_slice(rest);
            for (word, &bytes) in words.iter_mut().zip(whole.iter().chain([&last])) {
                *word = u64::from_be_bytes(bytes).reverse_bits();
            }
        }
    });
    mask
}

/// Grey or indexed pixels of 1, 2, 4 or 8 bits, in rows of whole bytes.
pub(super) fn shallow(
    shape: Shape,
    packed: Vec<u8>,
    depth: usize,
    palette: Option<Vec<[u8; 4]>>,
) -> Result<Raster> {
    if depth == 1 && palette.is_none() {
        return Ok(Raster::new(bits(shape, &packed), Scale::White(1)));
    }
    let most = u8::MAX >> (8 - depth);
    let cells = if depth == 8 {
        packed
    } else {
        let rows = packed.chunks((shape.cols() * depth).div_ceil(8));
        let sample = |row: &[u8], bit: usize| {
            row.get(bit / 8).map_or(0, |byte| byte >> (8 - depth - bit % 8) & most)
        };
        let mut cells = Vec::with_capacity(shape.area());
        rows.for_each(|row| cells.extend((0..shape.cols()).map(|col| sample(row, col * depth))));
        cells
    };
    let indices = grid(shape, cells)?;
    let Some(colours) = palette else { return Ok(Raster::new(indices, Scale::White(most.into()))) };
    let palette =
        std::array::from_fn(|index| colours.get(index).copied().unwrap_or([0, 0, 0, 255]));
    Ok(Raster::new(Indexed { indices, palette }, Scale::White(255)))
}
