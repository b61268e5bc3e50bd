//! Every engine under any rule, against a naive stepper that keeps empty space as it really is.

use grid_kit::Pos;
use life_universe::{BitGrid, Edges, Engine, Options, Rule, Ruleset, Shape, Universe};
use proptest::prelude::*;
use rstest::rstest;

use crate::read;

/// `space` is the state of every cell outside the board.
fn naive(board: &BitGrid, rule: &Rule, edges: Edges, space: bool) -> BitGrid {
    let (rows, cols) = (board.rows(), board.cols());
    BitGrid::from_fn(rows, cols, |Pos { row, col }| {
        rule.next_state((0..9).fold(0, |cells, place| {
            let (row, col) = (row + place / 3, col + place % 3);
            let cell = match edges {
                Edges::Wrapped => board[((row + rows - 1) % rows, (col + cols - 1) % cols)],
                _ => board.get((row.wrapping_sub(1), col.wrapping_sub(1))).unwrap_or(space),
            };
            cells << 1 | u16::from(cell)
        }))
    })
}

fn rules() -> impl Strategy<Value = Rule> {
    let table = (any::<u64>(), 0.05..0.6, any::<[bool; 2]>()).prop_map(|(seed, density, ends)| {
        let mut rng = fastrand::Rng::with_seed(seed);
        Rule::from_fn(|cells| {
            if cells % 511 == 0 { ends[usize::from(cells > 0)] } else { rng.f64() < density }
        })
    });
    let written = "B0?1?2?3?4?5?6?7?8?/S0?1?2?3?4?5?6?7?8?|B0?1?2?3?4?/S0?1?2?3?4?[HV]|B0?2-?[aci]35-?[jq]/S1?2-?[ek]4-?[wz]6-?[an]7c8?|MAP[A-Za-z0-9+/]{5}A|MAP[A-Za-z0-9+/]{21}A";
    prop_oneof![table, written.prop_map(|text| text.parse().unwrap())]
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(96))]

    #[test]
    fn every_engine_matches_the_naive_stepper(
        rule in rules(),
        (rows, cols) in (1..20_usize, prop_oneof![1..20_usize, 60..70_usize]),
        edges in prop::option::of(prop_oneof![Just(Edges::Clipped), Just(Edges::Wrapped)]),
        steps in prop::collection::vec(prop_oneof![1..3_usize, 1..20_usize], 1..4),
        seed: u64,
    ) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let start = BitGrid::from_fn(rows, cols, |_| rng.bool());
        let margin = if edges.is_some() { 0 } else { steps.iter().sum() };
        let grid = edges.map(|edges| Ruleset::bounded(Rule::LIFE, start.shape(), edges).unwrap());
        let ruleset = grid.unwrap_or_default().with_rule(rule);
        prop_assert_eq!(ruleset.to_string().parse::<Ruleset>().unwrap(), ruleset);
        let corner = ruleset.bounds().map(|grid| (grid.left, grid.top)).unwrap_or_default();
        let mut universes = [Engine::Tiles, Engine::HashLife, Engine::Auto]
            .map(|engine| Universe::from_board(&start, &Options::default().with_ruleset(ruleset).with_engine(engine)).unwrap());

        let mut space = rule.next_state(0) && rule.next_state(511);
        let mut board = if space { !start.padded(margin, false) } else { start.padded(margin, false) };
        for step in steps {
            for _ in 0..step {
                board = naive(&board, &rule, edges.unwrap_or_default(), space);
                space = rule.next_state(if space { 511 } else { 0 });
            }
            for universe in &mut universes {
                universe.advance(step).unwrap();
                let shown = universe.window(&corner.0 - margin, &corner.1 - margin, board.shape());
                prop_assert_eq!(universe.population(), shown.count_ones().into());
                prop_assert_eq!(if space { !shown } else { shown }, board.clone());
            }
        }
    }

    #[test]
    fn every_back_end_takes_the_cells_as_they_are(rule in rules(), rows in 1..45_usize, cols in 1..600_usize, seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let start = BitGrid::from_fn(rows, cols, |_| rng.bool());
        let expected = naive(&naive(&start, &rule, Edges::Clipped, false), &rule, Edges::Clipped, false);
        for backend in life_kernel::Backend::available() {
            let (stepper, mut board) = (life_kernel::Stepper::new(rule).with_backend(backend), start.clone());
            stepper.advance(&mut board, 2);
            prop_assert!(board == expected, "{backend:?}");

            let block = std::array::from_fn(|row| if (8..8 + rows).contains(&row) { rng.u64(..) } else { 0 });
            let stepper = life_kernel::Stepper::against_space(rule, false).with_backend(backend);
            let mut board = BitGrid::from_fn(64, 64, |pos| block[pos.row] >> pos.col & 1 == 1);
            stepper.advance(&mut board, 3);
            let mut stepped = [0; 64];
            stepper.advance_blocks(1, 3, |_| block, |_, block| stepped = *block);
            prop_assert!((3..61).all(|row| (stepped[row] ^ board.words()[row]) << 3 >> 6 == 0), "{backend:?}");
        }
    }
}

