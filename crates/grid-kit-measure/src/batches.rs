//! Cutting objects out of an image, so that each can be edited as a mask of its own.
//!
//! Most objects fill much of their box, and are cut out alone. A ring, or a label with a stray cell, has a box
//! that is nearly empty, and a box for each would take quadratic time. Such objects share one cut-out with others
//! that stay well clear of them. To find those, the image is divided into tiles, and the objects of one batch
//! never use the same tile.

use grid_kit::{BitGrid, Grid, Pos, Shape};
use itertools::iproduct;

use crate::cells::Cells;
use crate::objects::{ObjectRun, Objects};

/// An object sprawls if its box has this many times its cells, and is not small anyway.
const SPRAWL: usize = 16;
const SMALL_BOX: usize = 1024;
/// Smaller tiles would give fewer batches, but take more memory than the labels do.
const LEAST_TILE: usize = 4;

/// Objects that are further apart than twice the margin.
pub(crate) struct Batch<'a> {
    /// Object by object, and within each in raster order.
    pub(crate) runs: &'a [ObjectRun],
    shape: Shape,
    margin: usize,
}

/// Part of an image, as a mask.
pub(crate) struct Patch {
    pub(crate) corner: Pos,
    pub(crate) mask: BitGrid,
}

impl Objects {
    /// Shows every object of an image once, in a batch.
    pub(crate) fn for_each_batch(&self, margin: usize, mut visit: impl FnMut(&Batch<'_>)) {
        let batch = |runs| Batch { runs, shape: self.shape, margin };
        let mut shared = vec![Vec::new(); u64::BITS as usize];
        // For each tile, a bit for each shared batch that uses it.
        let mut users: Option<Grid<u64>> = None;
        let (runs, _) = self.by_object();
        for object in runs.chunk_by(|a, b| a.object == b.object).map(batch) {
            if object.sprawls() {
                let users = users.get_or_insert_with(|| object.tiled(0));
                let taken = object.tiles().fold(0, |taken, (tile, _)| taken | users[tile]);
                if let Some(runs) = shared.get_mut(taken.trailing_ones() as usize) {
                    runs.extend(object.runs);
                    object.tiles().for_each(|(tile, _)| users[tile] |= 1 << taken.trailing_ones());
                    continue;
                }
            }
            visit(&object);
        }
        for runs in shared.iter().filter(|runs| !runs.is_empty()) {
            visit(&Batch { runs, shape: self.shape, margin });
        }
    }
}

impl<'a> Batch<'a> {
    /// One object, with no margin.
    pub(crate) fn alone(cells: Cells<'a>) -> Self {
        Self { runs: cells.runs, shape: cells.shape, margin: 0 }
    }

    pub(crate) fn is_one_object(&self) -> bool {
        self.runs[0].object == self.runs[self.runs.len() - 1].object
    }

    /// The objects, with the margin round them.
    pub(crate) fn patch(&self) -> Patch {
        let [corner, end] = self.around(bounds(self.runs));
        let mut mask = BitGrid::new(end.row - corner.row, end.col - corner.col);
        let stride = mask.words_per_row();
        mask.edit_words(|words| {
            for run in self.runs {
                run.set_in(&mut words[(run.row as usize - corner.row) * stride..], corner.col);
            }
        });
        Patch { corner, mask }
    }

    /// Tells, for a cell of the image that is within the margin of an object, which object that is.
    pub(crate) fn owners(&self) -> impl Fn(Pos) -> usize {
        let owners = (!self.is_one_object()).then(|| {
            let mut owners = self.tiled(0);
            self.tiles().for_each(|(tile, object)| owners[tile] = object);
            owners
        });
        let (side, first) = (self.tile_side(), self.runs[0].object);
        move |pos| {
            owners.as_ref().map_or(first, |all| all[(pos.row / side, pos.col / side)]) as usize
        }
    }

    fn sprawls(&self) -> bool {
        let [corner, end] = bounds(self.runs);
        let area = (end.row - corner.row) * (end.col - corner.col);
        area > SMALL_BOX && area / SPRAWL > self.runs.iter().map(|run| run.cols().len()).sum()
    }

    /// A box with the margin added, as far as the image goes.
    fn around(&self, [corner, end]: [Pos; 2]) -> [Pos; 2] {
        let Self { shape, margin, .. } = *self;
        [
            Pos::new(corner.row.saturating_sub(margin), corner.col.saturating_sub(margin)),
            Pos::new(
                end.row.saturating_add(margin).min(shape.rows()),
                end.col.saturating_add(margin).min(shape.cols()),
            ),
        ]
    }

    fn tile_side(&self) -> usize {
        self.margin.max(LEAST_TILE)
    }

    /// A table with an entry for each tile.
    fn tiled<T: Clone>(&self, entry: T) -> Grid<T> {
        let side = self.tile_side();
        Grid::new(self.shape.rows().div_ceil(side), self.shape.cols().div_ceil(side), entry)
    }

    /// The tiles that each object or its margin lies on, with the object. A tile may come several times.
    fn tiles(&self) -> impl Iterator<Item = ((usize, usize), u32)> {
        let side = self.tile_side();
        self.runs.iter().flat_map(move |run| {
            let [corner, end] = self.around(bounds(&[*run]));
            let rows = corner.row / side..end.row.div_ceil(side);
            iproduct!(rows, corner.col / side..end.col.div_ceil(side))
                .map(|tile| (tile, run.object))
        })
    }
}

impl Patch {
    /// Where a cell of the patch is in the image.
    pub(crate) fn place(&self, pos: Pos) -> Pos {
        Pos::new(self.corner.row + pos.row, self.corner.col + pos.col)
    }
}

/// The first cell of the box round `runs`, and the one diagonally past its last.
fn bounds(runs: &[ObjectRun]) -> [Pos; 2] {
    runs.iter().fold([Pos::new(usize::MAX, usize::MAX), Pos::new(0, 0)], |[corner, end], run| {
        let (row, cols) = (run.row as usize, run.cols());
        [
            Pos::new(corner.row.min(row), corner.col.min(cols.start)),
            Pos::new(end.row.max(row + 1), end.col.max(cols.end)),
        ]
    })
}
