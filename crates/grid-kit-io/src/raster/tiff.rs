//! TIFF, of one page.
//!
//! The `tiff` crate lacks three things that real files have. For a palette, and for bits stored lowest
//! first, the file is rewritten in memory into one that it reads. Group 3 fax is decoded in `fax`.

use std::io::Cursor;
use std::ops::Range;

use grid_kit::Shape;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;
use tiff::{ColorType, TiffError};

use super::fax::{self, Coding};
use super::levels::{Raster, Scale};
use super::samples::{self, grid, numbers};
use crate::error::{Error, Remedy, Result};
use crate::limits;
use crate::reading::Note;

type Page<'a> = Decoder<Cursor<&'a [u8]>>;

// The values of the tag `PhotometricInterpretation`.
const WHITE_IS_ZERO: u16 = 0;
const BLACK_IS_ZERO: u8 = 1;
const PALETTE: u16 = 3;

/// The most thumbnails and overviews that are passed over.
const MAX_OVERVIEWS: usize = 64;

fn damaged(error: TiffError) -> Error {
    samples::damaged("TIFF", error)
}

fn open(file: &[u8]) -> Result<Page<'_>> {
    // The pixels are checked against our own limit. No part of a file can be larger than all of it.
    let mut limits = Limits::default();
    (limits.decoding_buffer_size, limits.intermediate_buffer_size) = (2 << 30, 2 << 30);
    Ok(Decoder::new(Cursor::new(file)).map_err(damaged)?.with_limits(limits))
}

fn tag(page: &mut Page<'_>, tag: Tag, default: u16) -> Result<u16> {
    Ok(page.find_tag_unsigned(tag).map_err(damaged)?.unwrap_or(default))
}

pub(super) fn decode(file: &mut [u8], notes: &mut Vec<Note>) -> Result<Raster> {
    refuse_stack(open(file)?)?;
    let mut page = open(file)?;
    let (width, height) = page.dimensions().map_err(damaged)?;
    let shape = limits::shape(height, width)?;
    let photometric = tag(&mut page, Tag::PhotometricInterpretation, 0)?;
    let compression = tag(&mut page, Tag::Compression, 1)?;
    let is_lowest_bit_first = tag(&mut page, Tag::FillOrder, 1)? == 2;
    let palette = (photometric == PALETTE).then(|| palette(&mut page)).transpose()?;
    let (chunks, directory) = (chunks(&mut page, file.len())?, page.ifd_pointer());
    if photometric == WHITE_IS_ZERO && !(2..=4).contains(&compression) {
        notes.push(Note::new(
            "in this TIFF the number 0 is white, and white was taken as on",
            Remedy::Invert,
        ));
    }

    if is_lowest_bit_first {
        for chunk in &chunks {
            file[chunk.clone()].iter_mut().for_each(|byte| *byte = byte.reverse_bits());
        }
    }
    if let Some(directory) = directory.filter(|_| palette.is_some()) {
        mark_as_grey(file, usize::try_from(directory.0).unwrap_or(usize::MAX));
    }
    let mut page = open(file)?;
    if let 2 | 3 = compression {
        let coding = match (compression, tag(&mut page, Tag::Unknown(292), 0)? & 1) {
            (2, _) => Coding::Huffman,
            (_, 0) => Coding::Group3,
            _ => Coding::Group3TwoDimensional,
        };
        let strips = chunks.into_iter().map(|strip| &file[strip]);
        let ones = fax::decode(strips, page.chunk_dimensions().1 as usize, shape, coding)?;
        return Ok(Raster::new(
            if photometric == WHITE_IS_ZERO { !ones } else { ones },
            Scale::White(1),
        ));
    }
    pixels(page, shape, palette)
}

fn refuse_stack(mut page: Page<'_>) -> Result<()> {
    for _ in 0..MAX_OVERVIEWS {
        if !page.more_images() {
            return Ok(());
        }
        page.next_image().map_err(damaged)?;
        let is_overview = tag(&mut page, Tag::NewSubfileType, 0)? & 1 == 1;
        if !is_overview {
            break;
        }
    }
    Err(Error::unsupported("this TIFF is a stack of pages; expected one page"))
}

/// Where each strip or tile is in the file.
fn chunks(page: &mut Page<'_>, file_len: usize) -> Result<Vec<Range<usize>>> {
    let mut list = |strips, tiles| -> Result<Vec<usize>, TiffError> {
        let strips = page.find_tag_unsigned_vec(strips)?;
        Ok(strips.or(page.find_tag_unsigned_vec(tiles)?).unwrap_or_default())
    };
    let starts = list(Tag::StripOffsets, Tag::TileOffsets).map_err(damaged)?;
    let lens = list(Tag::StripByteCounts, Tag::TileByteCounts).map_err(damaged)?;
    let mut unused = file_len;
    let chunk = |(start, len): (usize, usize)| {
        unused = unused.checked_sub(len)?;
        Some(start..start.checked_add(len).filter(|&end| end <= file_len)?)
    };
    let chunks: Option<_> = starts.into_iter().zip(lens).map(chunk).collect();
    chunks.ok_or_else(|| samples::damaged("TIFF", "its pixels run past its end"))
}

