//! What a search for every cell returns.

use alloc::vec::Vec;
use core::ops::Index;
use core::{fmt, iter};

use crate::core::framed::Framed;
use crate::core::grid::write_cells;
use crate::core::trail::Trail;
use crate::core::{Dir, Grid, Moves, Pos, Route, Shape};

/// Each cell's least cost from any start, and its way back there: a distance field, flow field or
/// Dijkstra map. Two are equal when their costs are.
///
/// From [`BitGrid::distances`](crate::BitGrid::distances) between clipped edges it takes 4 bytes a
/// cell, and 8 for each distance. Otherwise a cell takes one cost and one byte.
///
/// ```
/// use grid_kit::{BitGrid, Connectivity::Four};
///
/// let walls: BitGrid = "..#.\n#..#".parse()?;
/// let steps = (!walls).distances([(0, 0)], Four);
/// assert_eq!((steps.get((1, 2)), steps.get((0, 3))), (Some(3), None));
/// assert_eq!(steps[(1, 1)], 2);
/// assert_eq!(steps.next_step((1, 2)), Some((1, 1).into()));
/// assert_eq!(format!("{steps:2}"), " 0 1 . .\n . 2 3 .");
/// # Ok::<(), grid_kit::Error>(())
/// ```
#[doc(alias = "Distances")]
#[derive(Clone)]
pub struct CostField<C: Copy>(pub(crate) Costs<C>);

#[derive(Clone)]
pub(crate) enum Costs<C: Copy> {
    /// From a search that noted how it came to each cell.
    Traced(Trail<C>),
    /// From a search of a mask, on which any neighbour that is one step nearer leads back. A cell that
    /// was reached holds its distance plus 1, and any other holds 0 or a number past every distance.
    /// `costs` has each distance as a `C`, so that indexing has something to refer to.
    Numbered { numbers: Framed<u32>, moves: Moves, costs: Vec<C> },
}

impl<C: Copy> CostField<C> {
    /// The size of the grid.
    #[must_use]
    pub fn shape(&self) -> Shape {
        match &self.0 {
            Costs::Traced(trail) => trail.shape,
            Costs::Numbered { numbers, .. } => numbers.shape,
        }
    }

    /// The cost of `pos`, if it is on the grid and was reached.
    #[inline]
    pub fn get(&self, pos: impl TryInto<Pos>) -> Option<C> {
        self.cost(pos).copied()
    }

    #[inline]
    fn cost(&self, pos: impl TryInto<Pos>) -> Option<&C> {
        match &self.0 {
            Costs::Traced(trail) => Some(trail.at(trail.shape.cell(pos)?)?.0),
            Costs::Numbered { numbers, costs, .. } => {
                costs.get(numbers[numbers.shape.cell(pos)?].wrapping_sub(1) as usize)
            }
        }
    }

    /// The neighbour of `pos` on a cheapest way to a start. `None` where that way ends, off the grid,
    /// or at a cell that was not reached. O(1).
    #[inline]
    pub fn next_step(&self, pos: impl Into<Pos>) -> Option<Pos> {
        let pos = Some(pos.into()).filter(|&pos| self.get(pos).is_some())?;
        match &self.0 {
            Costs::Traced(trail) => trail.previous(pos),
            Costs::Numbered { numbers, moves, .. } => {
                let nearer = Some(numbers[pos] - 1).filter(|&number| number > 0)?;
                let here = numbers.index_of(pos);
                let towards = |dir: Dir| numbers.cells[here.wrapping_add_signed(numbers.step(dir))];
                // An open cell beside one that was reached was reached too.
                let is_open = |dir| towards(dir).wrapping_sub(1) <= nearer + 1;
                let is_clear =
                    |dir: Dir| is_open(dir.turn_eighths(1)) && is_open(dir.turn_eighths(7));
                let leads_back = |&dir: &Dir| {
                    towards(dir) == nearer
                        && !(dir.is_diagonal() && moves.forbids_corner_cutting() && !is_clear(dir))
                };
                // With four moves a straight step always leads back, so no diagonal is tried.
                Some(pos.moved(Dir::STRAIGHT_FIRST.into_iter().find(leads_back)?.offset()))
            }
        }
    }

    /// `pos` and each [`next_step`](Self::next_step) as far as a start, if `pos` was reached.
    pub fn path_from(&self, pos: impl Into<Pos>) -> Option<Route<C>> {
        let pos = pos.into();
        let cells = iter::successors(Some(pos), |&pos| self.next_step(pos));
        Some(Route { cost: self.get(pos)?, cells: cells.collect() })
    }

    /// The cells reached, with their costs, in raster order. If they are few, the rest are not visited.
    pub fn iter(&self) -> impl Iterator<Item = (Pos, C)> + Clone {
        let (traced, numbered) = match &self.0 {
            Costs::Traced(trail) => (Some(trail.iter()), None),
            Costs::Numbered { numbers, costs, .. } => (None, Some((numbers, costs))),
        };
        let numbered = numbered.into_iter().flat_map(|(numbers, costs)| {
            numbers.rows().enumerate().flat_map(move |(row, numbers)| {
                numbers.iter().enumerate().filter_map(move |(col, number)| {
                    Some((Pos::new(row, col), *costs.get(number.wrapping_sub(1) as usize)?))
                })
            })
        });
        traced.into_iter().flatten().chain(numbered)
    }

    /// The same costs as a grid.
    #[must_use]
    pub fn to_grid(&self) -> Grid<Option<C>> {
        Grid::from_fn(self.shape().rows(), self.shape().cols(), |pos| self.get(pos))
    }
}

/// Panics at a cell that was not reached, where [`get`](CostField::get) gives `None`.
impl<C: Copy, P: Into<Pos>> Index<P> for CostField<C> {
    type Output = C;

    #[inline]
    #[track_caller]
    fn index(&self, pos: P) -> &C {
        let pos = self.shape().checked(pos);
        let Some(cost) = self.cost(pos) else { panic!("the search did not reach {pos}") };
        cost
    }
}

impl<C: Copy + PartialEq> PartialEq for CostField<C> {
    fn eq(&self, other: &Self) -> bool {
        self.shape() == other.shape() && self.iter().eq(other.iter())
    }
}

impl<C: Copy + Eq> Eq for CostField<C> {}

/// Writes the costs as a [`Grid`] does, with `.` where there is none.
impl<C: Copy + fmt::Display> fmt::Display for CostField<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_cells(self.shape(), f, |pos| {
            fmt::from_fn(move |f| match self.get(pos) {
                Some(cost) => cost.fmt(f),
                None => write!(f, "{:>1$}", '.', f.width().unwrap_or(0)),
            })
        })
    }
}

impl<C: Copy> fmt::Debug for CostField<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CostField").field("shape", &self.shape()).finish_non_exhaustive()
    }
}
