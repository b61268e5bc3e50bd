//! Dijkstra's search over cells, which is A* when there is an estimate of the cost to come.
//!
//! A queue gives the cell whose cost so far, plus estimate, is least. Since no step costs less than
//! nothing and no estimate is too high, no other way to the goal can be cheaper by the time the
//! goal comes out. A cell is pushed again when it gets cheaper, and its stale entries are skipped.

use alloc::vec::Vec;
use core::fmt;

use super::Cost;
use super::cell_map::CellMap;
use super::cost::{finite_sum, is_passable};
use super::queue::Queue;
use super::trail::Trail;
use crate::shape::narrow;
use crate::{Grid, Moves, Neighbourhood, Pos, Shape};

/// Dijkstra's search from many starts: the least cost from any of them to each cell.
///
/// `cost(from, to)` prices a step away from the starts. `None` or an infinite price is a wall. Only
/// steps are asked about, so a start may be any cell. For agents who walk towards the starts and pay
/// more one way than the other, price the opposite step.
///
/// ```
/// use grid_kit::{Connectivity::Four, Grid, Pos, cost_field};
///
/// let terrain = Grid::from([[1_u8, 200, 1], [1, 90, 200]]);
/// // Widened, since totals would not fit `u8`.
/// let field = cost_field(terrain.shape(), [(0, 0)], Four, |_, to| Some(u32::from(terrain[to])));
/// assert_eq!(field.get((1, 2)), Some(291));
/// assert_eq!(field.next_step((1, 2)), Some(Pos::new(1, 1)));
/// ```
///
/// # Panics
/// If a start is outside the grid, a price is negative or NaN, or a cell's cost does not fit `C`.
#[doc(alias = "dijkstra", alias = "dijkstra_all", alias = "flow_field")]
#[track_caller]
pub fn cost_field<C: Cost>(
    shape: Shape,
    starts: impl IntoIterator<Item = impl Into<Pos>>,
    moves: impl Into<Moves>,
    cost: impl FnMut(Pos, Pos) -> Option<C>,
) -> CostField<C> {
    let starts = starts.into_iter().map(Into::into);
    let (field, too_dear) = search(shape, starts, None, moves.into(), cost, |_| C::ZERO);
    if let Some(pos) = too_dear {
        panic!("no path to {pos} has a cost that fits its type");
    }
    field
}

/// A flow field, or Dijkstra map, from [`cost_field`]: each cell's cost and its way to the nearest
/// start. It takes one byte and one cost a cell.
#[derive(Clone)]
pub struct CostField<C> {
    pub(super) trail: Trail,
    costs: CellMap<C>,
}

impl<C: Cost> CostField<C> {
    /// The size of the grid.
    #[must_use]
    pub fn shape(&self) -> Shape {
        self.trail.shape
    }

    /// The cost of `pos`, if it is on the grid and was reached.
    #[inline]
    pub fn get(&self, pos: impl Into<Pos>) -> Option<C> {
        let (shape, pos) = (self.shape(), pos.into());
        (shape.contains(pos) && self.trail.has(pos)).then(|| *self.costs.get(shape.index_of(pos)))
    }

    /// The neighbour of `pos` on a cheapest way to the nearest start. `None` at a start, off the
    /// grid, or at a cell that was not reached. O(1).
    #[inline]
    pub fn next_step(&self, pos: impl Into<Pos>) -> Option<Pos> {
        self.trail.previous(Some(pos.into()).filter(|&pos| self.shape().contains(pos))?)
    }

    /// `pos` and each [`next_step`](Self::next_step) as far as a start, if `pos` was reached.
    pub fn path_from(&self, pos: impl Into<Pos>) -> Option<Vec<Pos>> {
        let pos = pos.into();
        self.get(pos).map(|_| self.trail.way_back(pos).collect())
    }

    /// The cells reached, with their costs, in raster order.
    pub fn iter(&self) -> impl Iterator<Item = (Pos, C)> + Clone {
        self.shape().positions().filter_map(|pos| Some((pos, self.get(pos)?)))
    }

    /// The same costs as a grid.
    #[must_use]
    pub fn to_grid(&self) -> Grid<Option<C>> {
        Grid::from_fn(self.shape().rows(), self.shape().cols(), |pos| self.get(pos))
    }
}

impl<C> fmt::Debug for CostField<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CostField").field("shape", &self.trail.shape).finish_non_exhaustive()
    }
}

/// Searches until the cost of `goal` is known, or every cost. Also returns a cell, if there is one,
/// that was left out only because its total does not fit `C`.
#[track_caller]
pub(super) fn search<C: Cost>(
    shape: Shape,
    starts: impl IntoIterator<Item = Pos>,
    goal: Option<Pos>,
    moves: Moves,
    mut cost: impl FnMut(Pos, Pos) -> Option<C>,
    mut estimate: impl FnMut(Pos) -> C,
) -> (CostField<C>, Option<Pos>) {
    let (mut trail, mut costs) = (Trail::new(shape), CellMap::new(shape, C::ZERO));
    let (around, mut queue, mut too_dear) = (Neighbourhood::from(moves), Queue::new(), Vec::new());
    for start in starts {
        if !trail.has(start) {
            trail.start_at(start);
            queue.push(C::ZERO, (C::ZERO, narrow(start.row), narrow(start.col)));
        }
    }
    while let Some((_, (so_far, row, col))) = queue.pop() {
        let from = Pos::new(row as usize, col as usize);
        if so_far > *costs.get(shape.index_of(from)) {
            continue;
        }
        if goal == Some(from) {
            break;
        }
        around.offer_steps(
            shape,
            from,
            #[inline(always)]
            |dir, to| {
                let Some(price) = cost(from, to).filter(|&price| is_passable(price, from, to))
                else {
                    return false;
                };
                let (total, index) = (finite_sum(so_far, price), shape.index_of(to));
                if trail.has(to) && total.is_none_or(|total| total >= *costs.get(index)) {
                    return true;
                }
                let Some(rest) = usable_estimate(estimate(to), to) else { return true };
                if let Some(total) = total
                    && let Some(bound) = finite_sum(total, rest)
                {
                    trail.arrive(to, dir);
                    *costs.get_mut(index) = total;
                    queue.push(bound, (total, narrow(to.row), narrow(to.col)));
                } else {
                    too_dear.push(to);
                }
                true
            },
        );
    }
    let left_out = too_dear.into_iter().find(|&pos| !trail.has(pos));
    (CostField { trail, costs }, left_out)
}

/// The estimate, raised to zero. `None` if it is infinite: no path to the goal leads through `pos`.
#[inline]
fn usable_estimate<C: Cost>(estimate: C, pos: Pos) -> Option<C> {
    let Some(order) = estimate.partial_cmp(&C::ZERO) else {
        panic!("the estimate at {pos} is NaN")
    };
    Some(if order.is_lt() { C::ZERO } else { estimate }).filter(|&rest| !C::is_impassable(rest))
}
