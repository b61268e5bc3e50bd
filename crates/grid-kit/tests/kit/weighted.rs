use std::f64::consts::SQRT_2;
use std::time::Duration;

use grid_kit::Connectivity::{Eight, Four};
use grid_kit::{Grid, Moves, Pos, Route, Shape, a_star, cheapest_path};
use itertools::Itertools;
use proptest::prelude::*;
use rstest::rstest;

use crate::oracle::{self, mask};

/// The price of each step, where a cell's toll is paid on entering it and 0 is a wall.
fn price(tolls: &Grid<u8>, moves: Moves, from: Pos, to: Pos) -> Option<f64> {
    let diagonal = from.row != to.row && from.col != to.col;
    let clear = tolls[(from.row, to.col)] > 0 && tolls[(to.row, from.col)] > 0;
    let allowed =
        !diagonal || moves == Moves::Eight || moves == Moves::EightNoCornerCutting && clear;
    (tolls[to] > 0 && allowed).then(|| f64::from(tolls[to]) * if diagonal { SQRT_2 } else { 1.0 })
}

/// Compares `route` with relaxing every step until nothing gets cheaper.
fn check(route: Option<Route<f64>>, tolls: &Grid<u8>, moves: Moves, from: Pos, to: Pos) {
    let (mut best, mut before) = (tolls.map(|_| f64::INFINITY), Grid::default());
    best[from] = 0.0;
    while best != before {
        before = best.clone();
        for a in tolls.positions() {
            for b in oracle::near((tolls.rows(), tolls.cols()), a, Eight.into()) {
                best[b] = best[b].min(best[a] + price(tolls, moves, a, b).unwrap_or(f64::INFINITY));
            }
        }
    }
    assert_eq!(route.is_some(), best[to].is_finite());
    let Some(route) = route else { return };
    let (cost, cells) = (route.cost(), route.cells());
    assert_eq!(route.clone().into_cells(), cells);
    let steps = cells
        .iter()
        .copied()
        .tuple_windows()
        .inspect(|&(a, b): &(Pos, Pos)| assert_eq!(a.chebyshev(b), 1));
    let walked: f64 = steps.map(|(a, b)| price(tolls, moves, a, b).unwrap()).sum();
    assert!(
        (cost - best[to]).abs() < 1e-9 && (walked - cost).abs() < 1e-9,
        "{cost} for {}",
        best[to]
    );
    assert_eq!((cells[0], cells[cells.len() - 1]), (from, to));
}

#[rstest]
#[case("##/##", [Some(2), Some(1), Some(1)])]
#[case("#./##", [Some(2), Some(1), Some(2)])]
#[case("#./.#", [None, Some(1), None])]
fn corners(#[case] picture: &str, #[case] steps: [Option<u8>; 3]) {
    let floor = mask(picture);
    let route =
        |moves| cheapest_path(floor.shape(), (0, 0), (1, 1), moves, |_, to| floor[to].then_some(1));
    let moves = [Moves::Four, Moves::Eight, Moves::EightNoCornerCutting];
    assert_eq!(moves.map(|moves| route(moves).map(|route| route.cost())), steps);
}

#[test]
fn an_exact_estimate_visits_only_the_path() {
    let (goal, mut asked) = (Pos::new(40, 30), Vec::new());
    let cost = |from, _| {
        asked.push(from);
        Some(1)
    };
    let route = a_star(Shape::new(50, 50).unwrap(), (0, 0), goal, Moves::Four, cost, |pos| {
        pos.manhattan(goal)
    });
    assert_eq!((route.unwrap().cost(), asked.iter().dedup().count()), (70, 70));
}

#[test]
fn free_steps_end() {
    let route =
        cheapest_path(Shape::new(3, 3).unwrap(), (0, 0), (2, 2), Moves::Eight, |_, _| Some(0));
    assert_eq!(route.map(|route| route.cost()), Some(0));
}

#[test]
fn no_octile_path_starts_or_ends_in_a_wall() {
    assert_eq!(
        (mask(".#").octile_path((0, 0), (0, 1)), mask(".#").octile_path((0, 1), (0, 0))),
        (None, None)
    );
}

#[rstest]
#[should_panic(expected = "the step from 0,0 to 0,1 is negative or NaN")]
fn a_cost_below_zero_panics(#[values(-1.0, f64::NAN)] cost: f64) {
    cheapest_path(Shape::new(1, 2).unwrap(), (0, 0), (0, 1), Moves::Four, |_, _| Some(cost));
}

fn cheapest_along(tolls: [u8; 3]) -> Option<u8> {
    let tolls = Grid::from([tolls]);
    let cost = |_, to| Some(tolls[to]).filter(|&toll| toll > 0);
    cheapest_path(tolls.shape(), (0, 0), (0, 2), Four, cost).map(|route| route.cost())
}

#[rstest]
#[case([200, 100, 1], Some(101))]
#[case([200, 100, 155], Some(255))]
#[case([200, 100, 0], None)]
fn a_step_back_may_overflow(#[case] tolls: [u8; 3], #[case] cost: Option<u8>) {
    assert_eq!(cheapest_along(tolls), cost);
}

#[test]
#[should_panic(expected = "no path from 0,0 to 0,2 has a cost that fits its type")]
fn a_path_too_dear_for_its_type_is_not_called_missing() {
    cheapest_along([1, 100, 156]);
}

#[test]
fn costs_in_time_with_diagonals() {
    let second = |_, _| Some(Duration::from_secs(1));
    let route = cheapest_path(Shape::new(3, 3).unwrap(), (0, 0), (2, 2), Eight, second);
    assert_eq!(route.unwrap().cost(), Duration::from_secs(2));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    /// Long detours, which the small grids below have no room for.
    #[test]
    fn octile_paths_are_cheapest(walls in 0.1..0.4, seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let tolls = Grid::from_fn(60, 60, |_| u8::from(rng.f64() > walls));
        let floor = tolls.mask(|&toll| toll > 0);
        let (from, to) = (floor.ones().nth(300).unwrap(), floor.ones().last().unwrap());
        let moves = Moves::EightNoCornerCutting;
        let expected = cheapest_path(tolls.shape(), from, to, moves, |a, b| price(&tolls, moves, a, b));
        let rounded = |route: Route<f64>| format!("{:.6}", route.cost());
        prop_assert_eq!(floor.octile_path(from, to).map(rounded), expected.map(rounded));
    }
}

proptest! {
    #[test]
    fn random_tolls(rows in 1..14_usize, cols in 1..14_usize, walls in 0.0..0.4, seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut tolls = Grid::from_fn(rows, cols, |_| if rng.f64() < walls { 0 } else { rng.u8(1..10) });
        let [from, to] = [(); 2].map(|()| Pos::new(rng.usize(..rows), rng.usize(..cols)));
        tolls[from] = 1;
        let cost = |a, b| price(&tolls, Moves::Eight, a, b);
        for moves in [Moves::Four, Moves::Eight, Moves::EightNoCornerCutting] {
            check(cheapest_path(tolls.shape(), from, to, moves, cost), &tolls, moves, from, to);
            // Never too high, but not consistent, so cells must be opened again.
            let estimate = |pos: Pos| rng.f64() * f64::from(u8::try_from(pos.chebyshev(to)).unwrap());
            check(a_star(tolls.shape(), from, to, moves, cost, estimate), &tolls, moves, from, to);
        }
        let floor = tolls.mask(|&toll| toll > 0);
        check(floor.octile_path(from, to), &floor.to_grid(0, 1), Moves::EightNoCornerCutting, from, to);
    }
}
