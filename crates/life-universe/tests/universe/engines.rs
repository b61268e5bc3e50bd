//! Every engine, cell for cell, against `game-of-life`'s `live-set` and against each other.

use std::ops::ControlFlow;

use game_of_life::step_live_set;
use life_universe::{
    BigUint, BitGrid, Edges, Engine, Error, Options, Rule, Ruleset, Shape, Universe,
};
use proptest::prelude::*;
use rstest::rstest;

use crate::{ACORN, Cells, GLIDER, GOSPER_GUN, cells, from_cells, read, soup};

const ENGINES: [Engine; 3] = [Engine::Tiles, Engine::HashLife, Engine::Auto];
const SEEDS: &str = "x = 3, y = 2, rule = B2/S\n2o$2bo!";

fn on(engine: Engine) -> Options {
    Options::default().with_engine(engine)
}

fn oracle(start: &Cells, rule: Rule, generations: u32) -> Cells {
    (0..generations).fold(start.clone(), |live, _| step_live_set(&live, rule))
}

fn rules() -> impl Strategy<Value = Rule> {
    let counts = |least| prop::collection::vec(least..=8u8, 0..6);
    let any_rule = (counts(1), counts(0)).prop_map(|(b, s)| Rule::new(b, s).unwrap());
    prop_oneof![Just(Rule::LIFE), any_rule]
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn soups_match_live_set(
        corners in prop::collection::vec((-70..70i64, -70..70i64), 1..3),
        side in 1..24i64,
        seed: u64,
        rule in rules(),
        steps in prop::collection::vec(0..24u32, 1..4),
    ) {
        let mut live: Cells = corners.into_iter().flat_map(|at| soup(at, side, seed)).collect();
        let mut universes = ENGINES.map(|engine| from_cells(&live, &on(engine).with_ruleset(rule.into())));
        for step in steps {
            live = oracle(&live, rule, step);
            for (universe, engine) in universes.iter_mut().zip(ENGINES) {
                universe.advance(step).unwrap();
                prop_assert!(cells(universe) == live, "{engine}");
            }
        }
    }

    #[test]
    fn long_runs_agree(side in 8..150i64, seed: u64, generations in 0..3000u32) {
        let start = soup((-side / 2, -20), side, seed);
        let [tiles, hashlife, auto] = ENGINES.map(|engine| {
            let mut universe = from_cells(&start, &on(engine));
            universe.advance(generations).unwrap();
            cells(&universe)
        });
        prop_assert!(tiles == hashlife && hashlife == auto);
    }

    #[test]
    fn bounded_grids_match_the_kernel(
        rows in 1..70usize,
        cols in 1..140usize,
        seed: u64,
        rule in rules(),
        wrapped: bool,
        generations in prop_oneof![0..300u64, 4000..6000u64],
    ) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut board = BitGrid::from_fn(rows, cols, |_| rng.bool());
        let edges = if wrapped { Edges::Wrapped } else { Edges::Clipped };
        let ruleset = Ruleset::bounded(rule, board.shape(), edges).unwrap();
        let mut universe = Universe::from_board(&board, &Options::default().with_ruleset(ruleset)).unwrap();
        universe.advance(generations).unwrap();
        life_kernel::Stepper::new(rule).with_edges(edges).advance(&mut board, generations);
        let grid = ruleset.bounds().unwrap();
        prop_assert!(universe.window(grid.left, grid.top, board.shape()) == board);
        prop_assert_eq!(universe.population(), board.count_ones().into());
    }
}

#[test]
fn sleeping_tiles_wake_for_a_glider_and_for_odd_generations() {
    // Two blinkers lie across tile borders, and so does a block in the glider's way.
    let mut start = cells(&GLIDER.parse().unwrap());
    start.extend([(47, 0), (48, 0), (49, 0), (0, 95), (0, 96), (0, 97)]);
    start.extend([(95, 95), (96, 95), (95, 96), (96, 96)]);
    for generations in [7, 8, 9, 201, 400, 555] {
        let mut universe = from_cells(&start, &on(Engine::Tiles));
        universe.advance(generations).unwrap();
        assert_eq!(cells(&universe), oracle(&start, Rule::LIFE, generations), "{generations}");
    }
}

#[test]
fn tiles_skip_time_once_all_sleep() {
    let mut blinker = read("3o!", &on(Engine::Tiles));
    blinker.advance((1u64 << 59) + 1).unwrap();
    assert_eq!(cells(&blinker), Cells::from_iter([(1, -1), (1, 0), (1, 1)]));
    assert!(matches!(blinker.advance(1u64 << 60), Err(Error::TooLarge(_))));
}

