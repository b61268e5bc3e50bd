//! One cheapest path between two cells: A*, which with no estimate is Dijkstra's search.

use super::cost::Cost;
use super::dijkstra::{self, Outcome};
use crate::core::{Moves, Pos, Route, Shape};

/// Dijkstra's search: the cheapest path, if there is one. `cost(from, to)` prices a step, and `None`
/// or an infinite price is a wall. Only steps are asked about, so the start may be any cell. Time and
/// memory are in proportion to the cells visited.
///
/// ```
/// use grid_kit::{Connectivity::Four, Grid, cheapest_path};
///
/// let toll = Grid::from([[1_u8, 255, 100], [50, 50, 100]]);
/// // Widened, since the total would not fit `u8`.
/// let route = cheapest_path(toll.shape(), (0, 0), (0, 2), Four, |_, to| Some(u32::from(toll[to])));
/// assert_eq!(route.map(|route| route.cost()), Some(300));
/// ```
///
/// # Panics
/// If either end is outside the grid, or a cost is negative or NaN. Also if no path is found and some
/// total did not fit `C`, since a wider type might have found one.
#[doc(alias = "dijkstra")]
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

/// A*: [`cheapest_path`], sped up by an `estimate` of the cost from a cell to the goal. The path is a
/// cheapest one so long as no estimate is too high. Widen `u8` terrain here too, with `u32::from`.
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
/// As [`cheapest_path`] does, and if an estimate is NaN.
#[doc(alias = "astar", alias = "A*")]
#[track_caller]
pub fn a_star<C: Cost>(
    shape: Shape,
    from: impl Into<Pos>,
    to: impl Into<Pos>,
    moves: impl Into<Moves>,
    cost: impl FnMut(Pos, Pos) -> Option<C>,
    estimate: impl FnMut(Pos) -> C,
) -> Option<Route<C>> {
    let (start, goal) = (shape.checked(from), shape.checked(to));
    let outcome = search(shape, start, |pos| pos == goal, None, moves.into(), cost, estimate);
    assert!(
        outcome.too_dear.is_none(),
        "no path from {start} to {goal} has a cost that fits its type"
    );
    route(&outcome)
}

/// [`a_star`] in full: the cheapest path to any cell that `is_goal`, if one costs no more than `budget`.
///
/// The estimate is of the cost to the nearest goal, and may be 0. A cell whose cost and estimate
/// together are over the budget is not visited, so a goal that cannot be reached is soon given up.
///
/// ```
/// use grid_kit::{Connectivity::Four, Grid, a_star_within};
///
/// let map: Grid<char> = "$.~@..$".parse()?;
/// let price = |_, to| Some(if map[to] == '~' { 5 } else { 1 });
/// let to_gold = |budget| a_star_within(map.shape(), (0, 3), |pos| map[pos] == '$', budget, Four, price, |_| 0);
/// assert_eq!(to_gold(None).unwrap().to_string(), "0,3 0,4 0,5 0,6 (cost 3)");
/// assert_eq!(to_gold(Some(2)), None);
/// # Ok::<(), grid_kit::Error>(())
/// ```
///
/// # Panics
/// As [`a_star`] does. With a budget, every cost fits `C`.
#[doc(alias = "astar", alias = "nearest")]
#[track_caller]
pub fn a_star_within<C: Cost>(
    shape: Shape,
    from: impl Into<Pos>,
    is_goal: impl FnMut(Pos) -> bool,
    budget: Option<C>,
    moves: impl Into<Moves>,
    cost: impl FnMut(Pos, Pos) -> Option<C>,
    estimate: impl FnMut(Pos) -> C,
) -> Option<Route<C>> {
    let start = shape.checked(from);
    let outcome = search(shape, start, is_goal, budget, moves.into(), cost, estimate);
    assert!(
        outcome.too_dear.is_none() || budget.is_some(),
        "no path from {start} to a goal has a cost that fits its type"
    );
    route(&outcome)
}

#[inline]
#[track_caller]
fn search<C: Cost>(
    shape: Shape,
    start: Pos,
    is_goal: impl FnMut(Pos) -> bool,
    budget: Option<C>,
    moves: Moves,
    cost: impl FnMut(Pos, Pos) -> Option<C>,
    mut estimate: impl FnMut(Pos) -> C,
) -> Outcome<C> {
    let from_zero_up = |pos| match estimate(pos) {
        rest if rest >= C::ZERO => rest,
        rest if rest < C::ZERO => C::ZERO,
        _ => panic!("the estimate at {pos} is NaN"),
    };
    dijkstra::search::<C, true>(
        shape,
        &[(start, C::ZERO)],
        is_goal,
        budget,
        moves,
        cost,
        from_zero_up,
    )
}

fn route<C: Cost>(Outcome { trail, goal, .. }: &Outcome<C>) -> Option<Route<C>> {
    Some(Route { cost: *trail.at((*goal)?)?.0, cells: trail.path_to((*goal)?) })
}
