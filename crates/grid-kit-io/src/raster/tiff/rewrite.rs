//! Changing a TIFF's tags in memory, to get past what the `tiff` crate cannot do.

use tiff::decoder::{DecodingResult, Limits};
use tiff::tags::{Tag, Type};

use super::page::{damaged, open};
use crate::error::Result;
use crate::raster::samples;

/// Gives new values to tags that the first page has.
pub(super) fn set_tags(file: &mut [u8], tags: &[(Tag, u32)]) -> Result<()> {
    let directory = open(file)?.ifd_pointer().and_then(|pointer| usize::try_from(pointer.0).ok());
    let (is_big_endian, is_bigtiff) = (file[0] == b'M', file[2..4].contains(&43));
    let short = |n: u16| if is_big_endian { n.to_be_bytes() } else { n.to_le_bytes() };
    // A directory is a count and then entries, each of a tag, a type, a count and a value.
    let (count_len, entry_len, value_at) = if is_bigtiff { (8, 20, 12) } else { (2, 12, 8) };
    let entries = directory.and_then(|start| file.get_mut(start + count_len..)).unwrap_or_default();
    for &(tag, value) in tags {
        if let Some(entry) = entries
            .chunks_exact_mut(entry_len)
            .find(|entry| entry.starts_with(&short(tag.to_u16())))
        {
            entry[2..4].copy_from_slice(&short(Type::LONG.to_u16()));
            entry[value_at..][..4].copy_from_slice(&if is_big_endian {
                value.to_be_bytes()
            } else {
                value.to_le_bytes()
            });
        }
    }
    Ok(())
}

/// Reads a tiled image into `result`, and returns its number of planes.
///
/// The crate reads a tile a row at a time, and its LZW decoder then sometimes reports an early end (`tiff`
/// 0.11.3, `weezl` 0.1.12). In an image one tile wide, it reads each tile at once.
pub(super) fn read_whole_tiles(file: &mut [u8], result: &mut DecodingResult) -> Result<usize> {
    let mut page = open(file)?;
    let ((width, height), (tile_width, tile_height)) =
        (page.dimensions().map_err(damaged)?, page.chunk_dimensions());
    let layout = page.image_buffer_layout().map_err(damaged)?;
    let (across, down) = (width.div_ceil(tile_width), height.div_ceil(tile_height));
    let odd_tiles = || samples::damaged("TIFF", "its tiles are of an impossible size");
    let column_height = (across * down)
        .checked_mul(tile_height)
        .filter(|_| tile_width % 8 == 0)
        .ok_or_else(odd_tiles)?;
    set_tags(file, &[(Tag::ImageWidth, tile_width), (Tag::ImageLength, column_height)])?;
    let mut column = DecodingResult::U8(Vec::new());
    let tiles = open(file)?.read_image_to_buffer(&mut column).map_err(damaged)?;
    let column = column.as_buffer(0);
    let strides =
        layout.row_stride.zip(tiles.row_stride).filter(|_| column.byte_len() == tiles.complete_len);
    let (row_len, tile_row_len) = strides.map(|(a, b)| (a.get(), b.get())).ok_or_else(odd_tiles)?;

    result.resize_to(&layout, &Limits::unlimited()).map_err(damaged)?;
    let [height, tile_height, across, down] =
        [height, tile_height, across, down].map(|n| n as usize);
    for (index, row) in result.as_buffer(0).as_bytes_mut().chunks_mut(row_len).enumerate() {
        let (plane, y) = (index / height, index % height);
        for (piece, tile) in
            row.chunks_mut(tile_row_len).zip((plane * down + y / tile_height) * across..)
        {
            let start = (tile * tile_height + y % tile_height) * tile_row_len;
            piece.copy_from_slice(
                column.as_bytes().get(start..start + piece.len()).ok_or_else(odd_tiles)?,
            );
        }
    }
    Ok(layout.planes)
}
