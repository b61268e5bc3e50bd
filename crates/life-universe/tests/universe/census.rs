//! The census, against known lifespans and a naive oracle.

use std::ops::ControlFlow;

use itertools::Itertools;
use life_universe::{Census, Error, Options, Universe};
use rstest::rstest;

use crate::{ACORN, Cells, GOSPER_GUN, R_PENTOMINO, cells, from_cells, read, soup};

/// The generation, and the objects by name or else by code.
fn settle(universe: &Universe) -> (u64, String) {
    let Census::Settled { generation, objects, .. } = universe.census(1 << 30).unwrap() else {
        panic!("it does not settle");
    };
    let mut list =
        objects.iter().map(|it| format!("{} {}", it.count, it.name.unwrap_or(&it.apgcode)));
    (generation.try_into().unwrap(), list.join(", "))
}

#[rstest]
#[case(R_PENTOMINO, 1103, "8 block, 6 glider, 4 blinker, 4 beehive, 1 boat, 1 ship, 1 loaf")]
#[case::diehard("6bo$2o$bo3b3o!", 130, "")]
#[case::empty("x = 0, y = 0\n!", 0, "")]
#[case::later("#CXRLE Gen=70\n3o$obo$obo!", 243, "6 block, 5 blinker, 2 pond")]
#[case::bi_block("2ob2o$2ob2o!", 0, "2 block")]
#[case::traffic_light("3o$bo!", 9, "4 blinker")]
#[case::row_of_ten("10o!", 2, "1 pentadecathlon")]
#[case::close_gliders("bo4bo$2bo4bo$3o2b3o!", 0, "2 glider")]
#[case::queen_bee_shuttle(
    "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!",
    0,
    "1 xp30_w33z8kqrqk8zzzw33"
)]
#[case::high_life("x = 0, y = 0, rule = HighLife\n3o9$bo$2bo$3o!", 0, "1 blinker, 1 glider")]
#[case::no_blinker("x = 0, y = 0, rule = B/S012\n3o!", 0, "1 xs3_7")]
#[case::live_space("x = 0, y = 0, rule = AntiLife\n3o!", 0, "1 blinker")]
fn known_fates(#[case] file: &str, #[case] generation: u64, #[case] objects: &str) {
    assert_eq!(settle(&file.parse().unwrap()), (generation, objects.into()));
}

#[rstest]
fn a_detached_spark_belongs_to_its_oscillator(#[values(0, 1, 2, 3)] phase: u64) {
    let code = "xp4_x356k3p1p3k653z354mi419939914im453zx146y3641";
    let mut fountain = Universe::from_apgcode(code, &Options::default()).unwrap();
    fountain.advance(phase).unwrap();
    assert_eq!(settle(&fountain), (phase, format!("1 {code}")));
}

#[test]
fn acorn_is_found_from_any_generation() {
    let mut acorn: Universe = ACORN.parse().unwrap();
    acorn.advance(5000_u32).unwrap();
    let (generation, objects) = settle(&acorn);
    assert!(generation == 5206 && objects.contains("13 glider"), "{generation} {objects}");
    acorn.advance(300_u32).unwrap();
    assert_eq!(settle(&acorn), (5300, objects));
}

#[rstest]
#[case::with_a_block("2o$2o!")]
#[case::with_a_glider("3o$o$bo!")]
fn a_collision_is_waited_for(#[case] target: &str) {
    let apart = |by: u64| {
        let target = target.replace('$', &format!("${}b", by + 1));
        format!("bo$2bo$3o{by}${}b{target}", by + 1).parse::<Universe>().unwrap()
    };
    let (near, far) = (settle(&apart(20)), settle(&apart(2_000_020)));
    let closing = if target.starts_with('2') { 4 } else { 2 };
    assert_eq!(far, (near.0 + closing * 2_000_000, near.1));
    assert!(matches!(apart(2_000_020).census(1000), Ok(Census::Unsettled { .. })));
}

/// Whether each cell is one of an oscillator or glider: it is there again, or moved, after 4 and 8 generations.
fn repeats(history: &[Cells], at: usize) -> bool {
    let moves = [(0, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
    let recurs = |&(x, y): &(i64, i64)| {
        moves.iter().any(|(dx, dy)| {
            (1..40).all(|n| {
                history[at + 4 * usize::try_from(n).unwrap()].contains(&(x + n * dx, y + n * dy))
            })
        })
    };
    history[at].len() == history[at + 4].len() && history[at].iter().all(recurs)
}

#[test]
fn soups_settle_when_a_naive_run_first_repeats() {
    let mut compared = 0;
    for seed in 0..30 {
        let mut universe = from_cells(&soup((0, 0), 6, seed), &Options::default());
        let Ok(Census::Settled { generation, .. }) = universe.census(200) else { continue };
        let mut next = || (cells(&universe), universe.step().unwrap()).0;
        let history = (0..420).map(|_| next()).collect_vec();
        let naive = (0..250).rfind(|&at| !repeats(&history, at)).map_or(0, |at| at + 1);
        assert_eq!(generation, naive.into(), "seed {seed}");
        compared += 1;
    }
    assert!(compared > 20);
}

#[test]
fn the_limit_is_exact() {
    let universe: Universe = R_PENTOMINO.parse().unwrap();
    assert!(matches!(universe.census(1103), Ok(Census::Settled { .. })));
    assert!(matches!(universe.census(1102), Ok(Census::Unsettled { generations: 1102, .. })));
}

#[test]
fn a_limit_adds_no_work() {
    let row: Universe = "612o!".parse().unwrap();
    let reports = |limit| {
        let mut count = 0;
        let census = row.census_with(limit, |_| {
            count += 1;
            ControlFlow::Continue(())
        });
        (census.unwrap(), count)
    };
    let ((short, with_limit), (long, without)) = (reports(1500), reports(1_000_000));
    assert!(matches!(short, Census::Unsettled { generations: 1500, .. }));
    assert!(matches!(long, Census::Settled { .. }));
    assert!(with_limit <= 2 * without, "{with_limit} and {without}");
}

#[test]
fn a_long_period_is_found_under_a_short_limit() {
    let twin_bees: Universe =
        "17b2o$2o15bobo7b2o$2o17bo7b2o$17b3o4$17b3o$2o17bo$2o15bobo$17b2o!".parse().unwrap();
    let Census::Settled { objects, .. } = twin_bees.census(0).unwrap() else { panic!() };
    assert!(objects[0].apgcode.starts_with("xp46_"), "{objects:?}");
}

#[test]
fn a_gun_does_not_settle_and_can_be_stopped() {
    let gun: Universe = GOSPER_GUN.parse().unwrap();
    assert!(matches!(gun.census(100), Ok(Census::Unsettled { generations: 100, .. })));
    assert!(matches!(gun.census_with(100, |_| ControlFlow::Break(())), Err(Error::Cancelled)));
    let cramped = read(GOSPER_GUN, &Options::default().with_max_memory(1 << 20));
    assert!(matches!(cramped.census(20_000), Err(Error::OutOfMemory)));
}

#[rstest]
#[case("x = 3, y = 1, rule = Life:T8\n3o!")]
#[case("x = 3, y = 1, rule = B026/S1\n3o!")]
fn refusals(#[case] universe: Universe) {
    assert!(matches!(universe.census(10), Err(Error::NoCensus(_))));
}
