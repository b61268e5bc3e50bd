//! Breadth-first search on a mask, a whole distance at a time.
//!
//! The plain algorithm: for each cell at distance d, give each open, unseen neighbour d + 1 and put
//! it in the next frontier. Two things make it fast:
//!
//! 1. One framed table says wall, unseen or distance, so a neighbour costs one load and no edge test.
//! 2. Whether a neighbour is new is a coin toss to the branch predictor, so nothing branches on it.
//!    Every neighbour is written to the next frontier, whose length grows only for a new one.

use alloc::vec::Vec;
use core::mem;

use super::bfs;
use super::framed::{Framed, UNSEEN, WALL};
use crate::shape::narrow;
use crate::{BitGrid, Connectivity, Edges, Grid, Neighbourhood, Pos, Shape};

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
#[derive(Clone, Debug)]
pub struct Distances {
    /// One more than the distance, where there is one.
    table: Framed,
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
        match self.table.cells[self.table.index_of(pos)] {
            WALL | UNSEEN => None,
            number => Some(number as usize - 1),
        }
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

    pub(super) fn collect(shape: Shape, reached: impl Iterator<Item = (Pos, usize)>) -> Self {
        let mut table = Framed::of_walls(shape);
        for (pos, distance) in reached {
            let index = table.index_of(pos);
            table.cells[index] = narrow(distance + 1);
        }
        Self { table }
    }
}

/// # Shortest paths
impl BitGrid {
    /// The distance from the nearest of `starts` to each set cell, through set cells. A start that
    /// is not set reaches nothing. O(cells).
    ///
    /// # Panics
    /// If a start is outside the grid.
    #[track_caller]
    pub fn distances(
        &self,
        starts: impl IntoIterator<Item = impl Into<Pos>>,
        around: impl Into<Neighbourhood>,
    ) -> Distances {
        let around = around.into();
        if around.edges == Edges::Wrapped {
            return bfs(self.shape(), starts, around, |pos| self[pos]).into_distances();
        }
        let starts: Vec<Pos> = starts.into_iter().map(Into::into).collect();
        self.search(&starts, None, around.connectivity)
    }

    /// A shortest path through set cells, with both ends, if there is one. O(cells).
    ///
    /// # Panics
    /// If either end is outside the grid.
    #[track_caller]
    pub fn shortest_path(
        &self,
        from: impl Into<Pos>,
        to: impl Into<Pos>,
        around: impl Into<Neighbourhood>,
    ) -> Option<Vec<Pos>> {
        let (from, to, around) = (from.into(), to.into(), around.into());
        if around.edges == Edges::Wrapped {
            return bfs(self.shape(), [from], around, |pos| self[pos]).path_to(to);
        }
        // Searching from the far end lets the path be read off forwards, always downhill.
        let distances = self.search(&[to], Some(from), around.connectivity);
        let steps = distances.get(from)?;
        let mut path = Vec::with_capacity(steps + 1);
        path.push(from);
        for left in (0..steps).rev() {
            let mut neighbours = self.neighbours(*path.last()?, around);
            path.push(neighbours.find(|&pos| distances.get(pos) == Some(left))?);
        }
        Some(path)
    }

    #[track_caller]
    fn search(&self, starts: &[Pos], goal: Option<Pos>, connectivity: Connectivity) -> Distances {
        let mut table = Framed::new(self);
        let starts: Vec<u32> = starts.iter().map(|&pos| narrow(table.index_of(pos))).collect();
        let goal = goal.map(|pos| table.index_of(pos));
        let (down, cells) = (table.stride(), &mut table.cells);
        match connectivity {
            Connectivity::Four => {
                number(cells, starts, goal, |at| [at - down, at - 1, at + 1, at + down]);
            }
            Connectivity::Eight => number(cells, starts, goal, |at| {
                let (above, below) = (at - down, at + down);
                [above - 1, above, above + 1, at - 1, at + 1, below - 1, below, below + 1]
            }),
        }
        Distances { table }
    }
}

/// # Shortest paths
impl<T> Grid<T> {
    /// A shortest path through the cells that are `open`, with both ends, if there is one. O(cells).
    ///
    /// # Panics
    /// If either end is outside the grid.
    #[track_caller]
    pub fn shortest_path(
        &self,
        from: impl Into<Pos>,
        to: impl Into<Pos>,
        around: impl Into<Neighbourhood>,
        open: impl FnMut(&T) -> bool,
    ) -> Option<Vec<Pos>> {
        self.mask(open).shortest_path(from, to, around)
    }
}

/// Numbers the cells from 1 by distance, until there are no more or `goal` has its number.
fn number<const N: usize>(
    cells: &mut [u32],
    mut frontier: Vec<u32>,
    goal: Option<usize>,
    neighbours: impl Fn(usize) -> [usize; N],
) {
    let mut number = 1;
    frontier.retain(|&start| claim(&mut cells[start as usize], number));
    let (mut next, mut len) = (Vec::new(), frontier.len());
    while len > 0 && goal.is_none_or(|goal| cells[goal] == UNSEEN) {
        number += 1;
        if next.len() < len * N {
            next.resize(len * N, 0);
        }
        let mut found = 0;
        for &from in &frontier[..len] {
            for to in neighbours(from as usize) {
                next[found] = narrow(to);
                found += usize::from(claim(&mut cells[to], number));
            }
        }
        mem::swap(&mut frontier, &mut next);
        len = found;
    }
}

/// Gives an unseen cell its number. Walls and earlier numbers are lower, so they stay.
#[inline]
fn claim(cell: &mut u32, number: u32) -> bool {
    mem::replace(cell, number.min(*cell)) == UNSEEN
}
