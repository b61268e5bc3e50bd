//! The path to a goal, or as near to it as can be.

use alloc::vec::Vec;

use super::Pathfinder;
use crate::core::{Edges, Moves, Pos, Route, Shape};

impl Pathfinder {
    /// The path to `to` or, if there is none, to the reachable cell that is nearest to it in a straight
    /// line. Of cells that are equally near, it takes the one with the shortest path. That may be
    /// `from` itself, so the answer is never `None`.
    ///
    /// The first goal that cannot be reached after an edit costs one labelling of the map's regions.
    ///
    /// ```
    /// use grid_kit::{BitGrid, Moves, Pathfinder, Pos};
    ///
    /// let walls: BitGrid = "...#.\n...#.".parse()?;
    /// let route = Pathfinder::new(&!walls, Moves::Four).path_towards((0, 0), (1, 4)).unwrap();
    /// assert_eq!((route.last(), route.cost()), (Some(&Pos::new(1, 2)), 3.0));
    /// # Ok::<(), grid_kit::Error>(())
    /// ```
    ///
    /// # Panics
    /// If either end is outside the grid.
    #[doc(alias = "closest", alias = "partial path")]
    #[track_caller]
    pub fn path_towards(&mut self, from: impl Into<Pos>, to: impl Into<Pos>) -> Option<Route<f64>> {
        let (shape, moves) = (self.map.shape(), self.map.moves);
        let (from, to) = (shape.checked(from), shape.checked(to));
        if self.regions.is_none()
            && let Some(route) = self.path(from, to)
        {
            return Some(route);
        }
        let regions = self.regions.get_or_insert_with(|| self.map.open.regions(moves));
        // A closed start may lie between several regions.
        let mut beside: Vec<u32> =
            self.map.steps_from(from).map(|(_, to)| regions.label(to)).collect();
        beside.dedup();
        let goals =
            nearest(shape, moves, to, |pos| pos == from || beside.contains(&regions.label(pos)));
        let routes = goals.into_iter().filter_map(|goal| self.path(from, goal));
        routes.min_by(|a, b| a.cost().total_cmp(&b.cost()))
    }
}

/// The cells nearest to `centre` among those that pass `test`, as one must. It looks in a disk that
/// doubles until it holds some.
fn nearest(shape: Shape, moves: Moves, centre: Pos, test: impl Fn(Pos) -> bool) -> Vec<Pos> {
    let (mut radius, mut cells) = (0, Vec::new());
    while cells.is_empty() {
        let span = |at: usize, side: usize| {
            let (before, after) = match moves.edges() {
                Edges::Wrapped => (side / 2, (side - 1) / 2),
                Edges::Clipped => (at, side - 1 - at),
            };
            (side + at - before.min(radius)..=side + at + after.min(radius))
                .map(move |at| at % side)
        };
        let mut least = (radius as u64).pow(2);
        for row in span(centre.row, shape.rows()) {
            for pos in span(centre.col, shape.cols()).map(|col| Pos::new(row, col)) {
                let (rows, cols) = moves.gaps(shape, pos, centre);
                let squared = (rows as u64).pow(2) + (cols as u64).pow(2);
                if squared <= least && test(pos) {
                    cells.retain(|_| squared == least);
                    cells.push(pos);
                    least = squared;
                }
            }
        }
        radius = 2 * radius + 1;
    }
    cells
}
