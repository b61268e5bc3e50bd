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
    let mut queue = VecDeque::new();
    for start in starts.into_iter().map(Into::into) {
        if !trail.has(start) {
            trail.start_at(start);
            queue.push_back((start, 0));
        }
    }
    Bfs { trail, queue, around: around.into(), allowed }
}

/// A lazy breadth-first search, from [`bfs`] or [`bfs_by_step`]. It yields each cell that it
/// reaches once, with its distance in steps, nearest first. It takes one byte a cell.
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

    /// Runs the search to its end, and gives the distance of each cell, yielded or not. Where the
    /// rule is a mask, [`BitGrid::distances`](crate::BitGrid::distances) is several times faster.
    #[must_use]
    pub fn into_distances(mut self) -> Distances {
        self.by_ref().for_each(drop);
        self.trail.distances()
    }
}

impl<F: FnMut(Pos, Pos) -> bool> Iterator for Bfs<F> {
    type Item = (Pos, usize);

    fn next(&mut self) -> Option<(Pos, usize)> {
        let (from, distance) = self.queue.pop_front()?;
        for &dir in self.around.connectivity.dirs() {
            if let Some(to) = self.around.step(self.trail.shape, from, dir)
                && !self.trail.has(to)
                && (self.allowed)(from, to)
            {
                self.trail.arrive(to, dir);
                self.queue.push_back((to, distance + 1));
            }
        }
        Some((from, distance))
    }
}

impl<F: FnMut(Pos, Pos) -> bool> FusedIterator for Bfs<F> {}

impl<F> fmt::Debug for Bfs<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bfs").field("queue", &self.queue).finish_non_exhaustive()
    }
}
