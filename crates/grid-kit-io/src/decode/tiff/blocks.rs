//! Putting a TIFF's strips or tiles together. Both are blocks here: a strip is a tile as wide as the image.

use std::collections::HashMap;

use grid_kit::Shape;
use itertools::{Itertools, iproduct};

use super::compression::Codec;
use super::pages::Page;
use super::tag;
use crate::decode::samples;
use crate::error::Result;
use crate::limits::{self, Allowance};

/// What starting on a block costs, as so many bytes unpacked.
const BLOCK_COST: usize = 256;

/// How a page stores its samples.
pub(super) struct Blocks<'a> {
    pub(super) page: Page<'a>,
    pub(super) shape: Shape,
    /// Bits a sample.
    pub(super) depth: usize,
    /// Samples a pixel in one plane.
    pub(super) samples: usize,
    /// One sample of a block that a sparse file leaves out.
    pub(super) blank: &'a [u8],
}

/// Picks the samples that are wanted from rows as the file packs them.
pub(super) type Take<'a> = &'a dyn Fn(&[u8]) -> Vec<u8>;

/// What lasts from one page of a file to the next.
pub(super) struct Unpacker {
    allowance: Allowance,
    /// Several channels are read, so the other samples of a pixel will be wanted too.
    is_each_channel: bool,
    /// The layers that hold more than one page, by their directory, plane and number.
    shared: HashMap<[usize; 3], Vec<u8>>,
}

impl Unpacker {
    pub(super) fn new(file: &[u8], is_each_channel: bool) -> Self {
        let allowance = Allowance::new(file, limits::ANY_RATIO);
        Self { allowance, is_each_channel, shared: HashMap::new() }
    }

    /// The rows of one plane of the page, packed as in the file, or what `take` picks from them.
    pub(super) fn plane(
        &mut self,
        blocks: &Blocks<'_>,
        plane: usize,
        take: Option<Take<'_>>,
    ) -> Result<Vec<u8>> {
        let Page { directory, slice, shift, sample, .. } = blocks.page;
        let taken = |rows: &[u8]| take.map_or_else(|| rows.to_vec(), |take| take(rows));
        if shift > 0 {
            return blocks.later_plane(plane).map(taken);
        }
        let (thickness, len) = (blocks.thickness(), blocks.plane_len());
        let key = [directory, plane, slice / thickness];
        if !self.shared.contains_key(&key) {
            let layer = blocks.layer(plane, slice / thickness, &mut self.allowance)?;
            let has_channels = self.is_each_channel && sample.is_some() && blocks.samples > 1;
            if layer.len() == len && !has_channels {
                return Ok(if take.is_some() { taken(&layer) } else { layer });
            }
            self.shared.insert(key, layer);
        }
        Ok(taken(&self.shared[&key][slice % thickness * len..][..len]))
    }
}

impl<'a> Blocks<'a> {
    fn bytes_in(&self, pixels: usize) -> usize {
        (pixels * self.samples * self.depth).div_ceil(8)
    }

    fn plane_len(&self) -> usize {
        self.shape.rows() * self.bytes_in(self.shape.cols())
    }

    /// How many slices of a volume a tile holds.
    fn thickness(&self) -> usize {
        self.page.tags.size(tag::TILE_DEPTH, 1).max(1)
    }

