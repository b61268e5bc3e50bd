//! From the samples that a decoder gives, row by row, to a [`Raster`].
#![allow(dead_code, reason = "the formats are features, and each needs only some of these")]

use std::fmt::Display;

use bytemuck::Pod;
use grid_kit::{BitGrid, Grid, Shape};

use crate::error::{Error, Result};
use crate::raster::{Palette, Raster, Sample};

/// For what a decoder says of a file in this format.
pub(super) fn damaged(format: &str, cause: impl Display) -> Error {
    Error::malformed(format!("the {format} file is damaged, cut short or of a rare kind ({cause})"))
}

pub(super) fn grid<T>(shape: Shape, cells: Vec<T>) -> Result<Grid<T>> {
    Grid::from_vec(shape.rows(), shape.cols(), cells).map_err(Error::malformed)
}

/// A number of up to eight bytes.
#[inline]
pub(super) fn unsigned(bytes: &[u8], is_big_endian: bool) -> u64 {
    let push = |number: u64, &byte: &u8| number << 8 | u64::from(byte);
    if is_big_endian { bytes.iter().fold(0, push) } else { bytes.iter().rfold(0, push) }
}

pub(super) fn typed<T: Pod>(bytes: &[u8], is_big_endian: bool) -> Vec<T> {
    let mut numbers: Vec<T> = bytemuck::pod_collect_to_vec(bytes);
    if is_big_endian != cfg!(target_endian = "big") {
        for number in &mut numbers {
            bytemuck::bytes_of_mut(number).reverse();
        }
    }
    numbers
}

/// One number a pixel, of `size` bytes. `kind` is NumPy's letter: `u`nsigned, s`i`gned or `f`loat.
pub(crate) fn numbers(
    shape: Shape,
    bytes: &[u8],
    (kind, size): (u8, usize),
    is_big_endian: bool,
) -> Result<Raster> {
    macro_rules! of {
        ($number:ty) => {
            Raster::new(grid(shape, typed::<$number>(bytes, is_big_endian))?, None)
        };
    }
    Ok(match (kind, size) {
        (b'u', 1) => of!(u8),
        (b'u', 2) => of!(u16),
        (b'u', 4) => of!(u32),
        (b'u', 8) => of!(u64),
        (b'i', 1) => of!(i8),
        (b'i', 2) => of!(i16),
        (b'i', 4) => of!(i32),
        (b'i', 8) => of!(i64),
        (b'f', 2) => {
            let halves = grid(shape, typed(bytes, is_big_endian))?;
            Raster::new(halves.map(|&bits| float16::f16::from_bits(bits).to_f32()), None)
        }
        (b'f', 4) => of!(f32),
        (b'f', 8) => of!(f64),
        _ => {
            let cause = "the cells are of a rare type; expected booleans, or integers or floats of up to 64 bits";
            return Err(Error::unsupported(cause));
        }
    })
}

/// Grey, grey and alpha, RGB or RGBA, by the number of `channels`. Channels that say nothing are dropped, so
/// that a mask saved as RGBA is the same as one saved as grey.
pub(super) fn interleaved<T: Sample>(
    shape: Shape,
    mut samples: Vec<T>,
    channels: usize,
    white: u16,
) -> Result<Raster> {
    fn grouped<T: Pod, const N: usize>(shape: Shape, samples: Vec<T>) -> Result<Grid<[T; N]>> {
        let copied = |(_, samples): (_, Vec<T>)| samples.as_chunks().0.to_vec();
        grid(shape, bytemuck::try_cast_vec(samples).unwrap_or_else(copied))
    }
    let alpha = |pixel: &[T]| pixel[channels - 1].into();
    let has_alpha = channels.is_multiple_of(2)
        && samples.chunks_exact(channels).any(|pixel| alpha(pixel) != white);
    if has_alpha {
        let transparent = samples.chunks_exact_mut(channels).filter(|pixel| alpha(pixel) == 0);
        transparent.for_each(|pixel| pixel.fill(T::zeroed()));
    }
    let is_colour = channels >= 3
        && samples.chunks_exact(channels).any(|pixel| pixel[0] != pixel[1] || pixel[1] != pixel[2]);
    let mut kept = if is_colour { vec![0, 1, 2] } else { vec![0] };
    kept.extend(has_alpha.then_some(channels - 1));
    if kept.len() < channels {
        for pixel in 0..samples.len() / channels {
            for (to, from) in kept.iter().enumerate() {
                samples[pixel * kept.len() + to] = samples[pixel * channels + from];
            }
        }
        samples.truncate(samples.len() / channels * kept.len());
    }
    let mut raster = match kept.len() {
        1 => Raster::new(grid(shape, samples)?, Some(white)),
        2 => Raster::new(grouped::<T, 2>(shape, samples)?, Some(white)),
        3 => Raster::new(grouped::<T, 3>(shape, samples)?, Some(white)),
        _ => Raster::new(grouped::<T, 4>(shape, samples)?, Some(white)),
    };
    (raster.is_colour, raster.metadata.is_saved_as_colour) = (is_colour, channels >= 3);
    Ok(raster)
}

