//! TIFF, of one page.
//!
//! The `tiff` crate lacks some things that real files have. `fax` decodes Group 3, and for the others
//! `rewrite` turns the file in memory into one that the crate reads.

mod fax;
mod page;
mod rewrite;

use grid_kit::Shape;
use tiff::ColorType;
use tiff::decoder::{ChunkType, DecodingResult};
use tiff::tags::Tag;

use self::fax::Coding;
use self::page::{Page, chunks, damaged, open, tag};
use super::levels::{Raster, Scale};
use super::samples::{self, grid, numbers};
use crate::error::{Error, Remedy, Result};
use crate::limits;
use crate::reading::Note;

// The values of the tag `PhotometricInterpretation`.
const WHITE_IS_ZERO: u16 = 0;
const BLACK_IS_ZERO: u32 = 1;
const PALETTE: u16 = 3;

// The values of the tag `Compression`.
const HUFFMAN: u16 = 2;
const GROUP_3: u16 = 3;
const GROUP_4: u16 = 4;
const LZW: u16 = 5;

/// Its lowest bit is set for two-dimensional coding.
const T4_OPTIONS: Tag = Tag::Unknown(292);

/// The most thumbnails and overviews that are passed over.
const MAX_OVERVIEWS: usize = 64;

pub(super) fn decode(file: &mut [u8], notes: &mut Vec<Note>) -> Result<Raster> {
    refuse_stack(open(file)?)?;
    let mut page = open(file)?;
    let (width, height) = page.dimensions().map_err(damaged)?;
    let shape = limits::shape(height, width)?;
    let photometric = tag(&mut page, Tag::PhotometricInterpretation, 0)?;
    let compression = tag(&mut page, Tag::Compression, 1)?;
    let is_lowest_bit_first = tag(&mut page, Tag::FillOrder, 1)? == 2;
    let palette = (photometric == PALETTE).then(|| palette(&mut page)).transpose()?;
    let chunks = chunks(&mut page, file.len())?;
    if photometric == WHITE_IS_ZERO && !(HUFFMAN..=GROUP_4).contains(&compression) {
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
    if palette.is_some() {
        // The crate then gives the indices as greys.
        rewrite::set_tags(file, &[(Tag::PhotometricInterpretation, BLACK_IS_ZERO)])?;
    }
    let mut page = open(file)?;
    if let HUFFMAN | GROUP_3 = compression {
        let coding = match (compression, tag(&mut page, T4_OPTIONS, 0)? & 1) {
            (HUFFMAN, _) => Coding::Huffman,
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
    pixels(file, shape, palette)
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

fn pixels(file: &mut [u8], shape: Shape, palette: Option<Vec<[u8; 4]>>) -> Result<Raster> {
    let mut page = open(file)?;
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
    let planes = if page.get_chunk_type() == ChunkType::Tile
        && tag(&mut page, Tag::Compression, 1)? == LZW
    {
        rewrite::read_whole_tiles(file, &mut result)?
    } else {
        page.read_image_to_buffer(&mut result).map_err(damaged)?.planes
    };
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
