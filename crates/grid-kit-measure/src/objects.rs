//! [`Objects`]: which cells belong to which object.

use std::ops::Range;

use grid_kit::{Grid, Shape, dispatch, prefer_huge_pages};
use itertools::Itertools;

/// The objects of an image or a volume, in the order of their labels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Objects {
    /// Of one slice.
    pub(crate) shape: Shape,
    pub(crate) slices: usize,
    /// In raster order. Two of one object never touch end to end.
    pub(crate) runs: Vec<ObjectRun>,
    /// Of each object, rising.
    pub(crate) labels: Vec<i64>,
    /// The labels are ours, and so may be given anew.
    pub(crate) is_of_mask: bool,
}

/// A [`grid_kit::Run`] with its object, in half the memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ObjectRun {
    /// Counted on through all the slices.
    pub(crate) row: u32,
    pub(crate) start: u32,
    pub(crate) end: u32,
    /// An index into the labels.
    pub(crate) object: u32,
}

impl ObjectRun {
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "a volume has at most 2^30 cells")]
    pub(crate) fn new(row: usize, cols: Range<usize>, object: usize) -> Self {
        Self {
            row: row as u32,
            start: cols.start as u32,
            end: cols.end as u32,
            object: object as u32,
        }
    }

    #[inline]
    pub(crate) fn cols(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Sets its bits in the words of a row that starts at the column `left`.
    #[inline]
    pub(crate) fn set_in(self, words: &mut [u64], left: usize) {
        let (first, last) = (self.start as usize - left, self.end as usize - 1 - left);
        let mut bits = u64::MAX << (first % 64);
        for word in &mut words[first / 64..last / 64] {
            *word |= std::mem::replace(&mut bits, u64::MAX);
        }
        words[last / 64] |= bits & u64::MAX >> (63 - last % 64);
    }
}

/// The box round some runs: the least and the past-the-end slice, row and column.
#[derive(Clone, Copy)]
pub(crate) struct Extent([u32; 3], [u32; 3]);

impl Extent {
    pub(crate) const NONE: Self = Self([u32::MAX; 3], [0; 3]);

    /// Takes in a run, which comes after the others in raster order.
    #[inline]
    pub(crate) fn add(&mut self, first @ [slice, row, _]: [u32; 3], end: u32) {
        self.0 = std::array::from_fn(|axis| self.0[axis].min(first[axis]));
        self.1 = [slice + 1, self.1[1].max(row + 1), self.1[2].max(end)];
    }

    pub(crate) fn bounds(self) -> [Range<usize>; 3] {
        [0, 1, 2].map(|axis| self.0[axis] as usize..self.1[axis] as usize)
    }
}

impl Objects {
    /// How many there are.
    #[must_use]
    pub fn count(&self) -> usize {
        self.labels.len()
    }

    /// Their labels, rising.
    #[must_use]
    pub fn labels(&self) -> &[i64] {
        &self.labels
    }

    /// The rows and columns of one slice.
    #[must_use]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// How many slices there are. An image has one.
    #[must_use]
    pub fn slices(&self) -> usize {
        self.slices
    }

    /// The slices, rows and columns that each one's box spans.
    #[must_use]
    #[doc(alias = "find_objects")]
    pub fn bounds(&self) -> Vec<[Range<usize>; 3]> {
        let mut boxes = vec![Extent::NONE; self.count()];
        for (slice, runs) in (0..).zip(self.by_slice()) {
            let top = u32::try_from(slice as usize * self.shape.rows()).unwrap_or(0);
            for run in runs {
                boxes[run.object as usize].add([slice, run.row - top, run.start], run.end);
            }
        }
        boxes.into_iter().map(Extent::bounds).collect()
    }

    /// The label of every cell, with 0 for the background. The slices of a volume lie one below another.
    /// `None` if a label does not fit `T`.
    #[must_use]
    pub fn to_labels<T: TryFrom<i64> + Copy + Default>(&self) -> Option<Grid<T>> {
        const BLOCK: usize = 16;
        let labels: Vec<T> =
            self.labels.iter().map(|&label| label.try_into().ok()).collect::<Option<_>>()?;
        let (rows, cols) = (self.slices * self.shape.rows(), self.shape.cols());
        let mut cells = vec![T::default(); rows * cols + BLOCK];
        prefer_huge_pages(&mut cells);
        dispatch(
            #[inline(always)]
            |_| {
                for run in &self.runs {
                    let (first, label) = (run.row as usize * cols, labels[run.object as usize]);
                    let (mut at, end) = (first + run.start as usize, first + run.end as usize);
                    // Whole blocks are written and the excess is wiped, so that a run's length decides few branches.
                    while at < end {
                        cells[at..at + BLOCK].fill(label);
                        at += BLOCK;
                    }
                    cells[end..end + BLOCK].fill(T::default());
                }
            },
        );
        cells.truncate(rows * cols);
        Grid::from_vec(rows, cols, cells).ok()
    }

    /// The same objects, numbered from 1 in raster order.
    #[must_use]
    pub fn renumbered(mut self) -> Self {
        self.is_of_mask = true;
        self.relabel(&vec![Some(0); self.count()]);
        self
    }

    /// The labels, in the order that [`renumbered`](Self::renumbered) gives their objects.
    #[cfg(feature = "io")]
    pub(crate) fn labels_in_raster_order(&self) -> impl Iterator<Item = i64> {
        self.raster_order(self.count()).into_iter().map(|object| self.labels[object])
    }

    /// Those of `count` objects that have a run, by their first cell.
    fn raster_order(&self, count: usize) -> Vec<usize> {
        let mut is_seen = vec![false; count];
        let objects = self.runs.iter().map(|run| run.object as usize);
        objects.filter(|&object| !std::mem::replace(&mut is_seen[object], true)).collect()
    }

    /// The runs of each slice.
    pub(crate) fn by_slice(&self) -> impl Iterator<Item = &[ObjectRun]> {
        let start =
            |slice| self.runs.partition_point(|run| (run.row as usize) < slice * self.shape.rows());
        (0..=self.slices).map(start).tuple_windows().map(|(start, end)| &self.runs[start..end])
    }

    /// The runs, with those of each object together and in raster order. With them, where each object's begin,
    /// and where the last one's end.
    pub(crate) fn by_object(&self) -> (Vec<ObjectRun>, Vec<usize>) {
        // While it is filled, `starts[object + 1]` is the place of that object's next run.
        let mut starts = vec![0; self.count() + 2];
        for run in &self.runs {
            starts[run.object as usize + 2] += 1;
        }
        (2..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
        let mut sorted = self.runs.clone();
        for run in &self.runs {
            let next = &mut starts[run.object as usize + 1];
            sorted[*next] = *run;
            *next += 1;
        }
        starts.pop();
        (sorted, starts)
    }

    /// Gives each object its new label, or with `None` drops it. Those of a mask are then numbered in raster order.
    pub(crate) fn relabel(&mut self, labels: &[Option<i64>]) {
        self.runs.retain(|run| labels[run.object as usize].is_some());
        let mut order = self.raster_order(labels.len());
        if self.is_of_mask {
            self.labels = (1..).take(order.len()).collect();
        } else {
            order.sort_unstable_by_key(|&object| labels[object]);
            self.labels = order.iter().filter_map(|&object| labels[object]).collect();
        }
        let mut index = vec![0; labels.len()];
        order.into_iter().zip(0..).for_each(|(old, new)| index[old] = new);
        for run in &mut self.runs {
            run.object = index[run.object as usize];
        }
    }
}