/// Rows of whole bytes, with the leftmost pixel in the highest bit.
pub(super) fn bits(shape: Shape, packed: &[u8]) -> BitGrid {
    let mut mask = BitGrid::new(shape.rows(), shape.cols());
    let stride = mask.words_per_row().max(1);
    mask.edit_words(|words| {
        grid_kit::dispatch(
            #[inline(always)]
            |_| {
                let rows = packed.chunks(shape.cols().div_ceil(8).max(1));
                for (words, row) in words.chunks_mut(stride).zip(rows) {
                    let (whole, rest) = row.as_chunks();
                    for (word, &bytes) in words.iter_mut().zip(whole) {
                        *word = u64::from_be_bytes(bytes).reverse_bits();
                    }
                    if let Some(word) = words.get_mut(whole.len()) {
                        *word = rest
                            .iter()
                            .rfold(0, |word, byte| word << 8 | u64::from(byte.reverse_bits()));
                    }
                }
            },
        );
    });
    mask
}

/// Samples of up to 16 bits, packed from the highest bit into rows of whole bytes that hold `row_len` each.
/// Each becomes one byte, or two with the higher first.
pub(super) fn unpacked(packed: &[u8], row_len: usize, depth: usize) -> Vec<u8> {
    let (rows, size) = (packed.chunks((row_len * depth).div_ceil(8).max(1)), depth.div_ceil(8));
    let mut samples = Vec::with_capacity(rows.len() * row_len * size);
    for row in rows {
        let (mut bytes, mut held, mut held_bits) = (row.iter(), 0_u32, 0);
        for _ in 0..row_len {
            while held_bits < depth {
                held = held << 8 | u32::from(*bytes.next().unwrap_or(&0));
                held_bits += 8;
            }
            held_bits -= depth;
            let [.., high, low] = (held >> held_bits & !(u32::MAX << depth)).to_be_bytes();
            if size == 2 {
                samples.push(high);
            }
            samples.push(low);
        }
    }
    samples
}

/// Palette indices. An optimiser may have reordered the palette: black then outnumbers index 0, the indices
/// mean nothing, and the colours are taken.
pub(super) fn indexed(shape: Shape, indices: Vec<u8>, mut palette: Palette) -> Result<Raster> {
    palette.resize(256, [0, 0, 0, 255]);
    let is_black = |index: u8| matches!(palette[usize::from(index)], [0, 0, 0, _] | [.., 0]);
    let lead = |&index: &u8| i64::from(is_black(index)) - i64::from(index == 0);
    if !is_black(0) && indices.iter().map(lead).sum::<i64>() > 0 {
        let colours = indices.iter().flat_map(|&index| palette[usize::from(index)]);
        return interleaved(shape, colours.collect(), 4, 255);
    }
    let mut raster = Raster::new(grid(shape, indices)?, Some(255));
    raster.palette = Some(palette);
    Ok(raster)
}