    /// The slices that one layer of blocks holds of one plane, one below another.
    fn layer(&self, plane: usize, layer: usize, allowance: &mut Allowance) -> Result<Vec<u8>> {
        let Self { page: Page { tags, .. }, shape, depth, samples, .. } = *self;
        let (rows, cols, thickness) = (shape.rows(), shape.cols(), self.thickness());
        // A strip may claim more rows than the image has.
        let strip_rows = Some(tags.size(tag::ROWS_PER_STRIP, rows)).filter(|&rows| rows > 0);
        let height = tags.size(tag::TILE_HEIGHT, strip_rows.unwrap_or(rows).min(rows));
        let width = tags.size(tag::TILE_WIDTH, cols);
        let block_shape = limits::shape(height.saturating_mul(thickness), width)?;
        limits::check_pixels(block_shape, (samples * depth).div_ceil(8))?;
        if block_shape.is_empty() || (width < cols && !(width * samples * depth).is_multiple_of(8))
        {
            return Err(samples::damaged("TIFF", "its tiles are of an impossible size"));
        }
        let all_slices = tags.size(tag::IMAGE_DEPTH, 1).max(1);
        let slices = thickness.min(all_slices - layer * thickness);
        limits::check_pixels(limits::stacked(shape, slices)?, (samples * depth).div_ceil(8))?;
        let (row_len, block_row_len) = (self.bytes_in(cols), self.bytes_in(width));
        let codec = Codec::new(tags, block_shape, samples, depth)?;
        let count = cols.div_ceil(width) * rows.div_ceil(height);
        let before = plane.saturating_mul(all_slices.div_ceil(thickness)).saturating_add(layer);
        let blocks = self.stored(before.saturating_mul(count), count)?;
        let corners = iproduct!((0..rows).step_by(height), (0..row_len).step_by(block_row_len));
        let wanted = |top: usize| ((slices - 1) * height + height.min(rows - top)) * block_row_len;

        // All that the blocks claim is checked before memory is taken for any.
        for ((top, _), block) in corners.clone().zip(&blocks) {
            let read = block.map_or(Ok(0), |block| codec.check(block, wanted(top)))?;
            allowance.spend(BLOCK_COST + read + block_shape.rows() * block_row_len)?;
        }
        let (mut image, mut unpacked) = (vec![0; slices * rows * row_len], Vec::new());
        let fill = |block: Option<&[u8]>, out: &mut [u8]| {
            let Some(block) = block else {
                if self.blank.iter().any(|&byte| byte != 0) {
                    out.iter_mut()
                        .zip(self.blank.iter().cycle())
                        .for_each(|(to, &from)| *to = from);
                }
                return Ok(());
            };
            codec.unpack(block, out)
        };
        for ((top, left), block) in corners.zip(blocks) {
            if width == cols && slices == 1 {
                fill(block, &mut image[top * row_len..][..wanted(top)])?;
                continue;
            }
            unpacked.clear();
            unpacked.resize(wanted(top), 0);
            fill(block, &mut unpacked)?;
            let len = block_row_len.min(row_len - left);
            let sources = unpacked.chunks(height * block_row_len);
            for (slice, source) in image.chunks_mut(rows * row_len).zip(sources) {
                let targets = slice[top * row_len..].chunks_mut(row_len);
                for (target, row) in targets.zip(source.chunks(block_row_len)) {
                    target[left..left + len].copy_from_slice(&row[..len]);
                }
            }
        }
        Ok(image)
    }

    /// The bytes of `count` blocks from the one numbered `first`, or `None` for those that a sparse file leaves out.
    fn stored(&self, first: usize, count: usize) -> Result<Vec<Option<&'a [u8]>>> {
        let (tags, damaged) = (self.page.tags, |cause| samples::damaged("TIFF", cause));
        let either = |tiles, strips| {
            tags.numbers_from(if tags.number(tiles).is_some() { tiles } else { strips }, first)
        };
        let starts = either(tag::TILE_OFFSETS, tag::STRIP_OFFSETS);
        if starts.len() < count {
            return Err(damaged("strips or tiles are missing"));
        }
        // Some writers leave the lengths out. A block then runs as far as it needs.
        let lens = either(tag::TILE_BYTE_COUNTS, tag::STRIP_BYTE_COUNTS)
            .chain([u64::MAX].into_iter().cycle());
        let block = |(start, len): (u64, u64)| {
            if start == 0 || len == 0 {
                return Ok(None);
            }
            let rest = usize::try_from(start).ok().and_then(|start| tags.file.get(start..));
            let rest = rest.ok_or_else(|| damaged("its pixels run past its end"))?;
            Ok(Some(&rest[..rest.len().min(len.try_into().unwrap_or(usize::MAX))]))
        };
        starts.zip(lens).take(count).map(block).try_collect()
    }

    /// A plane of an image that follows the directory's own in a contiguous stack.
    fn later_plane(&self, plane: usize) -> Result<&'a [u8]> {
        let (Page { tags, shift, .. }, len) = (self.page, self.plane_len());
        let planes = tags.size(tag::SAMPLES_PER_PIXEL, 1) / self.samples;
        let before = shift.saturating_mul(planes).saturating_add(plane).saturating_mul(len);
        let start = tags.size(tag::STRIP_OFFSETS, usize::MAX).saturating_add(before);
        (tags.file.get(start..).and_then(|rest| rest.get(..len)))
            .ok_or_else(|| samples::damaged("TIFF", "its stack ends before that page"))
    }
}
