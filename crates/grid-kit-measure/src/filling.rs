//! Filling the holes of a volume's objects.

use std::iter::zip;
use std::ops::Range;

use grid_kit::BitGrid;
use itertools::Itertools;

use crate::error::Error;
use crate::labelling::Adjacency;
use crate::objects::{ObjectRun, Objects};
use crate::step::Step;
use crate::volume::BitVolume;

/// The slices, rows and columns of a box.
type Bounds = [Range<usize>; 3];

/// The holes of up to `most` voxels.
pub(crate) fn small_holes(
    mask: &BitVolume,
    most: Option<usize>,
    background: Adjacency,
) -> Result<BitVolume, Error> {
    let holes = mask.holes(background);
    let Some(most) = most else { return Ok(holes) };
    Objects::of_mask(holes.slices(), background)?.apply(Step::MaxArea(most))?.to_mask()
}

impl Objects {
    /// Gives each hole to the innermost object that surrounds it alone, as [`grid_kit::Grid::fill_holes`] does.
    pub(crate) fn filled(
        mut self,
        most: Option<usize>,
        background: Adjacency,
    ) -> Result<Self, Error> {
        let mut unfilled = small_holes(&self.to_mask()?, most, background)?.into_slices();
        if unfilled.iter().all(|slice| slice.count_ones() == 0) {
            return Ok(self);
        }
        // A label with a stray voxel has a far larger box than its pieces have.
        let (pieces, labels) = self.pieces(Adjacency::Corners);
        let pieces = pieces.grouped();
        // An inner piece has the smaller box, and so fills its own holes first.
        let walls = zip(pieces.iter(), labels)
            .map(|(wall, label)| (wall.bounds(), wall.runs, label))
            .filter(|(bounds, ..)| bounds.iter().all(|side| side.len() >= 3))
            .sorted_by_key(|(bounds, ..)| bounds.iter().map(Range::len).product::<usize>());
        for (bounds, wall, label) in walls {
            let [slices, rows, cols] = bounds.clone();
            let corner = (rows.start, cols.start);
            let crop = |slice: &BitGrid| slice.cropped(corner, rows.len(), cols.len());
            if unfilled[slices.clone()].iter().all(|slice| crop(slice).count_ones() == 0) {
                continue;
            }
            let object = self.labels.partition_point(|&other| other < label);
            let holes = self.mask_within(&bounds, wall)?.holes(background);
            for (slice, holes) in zip(slices, holes.into_slices()) {
                let left = crop(&unfilled[slice]);
                unfilled[slice].paste(corner, &(&left - &holes));
                let top = slice * self.shape.rows() + rows.start;
                self.runs.extend((holes & &left).runs().map(|run| {
                    let span = cols.start + run.cols.start..cols.start + run.cols.end;
                    ObjectRun::new(top + run.row, span, object)
                }));
            }
        }
        // The old runs are in order already, which a stable sort makes use of.
        self.runs.sort();
        self.runs.dedup_by(|next, run| {
            let joins = (next.row, next.start, next.object) == (run.row, run.end, run.object);
            run.end = if joins { next.end } else { run.end };
            joins
        });
        Ok(self)
    }

    pub(crate) fn to_mask(&self) -> Result<BitVolume, Error> {
        self.mask_within(&[0..self.slices, 0..self.shape.rows(), 0..self.shape.cols()], &self.runs)
    }

    /// A box as a mask, with these runs set. They lie within it, in raster order.
    fn mask_within(&self, bounds: &Bounds, runs: &[ObjectRun]) -> Result<BitVolume, Error> {
        let [slices, rows, cols] = bounds;
        let mut runs = runs.iter();
        let masks = slices.clone().map(|slice| {
            let mut mask = BitGrid::new(rows.len(), cols.len());
            let (first_row, stride) =
                (slice * self.shape.rows() + rows.start, mask.words_per_row());
            mask.edit_words(|words| {
                for run in runs.take_while_ref(|run| (run.row as usize) < first_row + rows.len()) {
                    run.set_in(&mut words[(run.row as usize - first_row) * stride..], cols.start);
                }
            });
            mask
        });
        BitVolume::new(masks.collect())
    }
}
