//! Distances and shortest paths on a mask, by the quickest search that the moves allow.

use alloc::vec::Vec;

use super::cell_map::sparse_limit;
use super::distances::WayBack;
use super::{Distances, bfs, frontier, row_runs};
use crate::{BitGrid, Connectivity, Edges, Grid, Neighbourhood, Pos};

/// # Shortest paths
impl BitGrid {
    /// The distance from the nearest of `starts` to each set cell, through set cells. A start that
    /// is not set reaches nothing. O(cells).
    ///
    /// For every cell's distance to the nearest set cell, see
    /// [`distance_transform`](Self::distance_transform).
    ///
    /// # Panics
    /// If a start is outside the grid.
    #[doc(alias = "distance field", alias = "multi-source BFS")]
    #[track_caller]
    pub fn distances(
        &self,
        starts: impl IntoIterator<Item = impl Into<Pos>>,
        around: impl Into<Neighbourhood>,
    ) -> Distances {
        let around = around.into();
        if !fits_frame(around) {
            return bfs(self.shape(), starts, around, |pos| self[pos]).into_distances();
        }
        let starts: Vec<Pos> = starts.into_iter().map(Into::into).collect();
        self.search(&starts, None, around.connectivity())
    }

    /// A shortest path through set cells, with both ends, if there is one. Time and memory are in
    /// proportion to the cells that the search reaches.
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
        let (shape, from, to, around) = (self.shape(), from.into(), to.into(), around.into());
        let mut search = bfs(shape, [from], around, |pos| self[pos]);
        if !fits_frame(around) || search.settles_within(to, sparse_limit(shape)) {
            return search.path_to(to);
        }
        self.long_path(from, to, around)
    }

    /// Searching from the far end lets the path be read off forwards.
    #[track_caller]
    fn long_path(&self, from: Pos, to: Pos, around: Neighbourhood) -> Option<Vec<Pos>> {
        self.search(&[to], Some(from), around.connectivity()).path_from(from)
    }

    #[track_caller]
    fn search(&self, starts: &[Pos], goal: Option<Pos>, connectivity: Connectivity) -> Distances {
        let table = if connectivity == Connectivity::Four && row_runs::suits(self) {
            row_runs::search(self, starts, goal)
        } else {
            frontier::search(self, starts, goal, connectivity)
        };
        Distances { table, way_back: WayBack::Downhill(connectivity) }
    }
}

/// # Shortest paths
impl<T> Grid<T> {
    /// A shortest path through the cells that are `open`, with both ends, if there is one. Time and
    /// memory are in proportion to the cells that the search reaches. `open` may be asked about a cell
    /// more than once, in any order.
    ///
    /// # Panics
    /// If either end is outside the grid.
    #[track_caller]
    pub fn shortest_path(
        &self,
        from: impl Into<Pos>,
        to: impl Into<Pos>,
        around: impl Into<Neighbourhood>,
        mut open: impl FnMut(&T) -> bool,
    ) -> Option<Vec<Pos>> {
        let (shape, from, to, around) = (self.shape(), from.into(), to.into(), around.into());
        let mut search = bfs(shape, [from], around, |pos| open(&self[pos]));
        if !fits_frame(around) || search.settles_within(to, sparse_limit(shape)) {
            return search.path_to(to);
        }
        drop(search);
        self.mask(open).long_path(from, to, around)
    }
}

/// Whether every open neighbour is a step, and a fixed distance away in a framed table.
fn fits_frame(around: Neighbourhood) -> bool {
    around.edges == Edges::Clipped && !around.forbids_corner_cutting()
}
