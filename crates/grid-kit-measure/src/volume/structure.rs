//! Labelling and hole filling where a structuring element says which voxels touch.

use std::iter::zip;

use grid_kit::{BitGrid, Grid};
use itertools::iproduct;

use super::{BitVolume, Morphology};
use crate::error::Error;
use crate::labelling::Adjacency;
use crate::objects::Objects;
use crate::step::Operation;

impl BitVolume {
    /// The label of each voxel's connected object, from 1 in raster order and with the slices one below another,
    /// and the number of objects. A voxel touches those that `structure` covers when its centre is put on that voxel.
    ///
    /// # Errors
    /// Unless the structure is symmetric about its centre, with sides of 1 or 3.
    #[doc(alias = "label")]
    pub fn labels(&self, structure: &Self) -> Result<(Grid<u32>, usize), Error> {
        let objects = match (structure.adjacency(), self.slices()) {
            (Some((adjacency, _)), [image]) => {
                let regions = image.regions(adjacency.in_slice());
                return Ok((regions.labels(), regions.count()));
            }
            (Some((adjacency, Extent::Volume)), slices) => Objects::of_mask(slices, adjacency)?,
            (_, slices) => {
                let is_even = |[a, b, c]: [isize; 3]| structure.covers([-a, -b, -c]);
                if !structure.is_small() || !structure.offsets().all(is_even) {
                    return Err(Error::Structure);
                }
                let touching = Objects::of_mask(slices, Adjacency::Corners)?;
                touching.pieces_by(|offset| structure.covers(offset)).0
            }
        };
        Ok((objects.to_labels().ok_or(Error::TooLarge)?, objects.count()))
    }

    /// With every clear voxel set that the outside cannot reach by the steps of `structure`.
    ///
    /// # Errors
    /// As [`Morphology::apply`].
    #[doc(alias = "binary_fill_holes")]
    pub fn filled(mut self, structure: &Self) -> Result<Self, Error> {
        let holes = match (structure.adjacency(), self.slices.len()) {
            (Some((adjacency, Extent::Slice)), _) => self.map(|it| it.holes(adjacency.in_slice())),
            (Some((adjacency, Extent::Volume)), 2..) => self.holes(adjacency),
            _ => {
                let dry = self.map(|slice| BitGrid::new(slice.rows(), slice.cols()));
                let within = Some(&!self);
                let flood = Morphology { structure, iterations: None, within, outside: true };
                return Ok(!flood.apply(Operation::Dilate, dry)?);
            }
        };
        zip(&mut self.slices, holes.slices).for_each(|(slice, holes)| *slice |= holes);
        Ok(self)
    }

    /// Each set voxel's offset from the centre, which is at half of each side.
    pub(super) fn offsets(&self) -> impl Iterator<Item = [isize; 3]> {
        let sides = self.sides();
        self.ones().map(move |voxel| {
            [0, 1, 2].map(|axis| voxel[axis].cast_signed() - (sides[axis] / 2).cast_signed())
        })
    }

    /// Whether the voxel at this offset from the centre is set.
    pub(super) fn covers(&self, offset: [isize; 3]) -> bool {
        let sides = self.sides();
        let [slice, row, col] =
            [0, 1, 2].map(|axis| (sides[axis] / 2).wrapping_add_signed(offset[axis]));
        self.slices.get(slice).and_then(|slice| slice.get((row, col))) == Some(true)
    }

    fn is_small(&self) -> bool {
        self.sides().iter().all(|side| matches!(side, 1 | 3))
    }

    /// The usual neighbourhood that this structure is, if it is one.
    fn adjacency(&self) -> Option<(Adjacency, Extent)> {
        let ([1 | 3, 3, 3], ones) = (self.sides(), self.count_ones()) else { return None };
        let (adjacency, extent) = match ones {
            5 => (Adjacency::Faces, Extent::Slice),
            9 => (Adjacency::Edges, Extent::Slice),
            7 => (Adjacency::Faces, Extent::Volume),
            19 => (Adjacency::Edges, Extent::Volume),
            27 => (Adjacency::Corners, Extent::Volume),
            _ => return None,
        };
        let slices = if extent == Extent::Slice { 0..=0 } else { -1..=1 };
        let usual = iproduct!(slices, -1..=1, -1..=1).map(<[isize; 3]>::from);
        let mut usual = usual.filter(|&offset| adjacency.allows(offset));
        usual.all(|offset| self.covers(offset)).then_some((adjacency, extent))
    }
}

/// Where a voxel's neighbours lie.
#[derive(Clone, Copy, PartialEq)]
enum Extent {
    Slice,
    Volume,
}
