//! Applying a [`Step`] to a mask, to labels, or to the objects of a volume.

use std::cmp::Reverse;

use grid_kit::{BitGrid, Connectivity, Element, Grid, Metric, Shape};
use itertools::{Either, Itertools};

use crate::error::Error;
use crate::labelling::Adjacency;
use crate::objects::Objects;
use crate::prune::pruned;
use crate::step::{Footprint, Operation, Step};

/// An image in which the objects have been told from the background.
///
/// ```
/// use grid_kit::Grid;
/// use grid_kit_measure::{Adjacency, Footprint, Segmentation};
///
/// let touching = Segmentation::Labels(Grid::from([[7, 7, 7, 9, 9, 9]]));
/// let eroded = touching.apply("erode=1".parse()?, Footprint::Square, Adjacency::Faces);
/// assert_eq!(eroded, Segmentation::Labels(Grid::from([[7, 7, 0, 0, 9, 9]])));
/// # Ok::<(), grid_kit_measure::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Segmentation {
    /// Cells that touch are one object.
    Mask(BitGrid),
    /// Cells of one label are one object, and 0 is the background.
    Labels(Grid<i64>),
}

impl Segmentation {
    /// The result of one step. Splitting gives labels, and labels stay labels: each object is treated alone, and
    /// grows only over the background. `adjacency` is that of a mask's objects, and for filling that of holes.
    #[must_use]
    pub fn apply(self, step: Step, footprint: Footprint, adjacency: Adjacency) -> Self {
        let connectivity = adjacency.in_slice();
        match (step, self) {
            (Step::Round(Operation::Dilate, radius), Self::Labels(labels)) => {
                Self::Labels(expanded(labels, radius, footprint))
            }
            (Step::Round(operation, radius), this) => {
                let element = footprint.element(radius);
                this.each_object(radius.saturating_add(1), |mask| operation.apply(mask, &element))
            }
            (Step::Rectangle(operation, rows, cols), this) => {
                let side = |reach: usize| reach.saturating_mul(2).saturating_add(1);
                let element = Element::rectangle(side(rows), side(cols));
                this.each_object(rows.max(cols).saturating_add(1), |mask| {
                    operation.apply(mask, &element)
                })
            }
            (Step::Thin, this) => this.each_object(1, BitGrid::thinned),
            (Step::Prune(longest), this) => this.each_object(1, |mask| pruned(mask, longest)),
            (Step::Fill(most), Self::Mask(mask)) => {
                Self::Mask(small(mask.holes(connectivity), most, connectivity) | &mask)
            }
            (Step::Fill(most), Self::Labels(mut labels)) => {
                let background = labels.mask(|&label| label == 0);
                labels.fill_holes(&0, connectivity);
                let holes = labels.mask(|&label| label != 0) & &background;
                (&holes - &small(holes.clone(), most, connectivity)).paint(&mut labels, 0);
                Self::Labels(labels)
            }
            (Step::MinArea(least), Self::Mask(mask)) => {
                let regions = mask.regions(connectivity);
                let areas = regions.areas();
                Self::Mask(
                    regions.mask_by_label(|label| areas[label as usize - 1] as usize >= least),
                )
            }
            (Step::MaxArea(most), Self::Mask(mask)) => {
                Self::Mask(small(mask, Some(most), connectivity))
            }
            (Step::Largest, Self::Mask(mask)) => {
                let regions = mask.regions(connectivity);
                let largest = regions.largest().map(|region| region.label());
                Self::Mask(regions.mask_by_label(|label| Some(label) == largest))
            }
            (Step::ClearBorder, Self::Mask(mask)) => {
                Self::Mask(mask.regions(connectivity).mask(|region| !region.touches_border()))
            }
            (step, this) => {
                let objects = this.objects(adjacency).apply(step).ok();
                objects.and_then(|objects| objects.to_labels()).map_or(this, Self::Labels)
            }
        }
    }

    /// The result of several steps. An `adjacency` that is given is that of objects and of holes. With none,
    /// objects join across corners and holes do not, so that a slanting wall holds a hole in.
    #[must_use]
    pub fn apply_all(
        self,
        steps: &[Step],
        footprint: Footprint,
        adjacency: Option<Adjacency>,
    ) -> Self {
        steps.iter().fold(self, |this, &step| {
            this.apply(step, footprint, adjacency.unwrap_or(step.usual_adjacency()))
        })
    }

