//! The exact Euclidean distance transform of a volume.
//!
//! The kit gives each voxel its squared distance within its own slice. Its squared distance in the volume is then
//! the least, over the voxels in front of it and behind it, of theirs plus the square of the gap.
//!
//! Most voxels are near a set one. So we try the slices outwards until the gap alone is too long, for a block of
//! voxels at once. Where that would go on for long, [`Parabolas`] does the block's lines in linear time.

use std::iter::zip;

use grid_kit::{Grid, Parabolas, dispatch, prefer_huge_pages};

use super::BitVolume;
use crate::spacing::Spacing;

/// The voxels of a slice that are tried together, as vector code.
const LANES: usize = 16;
/// The blocks of each slice that are copied out together. It is odd, so that the slices spread over the cache's sets.
const TILE: usize = 15;
/// Trying this many slices each way takes about as long as the parabolas do.
const REACH: usize = 48;

type Block = [f64; LANES];

impl BitVolume {
    /// The distance from each voxel to the nearest set one, in the unit of `spacing`, with the slices one below
    /// another. It is infinite if none is set. O(voxels).
    #[must_use]
    #[doc(alias = "distance_transform_edt")]
    #[expect(clippy::missing_panics_doc, reason = "a volume is within the limit")]
    pub fn distance_transform(&self, spacing: Spacing) -> Grid<f64> {
        let (height, width) = (spacing.row(), spacing.col());
        if let [image] = self.slices() {
            return image.map_squared_distances(height, width, f64::sqrt);
        }
        let mut cells = Vec::with_capacity(self.sides().iter().product());
        prefer_huge_pages(&mut cells);
        for slice in self.slices() {
            cells.extend(slice.map_squared_distances(height, width, |square| square).iter());
        }
        let [depth, rows, cols] = self.sides();
        dispatch(
            #[inline(always)]
            |_| through_slices(&mut cells, rows * cols, spacing.slice().unwrap_or(1.0)),
        );
        Grid::from_vec(depth * rows, cols, cells).expect("there is a cell for each voxel")
    }
}

/// Turns the squared distances within slices of `area` cells, `gap` apart, into distances in the volume.
#[inline(always)]
fn through_slices(cells: &mut [f64], area: usize, gap: f64) {
    let Some(depth) = cells.len().checked_div(area) else { return };
    let blocks = area.div_ceil(LANES).min(TILE);
    // Each holds a block of every slice, and then the next block of every slice.
    let [mut within, mut through] = [(); 2].map(|()| vec![[0.0; LANES]; blocks * depth]);
    let mut parabolas = Parabolas::default();
    for first in (0..area).step_by(TILE * LANES) {
        let tile = first..area.min(first + TILE * LANES);
        for (index, slice) in cells.chunks_exact(area).enumerate() {
            let (whole, rest) = slice[tile.clone()].as_chunks();
            whole.iter().enumerate().for_each(|(at, block)| within[at * depth + index] = *block);
            if !rest.is_empty() {
                within[whole.len() * depth + index][..rest.len()].copy_from_slice(rest);
            }
        }
        let lines = zip(within.chunks_exact(depth), through.chunks_exact_mut(depth));
        for (within, through) in lines.take(tile.len().div_ceil(LANES)) {
            if try_outwards(within, through, gap).is_none() {
                by_parabolas(within, through, gap, &mut parabolas);
            }
        }
        for (index, slice) in cells.chunks_exact_mut(area).enumerate() {
            let (whole, rest) = slice[tile.clone()].as_chunks_mut();
            for (at, block) in whole.iter_mut().enumerate() {
                *block = through[at * depth + index].map(f64::sqrt);
            }
            for (lane, cell) in rest.iter_mut().enumerate() {
                *cell = through[whole.len() * depth + index][lane].sqrt();
            }
        }
    }
}

/// `None` if it gave up, having tried more than `REACH` slices each way for the average block.
#[inline(always)]
#[expect(clippy::needless_bitwise_bool, reason = "a branch would keep it from being vector code")]
fn try_outwards(within: &[Block], through: &mut [Block], gap: f64) -> Option<()> {
    let lesser = |a: f64, b: f64| if a < b { a } else { b };
    // What one slice does not use is left to the next.
    let (end, mut budget) = (within.len() - 1, 8 * REACH);
    for (here, result) in through.iter_mut().enumerate() {
        let (mut least, mut apart) = (within[here], 0.0);
        budget += REACH;
        for step in 1..=here.max(end - here) {
            apart += 1.0;
            let square = (apart * gap) * (apart * gap);
            if !least.iter().fold(false, |any, &least| any | (square < least)) {
                break;
            }
            budget = budget.checked_sub(1)?;
            // Past an end, the end's slice is tried again as if it were further, which changes nothing.
            let (front, back) = (&within[here.saturating_sub(step)], &within[end.min(here + step)]);
            for lane in 0..LANES {
                least[lane] = lesser(least[lane], lesser(front[lane], back[lane]) + square);
            }
        }
        *result = least;
    }
    Some(())
}

fn by_parabolas(within: &[Block], through: &mut [Block], gap: f64, parabolas: &mut Parabolas) {
    let per_gap_squared = 1.0 / (gap * gap);
    for lane in 0..LANES {
        let lowest = parabolas.lowest(within.iter().map(|block| block[lane] * per_gap_squared));
        for (here, (result, &there)) in zip(0.., zip(&mut *through, lowest)) {
            let apart = f64::from(there.abs_diff(here)) * gap;
            result[lane] = within[there as usize][lane] + apart * apart;
        }
    }
}
