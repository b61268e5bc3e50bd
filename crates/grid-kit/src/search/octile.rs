//! A* for straight steps of 1 and diagonal ones of √2, with no heap and no table of costs.
//!
//! A cell's *bound* is the cost of reaching it plus the cost of the rest if there were no walls. A* takes cells
//! in order of bound, and the first time that it takes one is by a shortest path.
//!
//! 1. A step raises the bound by one of six amounts. Bounds are taken in order, so a plain queue for
//!    each amount is in order too, and the least bound is at one of their fronts.
//! 2. Steps that keep the bound go on a stack, so that one of many equal paths is followed to its end.
//! 3. A cell may be queued from each side. One byte says by which step it was taken, if it has
//!    been. No cost is kept.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::f64::consts::SQRT_2;

use super::Route;
use super::trail::Trail;
use crate::shape::narrow;
use crate::{BitGrid, Dir, Moves, Neighbourhood, Pos};

// Whole costs make equal paths tie exactly. Their ratio is a convergent of √2, close enough to order
// any two paths on any grid.
pub(crate) const STRAIGHT: u64 = 1_311_738_121;
pub(crate) const DIAGONAL: u64 = 1_855_077_841;

/// All that a step can add to the bound besides 0, least first.
const RISES: [u64; 5] =
    [2 * STRAIGHT - DIAGONAL, 2 * (DIAGONAL - STRAIGHT), DIAGONAL, 2 * STRAIGHT, 2 * DIAGONAL];

/// # Octile paths
impl BitGrid {
    /// The shortest path through set cells when a diagonal step costs √2 and cuts no corner, as in
    /// the Moving AI benchmarks. Time and memory are in proportion to the cells that the search
    /// reaches. For many queries, or for other moves, use a [`Pathfinder`](crate::Pathfinder).
    ///
    /// ```
    /// use grid_kit::BitGrid;
    ///
    /// let floor: BitGrid = "###\n##.".parse()?;
    /// let route = floor.octile_path((1, 0), (0, 2)).unwrap();
    /// assert_eq!(route.cost(), 1.0 + 2_f64.sqrt());
    /// # Ok::<(), grid_kit::Error>(())
    /// ```
    ///
    /// # Panics
    /// If either end is outside the grid.
    #[doc(alias = "astar", alias = "A*")]
    #[track_caller]
    pub fn octile_path(&self, from: impl Into<Pos>, to: impl Into<Pos>) -> Option<Route<f64>> {
        let (from, to) = (from.into(), to.into());
        if [self[from], self[to]].contains(&false) {
            return None;
        }
        let (mut trail, mut waiting) = (Trail::new(self.shape()), Waiting::default());
        let around = Neighbourhood::from(Moves::EightNoCornerCutting);
        let rest_from = |pos: Pos| distance(pos.row.abs_diff(to.row), pos.col.abs_diff(to.col));
        let mut pos = from;
        trail.start_at(from);
        while pos != to {
            let rest = rest_from(pos);
            around.offer_steps(
                self.shape(),
                pos,
                #[inline(always)]
                |dir, next| {
                    if self[next] && !trail.has(next) {
                        waiting.push(step_cost(dir) + rest_from(next) - rest, next, dir);
                    }
                    self[next]
                },
            );
            let (next, dir) = waiting.find(|&(next, _)| !trail.has(next))?;
            trail.arrive(next, dir);
            pos = next;
        }
        let cells = trail.path_to(to);
        let diagonals = cells.array_windows().filter(|[a, b]| a.manhattan(*b) == 2).count();
        Some(route(cells, diagonals))
    }
}

#[inline]
pub(crate) fn step_cost(dir: Dir) -> u64 {
    if dir.is_diagonal() { DIAGONAL } else { STRAIGHT }
}

/// The octile distance: the cost of crossing that many rows and columns where there are no walls.
#[inline]
pub(crate) fn distance(rows: usize, cols: usize) -> u64 {
    rows.max(cols) as u64 * STRAIGHT + rows.min(cols) as u64 * (DIAGONAL - STRAIGHT)
}

/// The route through `cells`, of whose steps that many are diagonal.
pub(crate) fn route(cells: Vec<Pos>, diagonals: usize) -> Route<f64> {
    let straights = cells.len() - 1 - diagonals;
    Route { cost: f64::from(narrow(straights)) + f64::from(narrow(diagonals)) * SQRT_2, cells }
}

/// A row, a column, and the step onto that cell.
type Arrival = (u32, u32, Dir);

/// The cells found but not yet taken. It yields them in order of bound.
#[derive(Default)]
struct Waiting {
    /// That of the last cell taken, less that of the start.
    bound: u64,
    level: Vec<Arrival>,
    /// A queue for each of the [`RISES`], with each cell's bound.
    raised: [VecDeque<(u64, Arrival)>; RISES.len()],
}

impl Waiting {
    #[inline]
    fn push(&mut self, rise: u64, pos: Pos, dir: Dir) {
        let arrival = (narrow(pos.row), narrow(pos.col), dir);
        debug_assert!(rise == 0 || RISES.contains(&rise));
        match RISES.iter().filter(|&&known| known <= rise).count().checked_sub(1) {
            None => self.level.push(arrival),
            Some(queue) => self.raised[queue].push_back((self.bound + rise, arrival)),
        }
    }
}

impl Iterator for Waiting {
    type Item = (Pos, Dir);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let (row, col, dir) = self.level.pop().or_else(|| {
            let front =
                |queue: &&mut VecDeque<(u64, _)>| queue.front().map_or(u64::MAX, |cell| cell.0);
            let (bound, arrival) = self.raised.iter_mut().min_by_key(front)?.pop_front()?;
            self.bound = bound;
            Some(arrival)
        })?;
        Some((Pos::new(row as usize, col as usize), dir))
    }
}
