//! Breadth-first search under any rule, a cell at a time.
//!
//! A queue holds the cells found but not yet visited. They leave it in order of distance, so the
//! first step onto a cell ends a shortest path to it. That step's direction is all that is kept.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::fmt;
use core::iter::FusedIterator;

use super::Distances;
use super::trail::Trail;
use crate::{Neighbourhood, Pos, Shape};

/// Searches outwards from `starts` through the cells that are `open`. A start is tested like any
/// other cell, so nothing is reached from a wall.
///
/// ```
/// use grid_kit::{Connectivity::Four, Grid, Pos, bfs};
///
/// let cave: Grid<char> = "..#$\n#...".parse()?;
/// let mut search = bfs(cave.shape(), [(0, 0)], Four, |pos| cave[pos] != '#');
/// assert_eq!(search.find(|&(pos, _)| cave[pos] == '$'), Some((Pos::new(0, 3), 5)));
/// # Ok::<(), grid_kit::Error>(())
/// ```
///
/// # Panics
/// If a start is outside the grid.
#[doc(alias = "breadth-first search")]
#[track_caller]
pub fn bfs(
    shape: Shape,
    starts: impl IntoIterator<Item = impl Into<Pos>>,
    around: impl Into<Neighbourhood>,
    mut open: impl FnMut(Pos) -> bool,
) -> Bfs<impl FnMut(Pos, Pos) -> bool> {
    let mut starts: Vec<Pos> = starts.into_iter().map(|start| shape.checked(start)).collect();
    starts.retain(|&start| open(start));
    bfs_by_step(shape, starts, around, move |_, to| open(to))
}

/// Searches outwards from `starts` by the steps for which `allowed(from, to)` holds.
///
/// ```
/// use grid_kit::{Connectivity::Four, Grid, bfs_by_step};
///
/// let height = Grid::from([[1, 2, 9], [5, 3, 4]]);
/// let mut climb = bfs_by_step(height.shape(), [(0, 0)], Four, |from, to| height[to] <= height[from] + 1);
/// assert_eq!(climb.path_to((1, 2)).map(|path| path.len()), Some(4));
/// assert_eq!(climb.path_to((0, 2)), None);
/// ```
///
/// # Panics
/// If a start is outside the grid.
#[track_caller]
pub fn bfs_by_step<F: FnMut(Pos, Pos) -> bool>(
    shape: Shape,
    starts: impl IntoIterator<Item = impl Into<Pos>>,
    around: impl Into<Neighbourhood>,
    allowed: F,
) -> Bfs<F> {
    let mut trail = Trail::new(shape);
    let mut queue = VecDeque::with_capacity(32);
    for start in starts.into_iter().map(Into::into) {
        if !trail.has(start) {
            trail.start_at(start);
            queue.push_back((start, 0));
        }
    }
    Bfs { trail, queue, around: around.into(), allowed }
}

/// A lazy breadth-first search, from [`bfs`] or [`bfs_by_step`]. It yields each cell that it
/// reaches once, with its distance in steps, nearest first. Time and memory are in proportion to
/// the cells reached, and come to one byte a cell for a whole grid.
#[derive(Clone)]
#[must_use = "iterators are lazy"]
pub struct Bfs<F> {
    trail: Trail,
    queue: VecDeque<(Pos, usize)>,
    around: Neighbourhood,
    allowed: F,
}

impl<F: FnMut(Pos, Pos) -> bool> Bfs<F> {
    /// A shortest path from a start to `goal`, with both ends. The search goes on only as far as it
    /// must, and a cell that it has already passed may be asked for.
    ///
    /// # Panics
    /// If `goal` is outside the grid.
    #[track_caller]
    pub fn path_to(&mut self, goal: impl Into<Pos>) -> Option<Vec<Pos>> {
        let goal = goal.into();
        while !self.trail.has(goal) {
            self.next()?;
        }
        Some(self.trail.path_to(goal))
    }

    /// Whether the search comes to `goal`, or to its end, within `limit` more cells.
    #[track_caller]
    pub(super) fn settles_within(&mut self, goal: Pos, limit: usize) -> bool {
        (0..limit).any(|_| self.trail.has(goal) || self.next().is_none())
    }

    /// Runs the search to its end, and gives the distance of each cell, yielded or not. Where the
    /// rule is a mask, [`BitGrid::distances`](crate::BitGrid::distances) is several times faster.
    #[must_use]
    pub fn into_distances(mut self) -> Distances {
        self.by_ref().for_each(drop);
        Distances::along(self.trail)
    }
}

impl<F: FnMut(Pos, Pos) -> bool> Iterator for Bfs<F> {
    type Item = (Pos, usize);

    fn next(&mut self) -> Option<(Pos, usize)> {
        let (from, distance) = self.queue.pop_front()?;
        let Self { trail, queue, around, allowed } = self;
        if !around.forbids_corner_cutting() {
            // Clockwise, and with no question about a cell that has been reached.
            for &dir in around.connectivity().dirs() {
                if let Some(to) = around.step(trail.shape, from, dir)
                    && !trail.has(to)
                    && allowed(from, to)
                {
                    trail.arrive(to, dir);
                    queue.push_back((to, distance + 1));
                }
            }
            return Some((from, distance));
        }
        around.offer_steps(trail.shape, from, |dir, to| {
            let is_allowed = allowed(from, to);
            if is_allowed && !trail.has(to) {
                trail.arrive(to, dir);
                queue.push_back((to, distance + 1));
            }
            is_allowed
        });
        Some((from, distance))
    }
}

impl<F: FnMut(Pos, Pos) -> bool> FusedIterator for Bfs<F> {}

impl<F> fmt::Debug for Bfs<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bfs").field("queue", &self.queue).finish_non_exhaustive()
    }
}