    /// Its objects. `adjacency` matters only for a mask.
    #[must_use]
    #[expect(
        clippy::missing_panics_doc,
        reason = "one slice is of one shape, and within the limit"
    )]
    pub fn objects(&self, adjacency: Adjacency) -> Objects {
        Self::objects_of_slices([self], adjacency).expect("any one grid has objects")
    }

    /// The objects of slices that are all masks or all labels.
    pub(crate) fn objects_of_slices<'a>(
        slices: impl IntoIterator<Item = &'a Self>,
        adjacency: Adjacency,
    ) -> Result<Objects, Error> {
        let (masks, labels): (Vec<_>, Vec<_>) =
            slices.into_iter().partition_map(|slice| match slice {
                Self::Mask(mask) => Either::Left(mask),
                Self::Labels(labels) => Either::Right(labels),
            });
        if labels.is_empty() {
            Objects::of_mask(masks, adjacency)
        } else {
            Objects::of_labels(labels)
        }
    }

    /// Its rows and columns.
    #[must_use]
    pub fn shape(&self) -> Shape {
        match self {
            Self::Mask(mask) => mask.shape(),
            Self::Labels(labels) => labels.shape(),
        }
    }

    /// How many cells are in some object.
    #[must_use]
    pub fn count_on(&self) -> usize {
        match self {
            Self::Mask(mask) => mask.count_ones(),
            Self::Labels(labels) => labels.iter().filter(|&&label| label != 0).count(),
        }
    }

    /// The cells that are in some object.
    #[must_use]
    pub fn to_mask(&self) -> BitGrid {
        match self {
            Self::Mask(mask) => mask.clone(),
            Self::Labels(labels) => labels.mask(|&label| label != 0),
        }
    }

    /// Edits a mask, or each labelled object as a mask with this margin round it. A cell that several take
    /// goes to the least label.
    fn each_object(self, margin: usize, edit: impl Fn(&BitGrid) -> BitGrid) -> Self {
        let before = match &self {
            Self::Mask(mask) => return Self::Mask(edit(mask)),
            Self::Labels(labels) => labels,
        };
        let objects = self.objects(Adjacency::Faces);
        let mut after = Grid::new(before.rows(), before.cols(), 0);
        objects.for_each_batch(margin, |batch| {
            let (patch, owner) = (batch.patch(), batch.owners());
            for pos in edit(&patch.mask).ones().map(|pos| patch.place(pos)) {
                let label = objects.labels[owner(pos)];
                let is_free = before[pos] == 0 && (after[pos] == 0 || label < after[pos]);
                if before[pos] == label || is_free {
                    after[pos] = label;
                }
            }
        });
        Self::Labels(after)
    }
}

/// Dilates, giving each new cell the label that is nearest to it.
fn expanded(mut labels: Grid<i64>, radius: usize, footprint: Footprint) -> Grid<i64> {
    let metric = match footprint {
        Footprint::Square => Metric::Chebyshev,
        Footprint::Diamond => Metric::Manhattan,
        Footprint::Disk => Metric::Euclidean,
    };
    let mask = labels.mask(|&label| label != 0);
    if let Some(nearest) = mask.nearest_ones(metric) {
        for pos in (mask.dilated(&footprint.element(radius)) - &mask).ones() {
            labels[pos] = labels[nearest[pos]];
        }
    }
    labels
}

/// The regions of up to `most` cells.
fn small(mask: BitGrid, most: Option<usize>, connectivity: Connectivity) -> BitGrid {
    let Some(most) = most else { return mask };
    let regions = mask.regions(connectivity);
    let areas = regions.areas();
    regions.mask_by_label(|label| areas[label as usize - 1] as usize <= most)
}

impl Step {
    /// Which cells touch, unless the caller says.
    pub(crate) fn usual_adjacency(self) -> Adjacency {
        if let Self::Fill(_) = self { Adjacency::Faces } else { Adjacency::Corners }
    }
}

impl Objects {
    /// The result of a step that keeps, drops or fills whole objects, or on a single image of [`Step::Split`].
    ///
    /// # Errors
    /// For any other step.
    #[expect(
        clippy::cast_precision_loss,
        reason = "a number past 2^53 cells does the same when rounded"
    )]
    pub fn apply(mut self, step: Step) -> Result<Self, Error> {
        if let (Step::Split(least_distance), ..=1) = (step, self.slices) {
            return Ok(self.split(least_distance as f64));
        }
        if let Step::Fill(most) = step {
            return self.filled(most, step.usual_adjacency());
        }
        let all = self.grouped();
        let is_kept = match step {
            Step::MinArea(least) => all.iter().map(|cells| cells.count() >= least).collect_vec(),
            Step::MaxArea(most) => all.iter().map(|cells| cells.count() <= most).collect(),
            Step::ClearBorder => all.iter().map(|cells| !cells.touches_border()).collect(),
            Step::Largest => {
                let largest = all.iter().map(|cells| Reverse(cells.count())).position_min();
                (0..self.count()).map(|index| Some(index) == largest).collect()
            }
            _ => return Err(Error::StepOnStack),
        };
        let labels =
            self.labels.iter().zip(is_kept).map(|(&label, is_kept)| is_kept.then_some(label));
        self.relabel(&labels.collect_vec());
        Ok(self)
    }
}
