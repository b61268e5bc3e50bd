//! A dense field of distances.

use alloc::vec::Vec;
use core::{fmt, iter};

use super::framed::Framed;
use super::trail::Trail;
use crate::{Connectivity, Grid, Pos, Shape};

/// The fewest steps from any start to each cell, in 4 or 5 bytes a cell. Two are equal when their
/// distances are.
///
/// ```
/// use grid_kit::{BitGrid, Connectivity::Four};
///
/// let floor: BitGrid = "##.#\n.##.".parse()?;
/// let steps = floor.distances([(0, 0)], Four);
/// assert_eq!(steps.get((1, 2)), Some(3));
/// assert_eq!(steps.get((0, 3)), None);
/// assert_eq!(steps.next_step((1, 2)), Some((1, 1).into()));
/// # Ok::<(), grid_kit::Error>(())
/// ```
#[derive(Clone)]
pub struct Distances {
    /// One more than the distance, or else 0 or a number past any grid's area.
    pub(super) table: Framed<u32>,
    pub(super) way_back: WayBack,
}

#[derive(Clone)]
pub(super) enum WayBack {
    /// To any neighbour that is one step nearer, as on a mask.
    Downhill(Connectivity),
    /// As the search came, since its rule may forbid other steps.
    Along(Trail),
}

impl Distances {
    /// Walks back from each cell only as far as one that has its number, so O(cells) in all.
    pub(super) fn along(trail: Trail) -> Self {
        let (mut table, mut waiting) = (Framed::of_walls(trail.shape), Vec::new());
        for pos in trail.shape.positions().filter(|&pos| trail.has(pos)) {
            let mut number = 0;
            for index in trail.way_back(pos).map(|pos| table.index_of(pos)) {
                number = table.cells[index];
                if number > 0 {
                    break;
                }
                waiting.push(index);
            }
            for (index, number) in waiting.drain(..).rev().zip(number + 1..) {
                table.cells[index] = number;
            }
        }
        Self { table, way_back: WayBack::Along(trail) }
    }

    /// The size of the grid.
    #[must_use]
    pub fn shape(&self) -> Shape {
        self.table.shape
    }

    /// The distance to `pos`, if it is on the grid and was reached.
    #[inline]
    pub fn get(&self, pos: impl Into<Pos>) -> Option<usize> {
        let pos = Some(pos.into()).filter(|&pos| self.shape().contains(pos))?;
        let steps = self.table.cells[self.table.index_of(pos)].wrapping_sub(1) as usize;
        (steps < Shape::MAX_CELLS).then_some(steps)
    }

    /// The neighbour of `pos` on a shortest way to the nearest start: the cell from which the search
    /// stepped onto it. `None` at a start, off the grid, or where it did not reach. O(1).
    #[inline]
    pub fn next_step(&self, pos: impl Into<Pos>) -> Option<Pos> {
        let pos = pos.into();
        let nearer = self.get(pos)?.checked_sub(1)?;
        match &self.way_back {
            WayBack::Downhill(around) => {
                self.shape().neighbours(pos, *around).find(|&next| self.get(next) == Some(nearer))
            }
            WayBack::Along(trail) => trail.previous(pos),
        }
    }

    /// `pos` and each [`next_step`](Self::next_step) as far as a start, if `pos` was reached.
    pub fn path_from(&self, pos: impl Into<Pos>) -> Option<Vec<Pos>> {
        let pos = pos.into();
        let mut path = Vec::with_capacity(self.get(pos)? + 1);
        path.extend(iter::successors(Some(pos), |&pos| self.next_step(pos)));
        Some(path)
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

impl PartialEq for Distances {
    fn eq(&self, other: &Self) -> bool {
        self.shape() == other.shape() && self.iter().eq(other.iter())
    }
}

impl Eq for Distances {}

impl fmt::Debug for Distances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Distances").field(&self.to_grid()).finish()
    }
}
