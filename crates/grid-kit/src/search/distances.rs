//! A dense field of distances.

use super::framed::Framed;
use crate::{Grid, Pos, Shape};

/// The fewest steps from any start to each cell, in 4 bytes a cell.
///
/// ```
/// use grid_kit::{BitGrid, Connectivity::Four};
///
/// let floor: BitGrid = "##.#\n.##.".parse()?;
/// let steps = floor.distances([(0, 0)], Four);
/// assert_eq!(steps.get((1, 2)), Some(3));
/// assert_eq!(steps.get((0, 3)), None);
/// # Ok::<(), grid_kit::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distances {
    /// One more than the distance, or 0 where there is none.
    pub(super) table: Framed<u32>,
}

impl Distances {
    /// The size of the grid.
    #[must_use]
    pub fn shape(&self) -> Shape {
        self.table.shape
    }

    /// The distance to `pos`, if it is on the grid and was reached.
    #[inline]
    pub fn get(&self, pos: impl Into<Pos>) -> Option<usize> {
        let pos = Some(pos.into()).filter(|&pos| self.shape().contains(pos))?;
        (self.table.cells[self.table.index_of(pos)] as usize).checked_sub(1)
    }

    /// The cells reached, with their distances, in raster order.
    pub fn iter(&self) -> impl Iterator<Item = (Pos, usize)> + Clone {
        self.shape().positions().filter_map(|pos| Some((pos, self.get(pos)?)))
    }

    /// The same distances as a grid.
    #[must_use]
    pub fn to_grid(&self) -> Grid<Option<usize>> {
        Grid::from_fn(self.shape().rows(), self.shape().cols(), |pos| self.get(pos))
    }
}
