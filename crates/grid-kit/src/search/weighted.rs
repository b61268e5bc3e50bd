//! Cheapest paths: Dijkstra's search, and A* when there is an estimate of the cost to come.
//!
//! A heap gives the cell whose cost so far, plus estimate, is least. Since no step costs less than
//! nothing and no estimate is too high, no other way to the goal can be cheaper by the time the
//! goal comes out. A cell is pushed again when it gets cheaper, and its stale entries are skipped.

use alloc::collections::BinaryHeap;
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Ordering;

use super::Cost;
use super::trail::Trail;
use crate::shape::narrow;
use crate::{Connectivity, Dir, Pos, Shape};

/// The steps that a weighted path may take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Moves {
    /// Across sides only.
    #[default]
    Four,
    /// Diagonally too, even between two walls.
    Eight,
    /// Diagonally too, but only where both straight steps beside the diagonal are allowed.
    EightNoCornerCutting,
}

impl From<Connectivity> for Moves {
    fn from(connectivity: Connectivity) -> Self {
        match connectivity {
            Connectivity::Four => Self::Four,
            Connectivity::Eight => Self::Eight,
        }
    }
}

/// A cheapest path and its cost.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Route<C> {
    pub(super) cost: C,
    pub(super) cells: Vec<Pos>,
}

impl<C: Copy> Route<C> {
    /// The sum of the steps' costs.
    pub fn cost(&self) -> C {
        self.cost
    }

    /// The cells in order, with both ends.
    pub fn cells(&self) -> &[Pos] {
        &self.cells
    }

    /// The same cells, to keep.
    pub fn into_cells(self) -> Vec<Pos> {
        self.cells
    }
}

/// The cheapest path, if there is one. `cost(from, to)` prices a step, or forbids it with `None`.
/// Only steps are asked about, so the start may be any cell. O(n log n) in the cells visited.
///
/// ```
/// use grid_kit::{Connectivity::Four, Grid, cheapest_path};
///
/// let toll = Grid::from([[1, 9, 1], [1, 1, 1]]);
/// let route = cheapest_path(toll.shape(), (0, 0), (0, 2), Four, |_, to| Some(toll[to]));
/// assert_eq!(route.map(|route| route.cost()), Some(4));
/// ```
///
/// # Panics
/// If either end is outside the grid, or a cost is negative or NaN. Also if no path is found and some
/// total did not fit `C`, since a wider type might have found one.
#[track_caller]
pub fn cheapest_path<C: Cost>(
    shape: Shape,
    from: impl Into<Pos>,
    to: impl Into<Pos>,
    moves: impl Into<Moves>,
    cost: impl FnMut(Pos, Pos) -> Option<C>,
) -> Option<Route<C>> {
    a_star(shape, from, to, moves, cost, |_| C::ZERO)
}

/// [`cheapest_path`], sped up by an `estimate` of the cost from a cell to the goal. The path is a
/// cheapest one so long as no estimate is too high.
///
/// ```
/// use grid_kit::{Moves, Pos, Shape, a_star};
///
/// let (field, goal) = (Shape::new(1000, 1000)?, Pos::new(900, 40));
/// let route = a_star(field, (0, 0), goal, Moves::Four, |_, _| Some(1), |pos| pos.manhattan(goal));
/// assert_eq!(route.map(|route| route.cost()), Some(940));
/// # Ok::<(), grid_kit::Error>(())
/// ```
///
/// # Panics
/// As [`cheapest_path`] does.
#[track_caller]
pub fn a_star<C: Cost>(
    shape: Shape,
    from: impl Into<Pos>,
    to: impl Into<Pos>,
    moves: impl Into<Moves>,
    mut cost: impl FnMut(Pos, Pos) -> Option<C>,
    mut estimate: impl FnMut(Pos) -> C,
) -> Option<Route<C>> {
    let (start, goal, zero) = (shape.checked(from), shape.checked(to), C::ZERO);
    let (moves, mut overflowed) = (moves.into(), false);
    let (mut trail, mut best) = (Trail::new(shape), vec![zero; shape.area()]);
    trail.start_at(start);
    let mut heap = BinaryHeap::from([Candidate::new(start, zero, zero)]);
    while let Some(Candidate { so_far, row, col, .. }) = heap.pop() {
        let pos = Pos::new(row as usize, col as usize);
        if so_far > best[shape.index_of(pos)] {
            continue;
        }
        if pos == goal {
            return Some(Route { cost: so_far, cells: trail.path_to(goal) });
        }
        for (dir, next, price) in steps(shape, pos, moves, &mut cost).into_iter().flatten() {
            assert!(price >= zero, "the step from {pos} to {next} is negative or NaN");
            let (total, index) = (so_far.checked_add(price), shape.index_of(next));
            if trail.has(next) && total.is_none_or(|total| total >= best[index]) {
                continue;
            }
            let bound = total.and_then(|total| total.checked_add(estimate(next)));
            let Some((total, bound)) = total.zip(bound) else {
                overflowed = true;
                continue;
            };
            trail.arrive(next, dir);
            best[index] = total;
            heap.push(Candidate::new(next, total, bound));
        }
    }
    assert!(!overflowed, "no path from {start} to {goal} has a cost that fits its type");
    None
}

/// The steps allowed from `pos`, by the number of their direction.
#[inline]
fn steps<C: Copy>(
    shape: Shape,
    pos: Pos,
    moves: Moves,
    cost: &mut impl FnMut(Pos, Pos) -> Option<C>,
) -> [Option<(Dir, Pos, C)>; 8] {
    let mut price = |dir: Dir| shape.step(pos, dir).and_then(|to| Some((dir, to, cost(pos, to)?)));
    let mut steps = [None; 8];
    for &dir in Connectivity::Four.dirs() {
        steps[dir as usize] = price(dir);
    }
    for &before in Connectivity::Four.dirs() {
        let corner_is_clear =
            [before, before.turn_right()].iter().all(|&dir| steps[dir as usize].is_some());
        if moves == Moves::Eight || moves == Moves::EightNoCornerCutting && corner_is_clear {
            let diagonal = before.turn_eighths(1);
            steps[diagonal as usize] = price(diagonal);
        }
    }
    steps
}

/// A heap entry. The greatest has the least `bound`, and among those has come furthest.
struct Candidate<C> {
    bound: C,
    so_far: C,
    row: u32,
    col: u32,
}

impl<C> Candidate<C> {
    fn new(pos: Pos, so_far: C, bound: C) -> Self {
        Self { bound, so_far, row: narrow(pos.row), col: narrow(pos.col) }
    }
}

impl<C: PartialOrd> Ord for Candidate<C> {
    fn cmp(&self, other: &Self) -> Ordering {
        let order = (&other.bound, &self.so_far).partial_cmp(&(&self.bound, &other.so_far));
        order.unwrap_or(Ordering::Equal)
    }
}

impl<C: PartialOrd> PartialOrd for Candidate<C> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: PartialOrd> PartialEq for Candidate<C> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<C: PartialOrd> Eq for Candidate<C> {}
