//! Every back end against a cell-by-cell oracle, and the rule notations.

use std::num::NonZeroUsize;

use grid_kit::{BitGrid, Edges, Pos};
use itertools::iproduct;
use life_kernel::{Backend, Block, Error, Rule, Stepper};
use proptest::prelude::*;
use rstest::rstest;

fn oracle(board: &BitGrid, rule: Rule, edges: Edges, generations: u64) -> BitGrid {
    let (rows, cols) = (board.rows(), board.cols());
    (0..generations).fold(board.clone(), |board, _| {
        // Coordinates are shifted by a whole board, so that they are never negative.
        let alive = |(row, col): (usize, usize)| {
            let inside = row / rows == 1 && col / cols == 1;
            (inside || edges == Edges::Wrapped) && board.get((row % rows, col % cols)) == Some(true)
        };
        BitGrid::from_fn(rows, cols, |Pos { row, col }| {
            let (row, col) = (row + rows, col + cols);
            let square = iproduct!(row - 1..=row + 1, col - 1..=col + 1);
            rule.next_state(square.fold(0, |cells, at| cells << 1 | u16::from(alive(at))))
        })
    })
}

fn soup(rows: usize, cols: usize, seed: u64) -> BitGrid {
    let mut rng = fastrand::Rng::with_seed(seed);
    let density = rng.u8(40..220);
    BitGrid::from_fn(rows, cols, |_| rng.u8(..) < density)
}

fn check(board: &BitGrid, rule: Rule, edges: Edges, generations: u64) {
    let expected = oracle(board, rule, edges, generations);
    for backend in Backend::available() {
        let mut got = board.clone();
        Stepper::new(rule).with_edges(edges).with_backend(backend).advance(&mut got, generations);
        assert!(got == expected, "{backend:?}, {rule}, {edges:?}, {:?}", board.shape());
    }
}

fn rules() -> impl Strategy<Value = Rule> {
    let counts = |least| prop::collection::vec(least..=8u8, 0..8);
    let any_rule = (counts(1), counts(0)).prop_map(|(b, s)| Rule::new(b, s).unwrap());
    // Without `B0`, which a block cannot run. The odds range from a few exceptions to noise.
    let any_table = (any_rule.clone(), any::<u64>(), 1..=128u8).prop_map(|(rule, seed, odds)| {
        let mut rng = fastrand::Rng::with_seed(seed);
        Rule::from_fn(|cells| cells != 0 && rule.next_state(cells) != (rng.u8(..) < odds))
    });
    let named = prop::sample::select(&["B2/S34H", "B13/S012V", "B2-a/S12", "B2n3/S23-q"][..]);
    prop_oneof![Just(Rule::LIFE), any_rule, any_table, named.prop_map(|name| name.parse().unwrap())]
}

#[rstest]
fn every_board_to_three_by_three(
    #[values(Edges::Clipped, Edges::Wrapped)] edges: Edges,
    #[values("Life", "B1357/S02468", "B2468/S1357", "B/S", "B012345678/S012345678")] rule: Rule,
) {
    for (rows, cols) in iproduct!(0..=3, 0..=3) {
        for bits in 0..1 << (rows * cols) {
            let board =
                BitGrid::from_fn(rows, cols, |at| bits >> (at.row * cols + at.col) & 1 == 1);
            check(&board, rule, edges, 1);
        }
    }
}

#[rstest]
#[case::many_bands(2100, 40, 19)]
#[case::last_band_is_one_row(1025, 9, 9)]
#[case::very_wide(11, 140_000, 2)]
fn boards_of_several_bands(
    #[case] rows: usize,
    #[case] cols: usize,
    #[case] generations: u64,
    #[values(Edges::Clipped, Edges::Wrapped)] edges: Edges,
) {
    check(&soup(rows, cols, 1), Rule::LIFE, edges, generations);
}

#[rstest]
#[cfg_attr(target_family = "wasm", ignore = "needs threads")]
fn threads_change_nothing(
    #[values(Edges::Clipped, Edges::Wrapped)] edges: Edges,
    #[values(2, 3, 7)] threads: usize,
) {
    let stepper = Stepper::default().with_edges(edges);
    let mut shared = soup(2003, 2000, 2);
    let mut alone = shared.clone();
    let pool = rayon_core::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.install(|| stepper.advance(&mut shared, 21));
    stepper.with_threads(NonZeroUsize::MIN).advance(&mut alone, 21);
    assert!(shared == alone);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(96))]

    #[test]
    fn random_boards(
        rows in 1..40usize,
        cols in prop_oneof![1..70usize, 63..=65usize, 127..=129usize, 255..=257usize, 511..=513usize],
        seed: u64,
        rule in rules(),
        wrapped: bool,
        generations in 0..12u64,
    ) {
        let edges = if wrapped { Edges::Wrapped } else { Edges::Clipped };
        check(&soup(rows, cols, seed), rule, edges, generations);
    }

    #[test]
    fn blocks_are_right_away_from_their_edges(
        seed: u64,
        rule in rules(),
        generations in 0..=16u8,
        // A few live rows are stepped as a slice, until they outgrow it. Many are stepped beside other blocks.
        spans in prop::collection::vec((0..64usize, prop_oneof![0..16usize, Just(64)]), 1..4),
        // A narrow object is remembered, and these blocks come more than once.
        columns in prop_oneof![Just(u64::MAX), (0..60u32).prop_map(|left| 0b11111 << left)],
        order in prop::collection::vec(any::<prop::sample::Index>(), 0..30),
    ) {
        let margin = usize::from(generations);
        let middle = |rows: &[u64]| -> Vec<u64> {
            rows[margin..64 - margin].iter().map(|row| row << margin >> (2 * margin)).collect()
        };
        let cases: Vec<_> = (0..).zip(spans).map(|(number, (top, height))| {
            let (mut board, live) = (soup(64, 64, seed ^ number), top.min(64 - height)..top + height);
            board.edit_words(|rows| (0..64).for_each(|row| rows[row] &= if live.contains(&row) { columns } else { 0 }));
            let expected = middle(oracle(&board, rule, Edges::Clipped, generations.into()).words());
            (Block::try_from(board.words()).unwrap(), expected)
        }).collect();
        let expected: Vec<_> = order.iter().map(|pick| pick.get(&cases).1.clone()).enumerate().collect();
        for backend in Backend::available() {
            let (stepper, mut got) = (Stepper::new(rule).with_backend(backend), Vec::new());
            let input = |at: usize| order[at].get(&cases).0;
            stepper.advance_blocks(order.len(), generations.into(), input, |at, rows| got.push((at, middle(rows))));
            got.sort();
            prop_assert_eq!(&got, &expected, "{:?}", backend);
        }
    }

    #[test]
    fn a_rule_from_counts_follows_them(counts in any::<[[bool; 9]; 2]>(), cells in 0..512_u16) {
        let [birth, survival] = counts.map(|half| (0..=8).filter(move |&count| half[usize::from(count)]));
        let own = usize::from(cells >> 4 & 1);
        let expected = counts[own][cells.count_ones() as usize - own];
        prop_assert_eq!(Rule::new(birth, survival).unwrap().next_state(cells), expected);
    }

    #[test]
    fn a_rule_survives_printing(rule in rules()) {
        prop_assert_eq!(rule.to_string().parse(), Ok(rule));
    }
}

