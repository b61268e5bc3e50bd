//! The cells of one object at a time, from which any one figure can be had without the others.

use std::ops::Range;

use grid_kit::Shape;

use crate::moments::Moments;
use crate::objects::{Extent, ObjectRun, Objects};

/// [`Objects`] whose cells have been sorted by object.
///
/// ```
/// use grid_kit::Grid;
/// use grid_kit_measure::Objects;
///
/// let ring = Objects::of_labels::<u8>([Grid::from([[7, 7, 7], [7, 0, 7], [7, 7, 7]])])?.grouped();
/// assert!(ring.iter().map(|cells| (cells.label(), cells.count(), cells.euler_number())).eq([(7, 8, 0)]));
/// # Ok::<(), grid_kit_measure::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Grouped {
    shape: Shape,
    slices: usize,
    labels: Vec<i64>,
    runs: Vec<ObjectRun>,
    /// Where each object's runs begin, and where the last one's end.
    starts: Vec<usize>,
}

/// The cells of one object. Where there are three numbers they are the slice, the row and the column.
#[derive(Clone, Copy, Debug)]
pub struct Cells<'a> {
    pub(crate) shape: Shape,
    pub(crate) slices: usize,
    label: i64,
    /// In raster order.
    pub(crate) runs: &'a [ObjectRun],
}

impl Objects {
    /// Sorts the cells by object, for figures that [`measure`](Self::measure) lacks, or for only a few of its own.
    #[must_use]
    pub fn grouped(&self) -> Grouped {
        let (runs, starts) = self.by_object();
        Grouped {
            shape: self.shape,
            slices: self.slices,
            labels: self.labels.clone(),
            runs,
            starts,
        }
    }
}

impl Grouped {
    /// Each object, in the order of the labels.
    #[must_use]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Cells<'_>> {
        self.labels.iter().zip(self.starts.array_windows()).map(|(&label, &[start, end])| Cells {
            shape: self.shape,
            slices: self.slices,
            label,
            runs: &self.runs[start..end],
        })
    }
}

impl<'a> Cells<'a> {
    /// The object's label.
    #[must_use]
    pub fn label(self) -> i64 {
        self.label
    }

    /// How many there are: `num_pixels`.
    #[must_use]
    pub fn count(self) -> usize {
        self.runs.iter().map(|run| (run.end - run.start) as usize).sum()
    }

    /// The cells that their box spans: `bbox`.
    #[must_use]
    pub fn bounds(self) -> [Range<usize>; 3] {
        let mut extent = Extent::NONE;
        self.runs.iter().for_each(|&run| extent.add(self.first_of(run), run.end));
        extent.bounds()
    }

    /// Whether one is at an edge of the image, or at a face of the volume.
    #[must_use]
    pub fn touches_border(self) -> bool {
        self.is_at_border(&self.bounds())
    }

    pub(crate) fn is_at_border(self, bounds: &[Range<usize>; 3]) -> bool {
        let sides = [self.slices, self.shape.rows(), self.shape.cols()];
        (usize::from(self.slices == 1)..3)
            .any(|axis| bounds[axis].start == 0 || bounds[axis].end == sides[axis])
    }

    /// Their moments, up to the second.
    #[must_use]
    pub fn moments(self) -> Moments {
        let runs = self.runs.iter();
        Moments::of_runs(runs.map(|&run| (self.first_of(run), run.end - run.start)))
    }

    /// Only these of the object's runs.
    pub(crate) fn part(self, runs: &'a [ObjectRun]) -> Self {
        Self { runs, ..self }
    }

    /// The first cell of a run.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "a volume has at most 2^30 cells")]
    pub(crate) fn first_of(self, run: ObjectRun) -> [u32; 3] {
        let rows = self.shape.rows() as u32;
        if self.slices > 1 {
            [run.row / rows, run.row % rows, run.start]
        } else {
            [0, run.row, run.start]
        }
    }
}
