//! Finding the objects of a mask.
//!
//! The kit labels each slice of a mask, and the regions of neighbouring slices are then joined where they touch.

use std::borrow::Borrow;
use std::hint::select_unpredictable;

use grid_kit::{BitGrid, Connectivity, Dsu, Regions, Shape, dispatch, prefer_huge_pages};

use crate::contacts::contacts;
use crate::error::Error;
use crate::objects::{ObjectRun, Objects};

/// Which cells of a volume touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "connectivity")]
pub enum Adjacency {
    /// The 6 that share a face. In an image, 4.
    Faces = 0,
    /// The 18 that share a face or an edge. In an image, 8.
    Edges = 1,
    /// All 26. In an image, 8.
    Corners = 2,
}

impl Adjacency {
    /// Which cells of one slice touch.
    #[must_use]
    pub fn in_slice(self) -> Connectivity {
        if self == Self::Faces { Connectivity::Four } else { Connectivity::Eight }
    }

    /// Whether two cells touch that are at most one apart along each axis.
    pub(crate) fn allows(self, offset: [isize; 3]) -> bool {
        offset.iter().filter(|&&step| step != 0).count() <= self as usize + 1
    }
}

impl Objects {
    /// The connected objects of a mask's slices, numbered from 1 in raster order.
    ///
    /// # Errors
    /// If the slices differ in shape, or hold more than 2^30 cells.
    #[doc(alias = "label", alias = "connected_components")]
    pub fn of_mask(
        slices: impl IntoIterator<Item: Borrow<BitGrid>>,
        adjacency: Adjacency,
    ) -> Result<Self, Error> {
        let (mut objects, mut sets) = (Self::empty(true), Dsu::new(0));
        // Each slice, with its first set and the region of each run. The runs are listed once their objects are known.
        let mut labelled: Vec<(_, usize, Vec<u32>)> = Vec::new();
        let mut last_regions: Option<Regions> = None;
        for slice in slices {
            let mask: &BitGrid = slice.borrow();
            objects.add_slice(mask.shape())?;
            let (regions, first) = (mask.regions(adjacency.in_slice()), sets.len());
            (0..regions.count()).for_each(|_| _ = sets.push());
            if let Some(((last_mask, last_first, _), last)) = labelled.last().zip(last_regions) {
                let last_mask: &BitGrid = Borrow::borrow(last_mask);
                dispatch(
                    #[inline(always)]
                    |_| {
                        for (here, there) in contacts(mask, last_mask, adjacency as usize) {
                            let [here, there] = [regions.label(here), last.label(there)];
                            sets.union(first + here as usize - 1, last_first + there as usize - 1);
                        }
                    },
                );
            }
            labelled.push((slice, first, regions.run_labels().to_vec()));
            last_regions = Some(regions);
        }
        // Regions were added in raster order, so that is the order of their sets too.
        let numbers: Vec<usize> = numbered(&mut sets).collect();
        objects.runs.reserve_exact(labelled.iter().map(|(.., labels)| labels.len()).sum());
        prefer_huge_pages(&mut objects.runs);
        for (index, (slice, first, labels)) in labelled.into_iter().enumerate() {
            let (mask, top): (&BitGrid, _) = (slice.borrow(), index * objects.shape.rows());
            let mut labels = labels.as_slice();
            dispatch(
                #[inline(always)]
                |_| {
                    mask.for_each_row_of_runs(
                        #[inline(always)]
                        |row, runs| {
                            let own = labels.split_off(..runs.len()).unwrap_or_default();
                            objects.runs.extend(runs.iter().zip(own).map(
                                |(&[start, end], &label)| {
                                    let object = numbers[first + label as usize - 1];
                                    ObjectRun::new(top + row, start..end, object)
                                },
                            ));
                        },
                    );
                },
            );
        }
        objects.labels = (1..).take(sets.count()).collect();
        Ok(objects)
    }

    pub(crate) fn empty(is_of_mask: bool) -> Self {
        Self {
            shape: Shape::default(),
            slices: 0,
            runs: Vec::new(),
            labels: Vec::new(),
            is_of_mask,
        }
    }

    /// Returns the number of the new slice's first row.
    pub(crate) fn add_slice(&mut self, shape: Shape) -> Result<usize, Error> {
        if self.slices > 0 && shape != self.shape {
            return Err(Error::WrongShape { found: shape, expected: self.shape });
        }
        (self.shape, self.slices) = (shape, self.slices + 1);
        Shape::new(self.slices.saturating_mul(shape.rows()), shape.cols())
            .map_err(|_| Error::TooLarge)?;
        Ok((self.slices - 1) * shape.rows())
    }
}

/// For each element, the number of its set, counting from 0 as they are met.
pub(crate) fn numbered(sets: &mut Dsu) -> impl Iterator<Item = usize> {
    // Each is one more than its set's number, or 0 until the set is met.
    let (mut numbers, mut count) = (vec![0_u32; sets.len()], 0);
    (0..sets.len()).map(move |element| {
        let number = &mut numbers[sets.find(element)];
        count += u32::from(*number == 0);
        *number = select_unpredictable(*number == 0, count, *number);
        *number as usize - 1
    })
}
