//! [`BitVolume`]: a mask of several slices.

mod distances;
mod holes;
mod morphology;
mod nearest;
mod structure;

use std::ops::Not;

use grid_kit::{BitGrid, Shape};

pub use self::morphology::Morphology;
use crate::error::Error;

/// The mask of a volume, as slices of one shape. An image is a volume of one slice.
///
/// ```
/// use grid_kit::BitGrid;
/// use grid_kit_measure::{Adjacency, BitVolume, Spacing};
///
/// let (lid, ring): (BitGrid, BitGrid) = ("...\n.#.\n...".parse()?, ".#.\n#.#\n.#.".parse()?);
/// let shell = BitVolume::new(vec![lid.clone(), ring, lid.clone()])?;
/// assert_eq!(shell.holes(Adjacency::Faces).slices()[1], lid);
///
/// // The slices lie one below another, so the middle voxel is in row 4.
/// let spacing = Spacing::default().with_slice(0.25)?;
/// assert_eq!(shell.distance_transform(spacing)[(4, 1)], 0.25);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "stack", alias = "voxels")]
pub struct BitVolume {
    slices: Vec<BitGrid>,
}

impl BitVolume {
    /// A volume of these slices.
    ///
    /// # Errors
    /// If they differ in shape, or hold more than 2^30 cells.
    pub fn new(slices: Vec<BitGrid>) -> Result<Self, Error> {
        let volume = Self { slices };
        let expected = volume.shape();
        if let Some(odd) = volume.slices.iter().find(|slice| slice.shape() != expected) {
            return Err(Error::WrongShape { found: odd.shape(), expected });
        }
        Shape::new(volume.slices.len().saturating_mul(expected.rows()), expected.cols())
            .map_err(|_| Error::TooLarge)?;
        Ok(volume)
    }

    /// The slices, from the front.
    #[must_use]
    pub fn slices(&self) -> &[BitGrid] {
        &self.slices
    }

    /// The slices, with no copy.
    #[must_use]
    pub fn into_slices(self) -> Vec<BitGrid> {
        self.slices
    }

    /// The rows and columns of one slice.
    #[must_use]
    pub fn shape(&self) -> Shape {
        self.slices.first().map(BitGrid::shape).unwrap_or_default()
    }

    /// How many slices, rows and columns there are.
    #[must_use]
    pub fn sides(&self) -> [usize; 3] {
        [self.slices.len(), self.shape().rows(), self.shape().cols()]
    }

    /// With its axes in reverse order, so that columns become slices.
    #[must_use]
    pub fn transposed(&self) -> Self {
        self.with_rows_as_slices().map(BitGrid::transposed).with_rows_as_slices()
    }

    fn with_rows_as_slices(&self) -> Self {
        let [depth, rows, cols] = self.sides();
        let slice = |row| {
            let mut slice = BitGrid::new(depth, cols);
            let from = self.slices.iter().flat_map(|slice| slice.row_words(row));
            slice.edit_words(|words| words.iter_mut().zip(from).for_each(|(to, &from)| *to = from));
            slice
        };
        Self { slices: (0..rows).map(slice).collect() }
    }

    fn map(&self, change: impl FnMut(&BitGrid) -> BitGrid) -> Self {
        Self { slices: self.slices.iter().map(change).collect() }
    }

    /// The slice, row and column of each set voxel.
    fn ones(&self) -> impl Iterator<Item = [usize; 3]> {
        let slices = self.slices.iter().enumerate();
        slices.flat_map(|(index, slice)| slice.ones().map(move |pos| [index, pos.row, pos.col]))
    }

    fn count_ones(&self) -> usize {
        self.slices.iter().map(BitGrid::count_ones).sum()
    }
}

impl From<BitGrid> for BitVolume {
    fn from(image: BitGrid) -> Self {
        Self { slices: vec![image] }
    }
}

impl Not for BitVolume {
    type Output = Self;

    fn not(self) -> Self {
        Self { slices: self.slices.into_iter().map(Not::not).collect() }
    }
}