#[rstest]
fn busy_blocks_follow_both_turns_of_a_rule_that_strobes(#[values(false, true)] is_space_lit: bool) {
    let (rule, board) = ("B026/S1".parse().unwrap(), soup(64, 64, 1));
    let lit = |board: &BitGrid, is_lit: bool| BitGrid::from_fn(64, 64, |at| board[at] != is_lit);
    let expected = lit(&oracle(&lit(&board, is_space_lit), rule, Edges::Clipped, 7), !is_space_lit);
    let middle = |rows: &[u64]| rows[7..57].iter().map(|row| row << 7 >> 14).collect::<Vec<_>>();
    for backend in Backend::available() {
        let (stepper, mut got) = (Stepper::against_space(rule, is_space_lit), Vec::new());
        let input = |_| Block::try_from(board.words()).unwrap();
        stepper.with_backend(backend).advance_blocks(9, 7, input, |_, rows| got.push(middle(rows)));
        assert_eq!(got, vec![middle(expected.words()); 9], "{backend:?}");
    }
}

#[test]
fn the_portable_back_end_is_always_there() {
    assert_eq!(Backend::available().last(), Some(Backend::PORTABLE));
}

#[rstest]
#[case("B3/S23", "B3/S23")]
#[case("b3s23", "B3/S23")]
#[case("S23/B3", "B3/S23")]
#[case("23/3", "B3/S23")]
#[case(" B3 / S32 ", "B3/S23")]
#[case("Life", "B3/S23")]
#[case("HighLife", "B36/S23")]
#[case("LeapLife", "B2n3/S23-q")]
#[case("day & night", "B3678/S34678")]
#[case("Conway’s_Life", "B3/S23")]
#[case("2x2", "B36/S125")]
#[case("Conway++", "B3/S234c")]
#[case("B2a2-a/S", "B2-a/S")]
#[case("B2a2c/S", "B2ac/S")]
#[case("B2-a2-c/S", "B2-ac/S")]
#[case("B2a2/S", "B2a/S")]
#[case("B2-a2c/S", "B2-ac/S")]
#[case("B33/S232", "B3/S23")]
#[case("B03/S23", "B03/S23")]
#[case("B2-a/S12", "B2-a/S12")]
#[case("b2s34h", "B2/S34H")]
#[case("B3", "B3/S")]
#[case("B2/S", "B2/S")]
#[case("/2", "B2/S")]
#[case("B/S012345678", "B/S012345678")]
fn notations(#[case] rule: Rule, #[case] printed: &str) {
    assert_eq!(rule.to_string(), printed);
}

#[rstest]
#[case("345/2/4", "more than two states")]
#[case("B2/S/C3", "more than two states")]
#[case("LifeHistory", "more than two states")]
#[case("LifeSuper", "more than two states")]
#[case("Brian's Brain", "more than two states")]
#[case("W110", "Wolfram")]
#[case("MAPARYXfhZofugWaH7oaIDogBZofuho", "MAP")]
#[case("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life")]
#[case("B39/S23", "not 9")]
#[case("", "expected a rule")]
#[case("bananas", "expected a rule")]
fn refusals_name_their_cause(#[case] text: &str, #[case] cause: &str) {
    let message = text.parse::<Rule>().unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn counts_past_eight() {
    assert!(matches!(Rule::new([3], [200]), Err(Error::Count { count: 200, .. })));
}

#[rstest]
#[case::square(Rule::LIFE, 8)]
#[case::von_neumann("B1/S1V".parse().unwrap(), 8)]
#[case::hexagonal("B2/S34H".parse().unwrap(), 12)]
#[case::copies_the_cell_above(Rule::from_fn(|cells| cells >> 7 & 1 == 1), 2)]
#[case::copies_a_corner_unless_its_neighbour_lives(Rule::from_fn(|cells| cells >> 7 == 2), 1)]
fn symmetries(#[case] rule: Rule, #[case] count: usize) {
    assert_eq!(rule.symmetries().len(), count);
    assert!(rule.symmetries().contains(&[[1, 0], [0, 1]]));
}
