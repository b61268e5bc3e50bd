//! Cheapest paths over terrain, where each cell has a toll.

use super::a_star::a_star;
use super::dijkstra::cost_field_within;
use super::octile::is_diagonal;
use crate::core::{Connectivity, CostField, Grid, Moves, Pos, Route, narrow};

/// # Terrain
impl<T: Copy + Default + PartialOrd + Into<f64>> Grid<T> {
    /// The cheapest path, where a step costs the number in the cell that it enters, times `diagonal` if it
    /// is diagonal. A cell is a wall unless its number is above 0 and finite. It is [`a_star`], estimating by
    /// the lowest number, and so reads them all once.
    ///
    /// ```
    /// use grid_kit::{Connectivity::Eight, Grid};
    ///
    /// let tolls = Grid::from([[1_u8, 9, 1], [0, 2, 0]]);
    /// let route = tolls.terrain_path((0, 0), (0, 2), Eight, 1.5);
    /// assert_eq!(route.unwrap().to_string(), "0,0 1,1 0,2 (cost 4.5)");
    /// ```
    ///
    /// # Panics
    /// As [`a_star`] does, or if `diagonal` is under 1.
    #[track_caller]
    pub fn terrain_path(
        &self,
        from: impl Into<Pos>,
        to: impl Into<Pos>,
        moves: impl Into<Moves>,
        diagonal: f64,
    ) -> Option<Route<f64>> {
        let (shape, to, moves) = (self.shape(), to.into(), moves.into());
        let price = self.prices(diagonal);
        let lowest = lowest_above_zero(self.as_slice()).map_or(0.0, Into::into).min(f64::MAX);
        // Two straight steps can stand in for a diagonal one.
        let across =
            if moves.connectivity() == Connectivity::Four { 2.0 } else { diagonal.min(2.0) };
        let estimate = |pos| {
            let (rows, cols) = moves.gaps(shape, pos, to);
            let [straights, diagonals] = [rows.abs_diff(cols), rows.min(cols)].map(narrow);
            lowest * (f64::from(straights) + f64::from(diagonals) * across)
        };
        a_star(shape, from, to, moves, price, estimate)
    }

    /// The cost to every cell from the nearest of `starts`, with steps priced as by
    /// [`terrain_path`](Self::terrain_path). It is [`cost_field`](crate::cost_field).
    ///
    /// ```
    /// use grid_kit::{Connectivity::Eight, Grid};
    ///
    /// let field = Grid::from([[1_u8, 9, 1], [0, 2, 0]]).terrain_field([(0, 0)], Eight, 1.5);
    /// assert_eq!((field.get((0, 2)), field.get((1, 0))), (Some(4.5), None));
    /// ```
    ///
    /// # Panics
    /// If a start is outside the grid, or `diagonal` is under 1.
    #[track_caller]
    pub fn terrain_field(
        &self,
        starts: impl IntoIterator<Item = impl Into<Pos>>,
        moves: impl Into<Moves>,
        diagonal: f64,
    ) -> CostField<f64> {
        // With this budget, a total that is too large for a float is out of reach.
        let (starts, budget) = (starts.into_iter().map(|pos| (pos, 0.0)), Some(f64::MAX));
        cost_field_within(self.shape(), starts, budget, moves, self.prices(diagonal))
    }

    #[inline]
    #[track_caller]
    fn prices(&self, diagonal: f64) -> impl Fn(Pos, Pos) -> Option<f64> {
        assert!(diagonal >= 1.0, "a diagonal step of {diagonal} is shorter than a straight one");
        move |here, next| {
            let length = if is_diagonal(here, next) { diagonal } else { 1.0 };
            (self[next] > T::default()).then(|| self[next].into() * length)
        }
    }
}

#[expect(clippy::needless_bitwise_bool, reason = "a branch would keep it from being vector code")]
fn lowest_above_zero<T: Copy + Default + PartialOrd>(tolls: &[T]) -> Option<T> {
    let mut lowest = *tolls.iter().find(|&&toll| toll > T::default())?;
    for tolls in tolls.chunks(256) {
        // Few stretches hold a new lowest, and to ask whether one does is vector code.
        let is_lower = |toll: T, lowest| (toll > T::default()) & (toll < lowest);
        if tolls.iter().fold(false, |any, &toll| any | is_lower(toll, lowest)) {
            lowest = tolls
                .iter()
                .fold(lowest, |low, &toll| if is_lower(toll, low) { toll } else { low });
        }
    }
    Some(lowest)
}
