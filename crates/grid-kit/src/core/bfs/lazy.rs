//! Breadth-first search under any rule, a cell at a time.
//!
//! A queue holds the cells found but not yet visited. They leave it in order of distance, so the
//! first step onto a cell ends a shortest path to it. That step's direction is all that is kept.

use alloc::vec::Vec;
use core::fmt;
use core::iter::FusedIterator;

use crate::core::cost_field::Costs;
use crate::core::fifo::Fifo;
use crate::core::trail::{Arrival, Trail};
use crate::core::{CostField, Moves, Pos, Route, Shape, narrow};

/// Searches outwards from `starts` through the cells that are `open`. A start need not be open.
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
    moves: impl Into<Moves>,
    mut open: impl FnMut(Pos) -> bool,
) -> Bfs<impl FnMut(Pos, Pos) -> bool> {
    bfs_by_step(shape, starts, moves, move |_, to| open(to))
}

/// Searches outwards from `starts` by the steps for which `allowed(from, to)` holds.
///
/// ```
/// use grid_kit::{Connectivity::Four, Grid, bfs_by_step};
///
/// let height = Grid::from([[1, 2, 9], [5, 3, 4]]);
/// let mut climb = bfs_by_step(height.shape(), [(0, 0)], Four, |from, to| height[to] <= height[from] + 1);
/// assert_eq!(climb.path_to((1, 2)).map(|route| route.cost()), Some(3));
/// assert_eq!(climb.path_to((0, 2)), None);
/// ```
///
/// # Panics
/// If a start is outside the grid.
#[track_caller]
pub fn bfs_by_step<F: FnMut(Pos, Pos) -> bool>(
    shape: Shape,
    starts: impl IntoIterator<Item = impl Into<Pos>>,
    moves: impl Into<Moves>,
    allowed: F,
) -> Bfs<F> {
    let (mut trail, mut queue) = (Trail::new(shape, ()), Fifo::new());
    for start in starts.into_iter().map(Into::into) {
        if trail.at(start).is_none() {
            trail.set(shape.index_of(start), (), Arrival::START);
            queue.push(|| Waiting::new(start, 0));
        }
    }
    Bfs { trail, queue, moves: moves.into(), allowed }
}

/// A lazy breadth-first search, from [`bfs`] or [`bfs_by_step`]. It yields each cell that it
/// reaches once, with its distance in steps, nearest first. Time and memory are in proportion to
/// the cells reached, and come to one byte a cell for a whole grid.
#[derive(Clone)]
#[must_use = "iterators are lazy"]
pub struct Bfs<F> {
    trail: Trail<()>,
    queue: Fifo<Waiting>,
    moves: Moves,
    allowed: F,
}

#[derive(Clone, Copy)]
struct Waiting {
    row: u32,
    col: u32,
    distance: u32,
}

impl Waiting {
    #[inline(always)]
    fn new(pos: Pos, distance: usize) -> Self {
        Self { row: narrow(pos.row), col: narrow(pos.col), distance: narrow(distance) }
    }

    #[inline(always)]
    fn unpack(self) -> (Pos, usize) {
        (Pos::new(self.row as usize, self.col as usize), self.distance as usize)
    }
}

impl<F: FnMut(Pos, Pos) -> bool> Bfs<F> {
    /// A shortest path from a start to `goal`, with both ends. The search goes on only as far as it
    /// must, and a cell that it has already passed may be asked for.
    ///
    /// # Panics
    /// If `goal` is outside the grid.
    #[track_caller]
    pub fn path_to(&mut self, goal: impl Into<Pos>) -> Option<Route<usize>> {
        let goal = goal.into();
        while self.trail.at(goal).is_none() {
            self.next()?;
        }
        let cells = self.trail.path_to(goal);
        Some(Route { cost: cells.len() - 1, cells })
    }