#[rstest]
fn a_small_memory_limit_changes_nothing(
    #[values(Engine::HashLife, Engine::Auto)] engine: Engine,
    #[values(40 << 10, 300 << 10)] bytes: usize,
) {
    let mut universe = read(ACORN, &on(engine).with_max_memory(bytes));
    universe.advance(1000u32).unwrap();
    assert_eq!(cells(&universe), oracle(&cells(&ACORN.parse().unwrap()), Rule::LIFE, 1000));
    universe.advance(4206u32).unwrap();
    assert_eq!(universe.population(), 633u32.into());
}

#[test]
fn collection_in_the_midst_of_wide_batches_changes_nothing() {
    // With no limit, this run takes several times as much.
    let start = soup((-200, -200), 400, 2);
    let [tiles, hashlife] =
        [on(Engine::Tiles), on(Engine::HashLife).with_max_memory(1 << 20)].map(|options| {
            let mut universe = from_cells(&start, &options);
            universe.advance(3001u32).unwrap();
            cells(&universe)
        });
    assert!(tiles == hashlife);
}

#[test]
fn tiles_free_what_a_spaceship_leaves_behind() {
    let mut glider = read(GLIDER, &on(Engine::Tiles).with_max_memory(64 << 10));
    glider.advance(100_000u32).unwrap();
    assert_eq!(glider.bounds().unwrap().to_string(), "3 x 3 at (25000, 25000)");
}

#[test]
fn auto_survives_changing_engines() {
    let start = soup((0, 0), 700, 1);
    let [tiles, auto] = [Engine::Tiles, Engine::Auto].map(|engine| {
        let mut universe = from_cells(&start, &on(engine));
        universe.advance(10_001u32).unwrap();
        cells(&universe)
    });
    assert!(tiles == auto);
}

#[test]
fn auto_goes_on_where_tiles_cannot() {
    let mut gun = read(GOSPER_GUN, &on(Engine::Auto).with_max_memory(1 << 20));
    gun.advance(30_000_000_000u64).unwrap();
    assert_eq!(gun.population(), (36 + 5_000_000_000u64).into());
}

/// A run that stopped early must have stopped at a true generation.
fn assert_valid(stopped: &Universe, file: &str) {
    let mut fresh: Universe = file.parse().unwrap();
    fresh.advance(stopped.generation().clone()).unwrap();
    assert!(cells(stopped) == cells(&fresh));
}

#[rstest]
fn outgrowing_the_memory_is_an_error(
    #[values(Engine::Tiles, Engine::HashLife, Engine::Auto)] engine: Engine,
) {
    let mut universe = read(SEEDS, &on(engine).with_max_memory(200 << 10));
    assert!(matches!(universe.advance(1_000_000u32), Err(Error::OutOfMemory)));
    assert_valid(&universe, SEEDS);
}

#[rstest]
#[case(Engine::Tiles, SEEDS)]
#[case(Engine::HashLife, SEEDS)]
#[case(Engine::Auto, SEEDS)]
#[case(Engine::Auto, "x = 3, y = 2, rule = B2/S:T500,500\n2o$2bo!")]
fn a_run_reports_progress_and_can_be_cancelled(#[case] engine: Engine, #[case] file: &str) {
    let mut universe = read(file, &on(engine));
    let mut reports = Vec::new();
    let outcome = universe.advance_with(100_000u32, |progress| {
        reports.push((progress.done().clone(), progress.fraction()));
        if reports.len() < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert!(matches!(outcome, Err(Error::Cancelled)));
    assert!(reports.is_sorted());
    let (done, fraction) = &reports[2];
    assert_eq!(done, universe.generation());
    assert!((fraction * 1e5 - f64::from(u32::try_from(done).unwrap())).abs() < 0.01);
    assert_valid(&universe, file);
}

#[test]
fn a_torus_skips_its_cycles() {
    // The glider is home every 4 * 15 generations, and 2^256 % 60 = 16.
    let options = Options::default().with_ruleset("Life:T15".parse().unwrap());
    let (mut far, mut near) = (read(GLIDER, &options), read(GLIDER, &options));
    far.advance(BigUint::ONE << 256).unwrap();
    near.advance(16u32).unwrap();
    assert_eq!(cells(&far), cells(&near));
    assert_eq!(*far.generation(), BigUint::ONE << 256);
}

#[test]
fn a_board_larger_than_the_memory_is_refused() {
    let ruleset = Ruleset::bounded(Rule::LIFE, Shape::new(9000, 9000).unwrap(), Edges::Clipped);
    let options = Options::default().with_ruleset(ruleset.unwrap()).with_max_memory(1 << 20);
    assert!(matches!(read(GLIDER, &options).advance(1u8), Err(Error::OutOfMemory)));
}