#[rstest]
#[case("B234", "B234/S")]
#[case("S23", "B/S23")]
#[case("B3/23", "B3/S23")]
#[case("S23/3", "B3/S23")]
#[case("B3_S23-a4ei6", "B3/S23-a4ei6")]
#[case("b2nicS", "B2cin/S")]
#[case("B2ceikn/S", "B2-a/S")]
#[case("B4-qjrtwz/S", "B4aceikny/S")]
#[case("B2-3/S", "B23/S")]
#[case("B2-aceikn3/S", "B3/S")]
#[case("b2s34h:T8", "B2/S34H:T8,8")]
#[case("012/13V", "B13/S012V")]
#[case("MAPMYQYEg==", "MAPMYQYEg")]
fn canonical_forms(#[case] ruleset: Ruleset, #[case] canonical: &str) {
    assert_eq!(ruleset.to_string(), canonical);
}

#[rstest]
#[case("B1a/S", "no arrangement called 'a'")]
#[case("B5/SV", "has 4 neighbours, not 5")]
#[case("B9/S", "has 8 neighbours, not 9")]
#[case("B2a/SH", "non-totalistic hexagonal")]
#[case("MAPabc", "86, 22 or 6")]
#[case("B2/S/3", "more than two states")]
#[case("W30", "Wolfram")]
#[case("23", "expected a rule")]
fn refused_rules(#[case] text: &str, #[case] cause: &str) {
    let message = text.parse::<Ruleset>().unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn life_as_a_table_is_life() {
    let text =
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
    let table: Rule = text.parse().unwrap();
    assert!((0..512).all(|cells| table.next_state(cells) == Rule::LIFE.next_state(cells)));
    assert_eq!(life_kernel::Stepper::new(table), life_kernel::Stepper::default());
}

#[rstest]
fn a_ruleset_gives_the_rule_that_runs(#[values("B2-a/S12", "B2/S34H", "B026/S1")] text: &str) {
    assert_eq!(format!("{text}:T8").parse::<Ruleset>().unwrap().rule().to_string(), text);
}

#[test]
fn a_file_of_an_odd_generation_carries_on_in_step() {
    let mut universe = read("x = 0, y = 0, rule = B026/S1\n2obo$b3o$o2bo!", &Options::default());
    universe.advance(3_u8).unwrap();
    let mut file = Vec::new();
    universe.write(&mut file, life_universe::Format::Rle).unwrap();
    let pictures = [read(file, &Options::default()), universe].map(|mut universe| {
        universe.advance(5_u8).unwrap();
        universe.window(-10, -10, Shape::new(30, 30).unwrap())
    });
    assert!(pictures[0].count_ones() > 0 && pictures[0] == pictures[1]);
}
