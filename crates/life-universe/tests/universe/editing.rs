//! Edits, steps and views in any order, against a set of cells.

use game_of_life::step_live_set;
use life_universe::{BitGrid, Cell, Engine, Error, Options, Rule, Shape};
use proptest::prelude::*;

use crate::{Cells, GLIDER, cells, from_cells, read, soup};

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]

    #[test]
    fn any_sequence_of_edits(
        engine in prop_oneof![Just(Engine::Tiles), Just(Engine::HashLife), Just(Engine::Auto)],
        is_bounded: bool,
        actions in prop::collection::vec((0..5, -70..70_i64, -70..70_i64), 1..25),
    ) {
        // The grid is too large for any cell to reach its edge.
        let ruleset = if is_bounded { "Life:T600,600" } else { "Life" }.parse().unwrap();
        let options = Options::default().with_engine(engine).with_ruleset(ruleset);
        let (mut live, mut generation) = (soup((-8, -8), 16, 1), 0_u64);
        let mut universe = from_cells(&live, &options);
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
                _ => {
                    let steps = if action == 3 { 1 } else { x.unsigned_abs() % 18 };
                    live = (0..steps).fold(live, |live, _| step_live_set(&live, Rule::LIFE));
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

#[test]
fn a_cell_may_be_anywhere() {
    let mut universe = read("2o$2o!", &Options::default());
    universe.step().unwrap();
    universe.set(Cell { x: i64::MIN, y: i64::MAX }, true).unwrap();
    assert!(universe.get(Cell { x: i64::MIN, y: i64::MAX }));
    universe.step().unwrap();
    assert_eq!(cells(&universe), Cells::from([(0, 0), (1, 0), (0, 1), (1, 1)]));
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
