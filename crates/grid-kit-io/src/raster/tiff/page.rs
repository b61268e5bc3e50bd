//! A TIFF's first page, as the `tiff` crate sees it.

use std::io::Cursor;
use std::ops::Range;

use tiff::TiffError;
use tiff::decoder::{Decoder, Limits};
use tiff::tags::Tag;

use crate::error::{Error, Result};
use crate::raster::samples;

pub(super) type Page<'a> = Decoder<Cursor<&'a [u8]>>;

pub(super) fn damaged(error: TiffError) -> Error {
    samples::damaged("TIFF", error)
}

pub(super) fn open(file: &[u8]) -> Result<Page<'_>> {
    // The pixels are checked against our own limit.
    let mut limits = Limits::default();
    (limits.decoding_buffer_size, limits.intermediate_buffer_size) = (2 << 30, 2 << 30);
    Ok(Decoder::new(Cursor::new(file)).map_err(damaged)?.with_limits(limits))
}

pub(super) fn tag(page: &mut Page<'_>, tag: Tag, default: u16) -> Result<u16> {
    Ok(page.find_tag_unsigned(tag).map_err(damaged)?.unwrap_or(default))
}

/// Where each strip or tile is in the file.
pub(super) fn chunks(page: &mut Page<'_>, file_len: usize) -> Result<Vec<Range<usize>>> {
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
