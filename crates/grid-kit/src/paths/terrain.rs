//! One cheapest path over terrain, where each cell has a toll.

use super::a_star::a_star;
use super::octile::is_diagonal;
use crate::core::{BitGrid, Connectivity, Grid, Moves, Pos, Route, narrow};

/// # Terrain
impl BitGrid {
    /// The cheapest path through set cells, where a step costs the toll of the cell that it enters,
    /// times `diagonal` if it is diagonal. It is [`a_star`], estimating by the lowest toll of any set
    /// cell, and so reads them all once.
    ///
    /// ```
    /// use grid_kit::{Connectivity::Eight, Grid};
    ///
    /// let tolls = Grid::from([[1_u8, 9, 1], [0, 2, 0]]);
    /// let route = tolls.mask(|&toll| toll > 0).terrain_path(&tolls, (0, 0), (0, 2), Eight, 1.5);
    /// assert_eq!(route.unwrap().to_string(), "0,0 1,1 0,2 (cost 4.5)");
    /// ```
    ///
    /// # Panics
    /// As [`a_star`] does, if the shapes differ, or if `diagonal` is under 1.
    #[track_caller]
    pub fn terrain_path<T: Copy + Into<f64>>(
        &self,
        tolls: &Grid<T>,
        from: impl Into<Pos>,
        to: impl Into<Pos>,
        moves: impl Into<Moves>,
        diagonal: f64,
    ) -> Option<Route<f64>> {
        let (shape, to, moves) = (self.shape(), to.into(), moves.into());
        assert!(shape == tolls.shape(), "the mask is {shape}, the tolls {}", tolls.shape());
        assert!(diagonal >= 1.0, "a diagonal step of {diagonal} is shorter than a straight one");
        let lowest = self.ones().map(|pos| tolls[pos].into()).fold(f64::MAX, f64::min);
        // Two straight steps can stand in for a diagonal one.
        let across =
            if moves.connectivity() == Connectivity::Four { 2.0 } else { diagonal.min(2.0) };
        let price = |here, next| {
            let length = if is_diagonal(here, next) { diagonal } else { 1.0 };
            self[next].then(|| tolls[next].into() * length)
        };
        let estimate = |pos| {
            let (rows, cols) = moves.gaps(shape, pos, to);
            let [straights, diagonals] = [rows.abs_diff(cols), rows.min(cols)].map(narrow);
            lowest * (f64::from(straights) + f64::from(diagonals) * across)
        };
        a_star(shape, from, to, moves, price, estimate)
    }
}