/// The file has all the reds, then the greens, then the blues, in 16 bits each.
fn palette(page: &mut Page<'_>) -> Result<Vec<[u8; 4]>> {
    let map = page.get_tag_u16_vec(Tag::ColorMap).map_err(damaged)?;
    // Some writers put 8-bit values there, and libtiff allows for them in this way.
    let byte = usize::from(map.iter().any(|&value| value > 255));
    let (len, channel) = (map.len() / 3, |index: usize| map[index].to_le_bytes()[byte]);
    Ok((0..len)
        .map(|index| [channel(index), channel(len + index), channel(2 * len + index), 255])
        .collect())
}

/// Changes the tag `PhotometricInterpretation`, so that the decoder gives palette indices as greys.
fn mark_as_grey(file: &mut [u8], directory: usize) {
    let (is_big_endian, is_bigtiff) = (file[0] == b'M', file[2..4].contains(&43));
    let tag = Tag::PhotometricInterpretation.to_u16();
    let tag = if is_big_endian { tag.to_be_bytes() } else { tag.to_le_bytes() };
    let (count_len, entry_len, value_at) = if is_bigtiff { (8, 20, 12) } else { (2, 12, 8) };
    let entries = file.get_mut(directory.saturating_add(count_len)..).unwrap_or_default();
    if let Some(entry) = entries.chunks_exact_mut(entry_len).find(|entry| entry.starts_with(&tag))
        && let Some(value) = entry[value_at..].iter_mut().find(|byte| u16::from(**byte) == PALETTE)
    {
        *value = BLACK_IS_ZERO;
    }
}

fn pixels(mut page: Page<'_>, shape: Shape, palette: Option<Vec<[u8; 4]>>) -> Result<Raster> {
    let colour = page.colortype().map_err(damaged)?;
    let has_alpha = matches!(tag(&mut page, Tag::ExtraSamples, 0), Ok(1 | 2));
    let (channels, depth) = match colour {
        ColorType::Gray(depth @ (1 | 2 | 4 | 8)) => (1, depth),
        ColorType::Gray(depth @ (16 | 32 | 64)) if palette.is_none() => (1, depth),
        ColorType::Multiband { bit_depth: depth @ (8 | 16), num_samples: 2 }
            if has_alpha && palette.is_none() =>
        {
            (2, depth)
        }
        ColorType::RGB(depth @ (8 | 16)) | ColorType::YCbCr(depth @ 8) => (3, depth),
        ColorType::RGBA(depth @ (8 | 16)) => (4, depth),
        ColorType::Multiband { num_samples, .. } => {
            return Err(Error::unsupported(format!(
                "this TIFF is a stack of {num_samples} channels; expected one"
            )));
        }
        _ => {
            return Err(Error::unsupported(format!(
                "the TIFF's pixels are {colour:?}; expected grey, RGB or a palette"
            )));
        }
    };
    limits::check_pixels(shape, channels * usize::from(depth).div_ceil(8))?;
    let mut result = DecodingResult::U8(Vec::new());
    let planes = page.read_image_to_buffer(&mut result).map_err(damaged)?.planes;
    match result {
        DecodingResult::U8(bytes) if channels == 1 => {
            samples::shallow(shape, bytes, depth.into(), palette)
        }
        DecodingResult::U8(bytes) if colour == ColorType::YCbCr(8) => samples::shallow(
            shape,
            interleave(bytes, planes).into_iter().step_by(3).collect(),
            8,
            None,
        ),
        DecodingResult::U8(bytes) => {
            samples::interleaved(shape, interleave(bytes, planes), channels, 255)
        }
        DecodingResult::U16(deep) => {
            samples::interleaved(shape, interleave(deep, planes), channels, u16::MAX)
        }
        _ if channels > 1 => Err(Error::unsupported(
            "the TIFF's colours are signed or floats; expected 8 or 16 bits",
        )),
        DecodingResult::U32(cells) => numbers(grid(shape, cells)?, Scale::Open),
        DecodingResult::U64(cells) => numbers(grid(shape, cells)?, Scale::Open),
        DecodingResult::I8(cells) => numbers(grid(shape, cells)?, Scale::Open),
        DecodingResult::I16(cells) => numbers(grid(shape, cells)?, Scale::Open),
        DecodingResult::I32(cells) => numbers(grid(shape, cells)?, Scale::Open),
        DecodingResult::I64(cells) => numbers(grid(shape, cells)?, Scale::Open),
        DecodingResult::F16(cells) => {
            numbers(grid(shape, cells)?.map(|half| half.to_f32()), Scale::Open)
        }
        DecodingResult::F32(cells) => numbers(grid(shape, cells)?, Scale::Open),
        DecodingResult::F64(cells) => numbers(grid(shape, cells)?, Scale::Open),
    }
}

/// From one channel after another to one pixel after another.
fn interleave<T: Copy>(samples: Vec<T>, planes: usize) -> Vec<T> {
    if planes <= 1 {
        return samples;
    }
    let len = samples.len() / planes;
    (0..len * planes).map(|index| samples[index % planes * len + index / planes]).collect()
}
