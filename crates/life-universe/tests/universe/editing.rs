//! Edits, steps and views in any order, against a set of cells.

use std::ops::{Bound, RangeBounds};

use game_of_life::step_live_set;
use life_universe::{BitGrid, Cell, Engine, Error, Options, Rule, Ruleset, Shape};
use proptest::prelude::*;

use crate::{Cells, GLIDER, GOSPER_GUN, cells, from_cells, read, soup};

fn ranges() -> impl Strategy<Value = (Bound<i64>, Bound<i64>)> {
    let at = || prop_oneof![8 => -100..100_i64, 1 => any::<i64>()];
    let end = || {
        prop_oneof![
            Just(Bound::Unbounded),
            at().prop_map(Bound::Included),
            at().prop_map(Bound::Excluded)
        ]
    };
    (end(), end())
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(200))]

    #[test]
    fn a_copy_and_a_clearing_split_the_cells(
        corners in prop::collection::vec((-130..100_i64, -130..100_i64), 1..4),
        is_solid: bool,
        (rule, generations) in (prop::sample::select(["B/S012345678", "B/S012345678:P500,500"].as_slice()), 0..2),
        xs in ranges(),
        ys in ranges(),
    ) {
        // A solid square is made of equal leaves, which the rectangle cuts in different ways.
        let square = |(x, y): (i64, i64)| {
            if is_solid { itertools::iproduct!(x..x + 100, y..y + 100).collect() } else { soup((x, y), 70, 1) }
        };
        let live: Cells = corners.into_iter().flat_map(square).collect();
        let (inside, outside): (Cells, Cells) = live.iter().partition(|(x, y)| xs.contains(x) && ys.contains(y));
        // Nothing changes under this rule, but a step turns the tree into tiles or a board.
        let mut universe = from_cells(&live, &Options::default().with_ruleset(rule.parse().unwrap()));
        universe.advance(generations).unwrap();
        prop_assert!(cells(&universe.copy(xs, ys).unwrap()) == inside);
        universe.clear(xs, ys).unwrap();
        prop_assert!(cells(&universe) == outside);
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(100))]

    #[test]
    fn any_sequence_of_edits(
        engine in prop_oneof![Just(Engine::Tiles), Just(Engine::HashLife), Just(Engine::Auto)],
        is_bounded: bool,
        actions in prop::collection::vec((0..9, -70..70_i64, -70..70_i64), 1..25),
    ) {
        // The grid is too large for any cell to reach its edge.
        let ruleset: Ruleset = if is_bounded { "Life:T600,600" } else { "Life" }.parse().unwrap();
        let options = Options::default().with_engine(engine).with_ruleset(ruleset);
        let (mut live, mut generation) = (soup((-8, -8), 16, 1), 0_u64);
        let mut universe = from_cells(&live, &options);
        let mut rule = Rule::LIFE;
        for (action, x, y) in actions {
            match action {
                0 => {
                    live.insert((x, y));
                    universe.set(Cell { x, y }, true).unwrap();
                }
                1 => {
                    let (x, y) = live.iter().copied().min().unwrap_or((x, y));
                    live.remove(&(x, y));
                    universe.set(Cell { x, y }, false).unwrap();
                }
                2 => {
                    let pattern = soup((-3, 2), 9, x.unsigned_abs());
                    live.extend(pattern.iter().map(|(dx, dy)| (x + dx, y + dy)));
                    universe.paste(Cell { x, y }, &from_cells(&pattern, &Options::default())).unwrap();
                }
                4 => {
                    live.retain(|cell| !(x..x + 50).contains(&cell.0) || cell.1 < y);
                    universe.clear(x..x + 50, y..).unwrap();
                }
                5 => {
                    let inside: Cells = live.iter().copied().filter(|cell| cell.0 <= x && cell.1 >= y).collect();
                    prop_assert!(cells(&universe.copy(..=x, y..).unwrap()) == inside);
                }
                6 => {
                    rule = ["Life", "B36/S13", "B3/S2-i34q"][usize::try_from(x.rem_euclid(3)).unwrap()].parse().unwrap();
                    let grid = if y % 2 == 0 { ruleset } else { Ruleset::default() };
                    universe.set_ruleset(grid.with_rule(rule)).unwrap();
                }
                _ => {
                    let steps = if action == 3 { 1 } else { x.unsigned_abs() % 18 };
                    live = (0..steps).fold(live, |live, _| step_live_set(&live, rule));
                    if action == 3 { universe.step() } else { universe.advance(steps) }.unwrap();
                    generation += steps;
                }
            }
            let zoom = u32::try_from(y.rem_euclid(4)).unwrap();
            let mut picture = BitGrid::new(40, 70);
            for place in live.iter().map(|cell| [(cell.1 - y) >> zoom, (cell.0 - x) >> zoom].map(usize::try_from)) {
                if let [Ok(row @ ..40), Ok(col @ ..70)] = place {
                    picture.set((row, col), true);
                }
            }
            prop_assert_eq!(universe.overview(x, y, Shape::new(40, 70).unwrap(), zoom), picture);
            prop_assert_eq!(universe.get(Cell { x, y }), live.contains(&(x, y)));
            prop_assert_eq!(universe.bounds(), from_cells(&live, &options).bounds());
            prop_assert_eq!((universe.population(), universe.generation()), (live.len().into(), &generation.into()));
            prop_assert!(cells(&universe) == live);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    /// Blocks in a lattice let every tile sleep, and are enough tiles for a small rectangle to look its own up.
    #[test]
    fn an_edit_wakes_the_tiles_around_it(x in 100..200_i64, y in 100..200_i64, side in 1..40_i64, clears: bool) {
        let lattice = || (0..500).filter(|at| at % 5 < 2);
        let options = Options::default().with_engine(Engine::Tiles);
        let mut universe = from_cells(&itertools::iproduct!(lattice(), lattice()).collect(), &options);
        universe.advance(24).unwrap();
        let inside = itertools::iproduct!(x..x + side, y..y + side).filter(|(x, y)| x % 5 < 2 && y % 5 < 2);
        prop_assert!(cells(&universe.copy(x..x + side, y..y + side).unwrap()) == inside.collect());
        if clears {
            universe.clear(x..x + side, y..y + side).unwrap();
        } else {
            universe.paste(Cell { x, y }, &from_cells(&soup((0, 0), side, 1), &options)).unwrap();
        }
        let mut awake = universe.clone();
        universe.advance(16).unwrap();
        awake.advance(16).unwrap();
        prop_assert_eq!(universe, awake);
    }

    #[test]
    fn a_paste_wraps_round_a_torus(
        (width, height) in (9..80_i64, 9..80_i64),
        (x, y) in (-200..200_i64, -200..200_i64),
        generations in 0..2,
    ) {
        let torus = Options::default().with_ruleset(format!("Life:T{width},{height}").parse().unwrap());
        let (mut universe, pattern) = (from_cells(&Cells::default(), &torus), soup((-3, 2), 9, 1));
        universe.advance(generations).unwrap();
        universe.paste(Cell { x, y }, &from_cells(&pattern, &Options::default())).unwrap();
        let wrap = |at: i64, side: i64| (at + side / 2).rem_euclid(side) - side / 2;
        let wrapped = pattern.iter().map(|(dx, dy)| (wrap(x + dx, width), wrap(y + dy, height)));
        prop_assert!(cells(&universe) == wrapped.collect());
    }
}

#[test]
fn a_pattern_larger_than_a_torus_is_refused() {
    let mut torus = read("x = 0, y = 0, rule = Life:T8,8\n!", &Options::default());
    let outcome = torus.paste(Cell::default(), &"9o!".parse().unwrap());
    assert!(matches!(outcome, Err(Error::OutsideGrid { .. })) && torus.bounds().is_none());
}

#[test]
fn a_negative_run_is_refused() {
    assert!(matches!(read(GLIDER, &Options::default()).advance(-1), Err(Error::Generations)));
}

#[test]
fn a_cell_may_be_anywhere() {
    let mut universe = read("2o$2o!", &Options::default());
    universe.step().unwrap();
    universe.set(Cell { x: i64::MIN, y: i64::MAX }, true).unwrap();
    assert!(universe.get(Cell { x: i64::MIN, y: i64::MAX }));
    universe.step().unwrap();
    assert_eq!(cells(&universe), Cells::from_iter([(0, 0), (1, 0), (0, 1), (1, 1)]));
}

#[test]
fn an_edit_outside_a_grid_changes_nothing() {
    let mut universe = read("x = 0, y = 0, rule = Life:P8,8\n!", &Options::default());
    assert!(matches!(universe.set(Cell { x: 4, y: 0 }, true), Err(Error::OutsideGrid { .. })));
    assert!(matches!(
        universe.paste(Cell { x: 2, y: 0 }, &GLIDER.parse().unwrap()),
        Err(Error::OutsideGrid { .. })
    ));
    assert_eq!(universe.bounds(), None);
}

#[test]
fn a_period_longer_than_a_leap_is_found_only_from_its_cycle() {
    let mut glider =
        read(format!("x = 0, y = 0, rule = Life:T50,50\n{GLIDER}"), &Options::default());
    assert_eq!(glider.period(200).unwrap().unwrap().generations, 200);
    assert_eq!(glider.period(199).unwrap(), None);
    glider.set(Cell { x: 10, y: 0 }, true).unwrap();
    assert_eq!(glider.period(1000).unwrap(), None);
}

#[rstest::rstest]
fn a_new_rule_forgets_the_old(#[values(Engine::Tiles, Engine::HashLife)] engine: Engine) {
    let mut block = read("2o$2o!", &Options::default().with_engine(engine));
    block.advance(64_u8).unwrap();
    block.set_ruleset(Rule::new([3], [2]).unwrap()).unwrap();
    block.advance(64_u8).unwrap();
    assert_eq!((block.bounds(), block.generation()), (None, &128_u8.into()));
}

#[test]
fn a_grid_that_is_too_small_changes_nothing() {
    let mut glider = read(GLIDER, &Options::default());
    let tiny: Ruleset = "HighLife:T4".parse().unwrap();
    assert!(matches!(glider.set_ruleset(tiny), Err(Error::OutsideGrid { .. })));
    assert_eq!((glider.ruleset(), glider.population()), (Ruleset::default(), 5_u8.into()));
}

#[test]
fn a_rectangle_of_a_pattern_too_large_to_list() {
    let [mut young, mut old] = [(); 2].map(|()| read(GOSPER_GUN, &Options::default()));
    young.advance(3000_u32).unwrap();
    old.advance(30_u128 << 100).unwrap();
    let near = |gun: &life_universe::Universe| cells(&gun.copy(..500, ..500).unwrap());
    assert_eq!(near(&old), near(&young));
    old.clear(500.., ..).unwrap();
    assert_eq!(cells(&old), near(&young));
    old.clear(.., ..).unwrap();
    assert_eq!(old.bounds(), None);
}
