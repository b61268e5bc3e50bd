//! Applying steps to a volume.

use std::iter::zip;

use grid_kit::BitGrid;

use crate::error::Error;
use crate::filling::small_holes;
use crate::labelling::Adjacency;
use crate::objects::Objects;
use crate::segmentation::Segmentation;
use crate::step::Step;
use crate::volume::BitVolume;

/// A volume in the form that the last step left it in. Filling a mask needs none of its objects.
pub(crate) enum Stack {
    Mask(BitVolume),
    Objects(Objects),
}

impl Stack {
    /// As [`Segmentation::apply_all`] is for an image.
    pub(crate) fn apply_all(
        self,
        steps: &[Step],
        adjacency: Option<Adjacency>,
    ) -> Result<Self, Error> {
        steps.iter().try_fold(self, |this, &step| {
            let adjacency = adjacency.unwrap_or(step.usual_adjacency());
            Ok(match (step, this) {
                (Step::Fill(most), Self::Objects(labels)) if !labels.is_of_mask => {
                    Self::Objects(labels.filled(most, adjacency)?)
                }
                (Step::Fill(most), this) => {
                    let mask = this.into_mask()?;
                    let holes = small_holes(&mask, most, adjacency)?.into_slices();
                    let filled = zip(holes, mask.slices()).map(|(holes, mask)| holes | mask);
                    Self::Mask(BitVolume::new(filled.collect())?)
                }
                (_, this) => Self::Objects(this.into_objects(adjacency)?.apply(step)?),
            })
        })
    }

    /// `adjacency` matters only for a mask.
    pub(crate) fn into_objects(self, adjacency: Adjacency) -> Result<Objects, Error> {
        match self {
            Self::Mask(mask) => Objects::of_mask(mask.slices(), adjacency),
            Self::Objects(objects) => Ok(objects),
        }
    }

    /// With the slices one below another.
    pub(crate) fn into_segmentation(self) -> Result<Segmentation, Error> {
        Ok(match self {
            Self::Objects(labels) if !labels.is_of_mask => {
                Segmentation::Labels(labels.to_labels().unwrap_or_default())
            }
            this => Segmentation::Mask(one_below_another(this.into_mask()?.slices())),
        })
    }

    fn into_mask(self) -> Result<BitVolume, Error> {
        match self {
            Self::Mask(mask) => Ok(mask),
            Self::Objects(objects) => objects.to_mask(),
        }
    }
}

/// Slices of one shape, of which there is at least one, as a single grid.
pub(crate) fn one_below_another(slices: &[BitGrid]) -> BitGrid {
    let (rows, cols) = (slices[0].rows(), slices[0].cols());
    let mut all = BitGrid::new(slices.len() * rows, cols);
    slices.iter().enumerate().for_each(|(index, slice)| all.paste((index * rows, 0), slice));
    all
}