    /// Runs the search to its end, and gives the distance of each cell, yielded or not. Where the
    /// rule is a mask, [`BitGrid::distances`](crate::BitGrid::distances) is several times faster.
    #[must_use]
    pub fn into_distances(mut self) -> CostField<usize> {
        let shape = self.trail.shape;
        let (mut numbered, mut waiting) = (Trail::new(shape, 0), Vec::new());
        // Each cell found so far walks back only as far as one that has its distance.
        for (pos, ()) in self.trail.iter() {
            let unnumbered = self.trail.way_back(pos).take_while(|&pos| numbered.at(pos).is_none());
            waiting.extend(unnumbered.filter_map(|pos| Some((pos, self.trail.at(pos)?.1))));
            for (pos, arrival) in waiting.drain(..).rev() {
                let before = self.trail.previous(pos).and_then(|before| numbered.at(before));
                numbered.set(
                    shape.index_of(pos),
                    before.map_or(0, |(steps, _)| steps + 1),
                    arrival,
                );
            }
        }
        let Self { queue, moves, allowed, .. } = &mut self;
        while visit_next(&mut numbered, shape, queue, *moves, allowed).is_some() {}
        CostField(Costs::Traced(numbered))
    }

    /// For a table that is still hashed, or rarer moves. Out of line, so that the usual loop is small.
    #[inline(never)]
    fn next_in_general(&mut self) -> Option<(Pos, usize)> {
        let shape = self.trail.shape;
        visit_next(&mut self.trail, shape, &mut self.queue, self.moves, &mut self.allowed)
    }
}

impl<F: FnMut(Pos, Pos) -> bool> Iterator for Bfs<F> {
    type Item = (Pos, usize);

    #[inline(always)]
    fn next(&mut self) -> Option<(Pos, usize)> {
        let Self { trail, queue, moves, allowed } = self;
        match (trail.arrivals.as_mut_slice(), *moves) {
            ([_, ..], Moves::Four) => {
                visit_next(&mut trail.arrivals[..], trail.shape, queue, Moves::Four, allowed)
            }
            ([_, ..], Moves::Eight) => {
                visit_next(&mut trail.arrivals[..], trail.shape, queue, Moves::Eight, allowed)
            }
            _ => self.next_in_general(),
        }
    }
}

/// Takes the first cell from the queue, and adds its new neighbours.
#[inline(always)]
fn visit_next(
    seen: &mut (impl Seen + ?Sized),
    shape: Shape,
    queue: &mut Fifo<Waiting>,
    moves: Moves,
    allowed: &mut impl FnMut(Pos, Pos) -> bool,
) -> Option<(Pos, usize)> {
    let (from, distance) = queue.pop()?.unpack();
    // With the straight steps first, a path across open ground does not swerve.
    moves.for_each_step::<true>(
        shape,
        from,
        #[inline(always)]
        |dir, to, index| {
            if !seen.has(index)
                && allowed(from, to)
                && !moves.bars_corner((from, dir, to), &mut *allowed)
            {
                seen.add(index, distance + 1, Arrival::by(dir));
                queue.push(|| Waiting::new(to, distance + 1));
            }
        },
    );
    Some((from, distance))
}

/// The cells that have been found, by index in raster order.
trait Seen {
    fn has(&self, index: usize) -> bool;
    fn add(&mut self, index: usize, distance: usize, arrival: Arrival);
}

impl Seen for [u8] {
    #[inline(always)]
    fn has(&self, index: usize) -> bool {
        self[index] != 0
    }

    #[inline(always)]
    fn add(&mut self, index: usize, _: usize, arrival: Arrival) {
        self[index] = arrival.0;
    }
}

impl Seen for Trail<()> {
    #[inline(always)]
    fn has(&self, index: usize) -> bool {
        self.get(index).is_some()
    }

    #[inline(always)]
    fn add(&mut self, index: usize, _: usize, arrival: Arrival) {
        self.set(index, (), arrival);
    }
}

impl Seen for Trail<usize> {
    #[inline(always)]
    fn has(&self, index: usize) -> bool {
        self.get(index).is_some()
    }

    #[inline(always)]
    fn add(&mut self, index: usize, distance: usize, arrival: Arrival) {
        self.set(index, distance, arrival);
    }
}

impl<F: FnMut(Pos, Pos) -> bool> FusedIterator for Bfs<F> {}

impl<F> fmt::Debug for Bfs<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let queue: Vec<_> = self.queue.waiting().iter().map(|cell| cell.unpack()).collect();
        f.debug_struct("Bfs").field("queue", &queue).finish_non_exhaustive()
    }
}
