use grid_kit::Connectivity::Four;
use grid_kit::{BitGrid, Error, Grid, Run};
use itertools::Itertools;
use proptest::prelude::*;
use rstest::rstest;

use crate::oracle::{mask, masks};

#[test]
fn text_and_cells() {
    let mut bits = mask("10#/..1");
    bits.set((0, 0), false);
    bits.set((0, 2), true);
    bits.set((1, 0), true);
    bits.set((1, 1), true);
    bits.set((1, 0), false);
    bits.set((0, 1), true);
    bits.set((0, 1), false);
    assert_eq!(format!("{bits:?}"), "BitGrid 2 x 3\n..#\n.##");
    assert_eq!([(1, 1), (1, 0), (0, 3)].map(|pos| bits.get(pos)), [Some(true), Some(false), None]);
    assert_eq!(bits.neighbours((0, 0), Four).join(" "), "0,1 1,0");
    assert!(matches!(
        "#x".parse::<BitGrid>(),
        Err(Error::BadCell { line: 1, column: 2, found: 'x', .. })
    ));
}

#[test]
fn words_are_laid_out_as_documented() {
    let mut bits = BitGrid::from_fn(2, 66, |pos| pos.col == 65 * pos.row);
    assert_eq!(
        (bits.words_per_row(), bits.words(), bits.row_words(1)),
        (2, &[1, 0, 0, 2][..], &[0, 2][..])
    );
    bits.edit_words(|words| words.fill(!0));
    assert_eq!(bits.words(), [!0, 3, !0, 3]);
}

#[test]
fn bytes_must_fit_their_shape() {
    assert_eq!(BitGrid::from_bytes(1, 3, &[0, 128, 2]), Ok(mask(".##")));
    assert!(matches!(
        BitGrid::from_bytes(2, 3, &[0; 5]),
        Err(Error::WrongLength { expected: 6, found: 5, .. })
    ));
    assert_eq!(BitGrid::from_bytes(2, 0, &[]), Ok(!BitGrid::new(2, 0)));
}

#[rstest]
#[should_panic(expected = "position 0,2 is outside a grid of 1 x 2")]
#[case(|bits: &mut BitGrid| bits.set((0, 2), true))]
#[should_panic(expected = "row 1 is outside")]
#[case(|bits: &mut BitGrid| _ = bits.row_words(1))]
#[should_panic(expected = "the masks are 1 x 2 and 1 x 3")]
#[case(|bits: &mut BitGrid| *bits |= &mask("###"))]
#[should_panic(expected = "the mask is 1 x 2, the grid 2 x 1")]
#[case(|bits: &mut BitGrid| bits.paint(&mut Grid::new(2, 1, 0), 1))]
fn misuse_panics(#[case] misuse: fn(&mut BitGrid)) {
    misuse(&mut mask("#."));
}

proptest! {
    #[test]
    fn packing_keeps_every_cell(bits in masks(4)) {
        let cells = Grid::from_fn(bits.rows(), bits.cols(), |pos| bits[pos]);
        prop_assert_eq!(&bits.to_grid(false, true), &cells);
        prop_assert_eq!(&cells.mask(|&set| set), &bits);
        prop_assert_eq!(bits.to_bytes(), cells.map(|&set| u8::from(set)).into_vec());
        prop_assert_eq!(bits.to_grid("off", "on"), cells.map(|&set| if set { "on" } else { "off" }));
        prop_assert_eq!(bits.to_string().parse(), Ok(bits));
    }

    #[test]
    fn ones_and_runs(bits in masks(4)) {
        let ones = bits.shape().positions().filter(|&pos| bits[pos]).collect_vec();
        let runs = ones.chunk_by(|a, b| a.row == b.row && a.col + 1 == b.col);
        let runs = runs.map(|run| Run { row: run[0].row, cols: run[0].col..run[0].col + run.len() });
        prop_assert_eq!(bits.runs().collect_vec(), runs.collect_vec());
        prop_assert_eq!(bits.count_ones(), ones.len());
        prop_assert_eq!(bits.ones().collect_vec(), ones);
    }

    #[test]
    fn set_operations(a in masks(4), seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let b = BitGrid::from_fn(a.rows(), a.cols(), |_| rng.bool());
        let by_cell = |op: fn(bool, bool) -> bool| BitGrid::from_fn(a.rows(), a.cols(), |pos| op(a[pos], b[pos]));
        prop_assert_eq!(&a & &b, by_cell(|a, b| a && b));
        prop_assert_eq!(&a | &b, by_cell(|a, b| a || b));
        prop_assert_eq!(&a ^ &b, by_cell(|a, b| a != b));
        prop_assert_eq!(&a - &b, by_cell(|a, b| a && !b));
        prop_assert_eq!(!&a, by_cell(|a, _| !a));
    }
}

proptest! {
    #[test]
    fn neighbourhoods_come_clockwise_from_north(mask in masks(5)) {
        for (index, dir) in grid_kit::Connectivity::Eight.dirs().iter().enumerate() {
            let is_set = |pos| mask[pos] != mask.step(pos, dir).is_some_and(|next| mask[next]);
            let expected = BitGrid::from_fn(mask.rows(), mask.cols(), is_set);
            prop_assert_eq!(mask.map_neighbourhoods(|own, around| own ^ around[index]), expected);
        }
    }

    /// Narrow rows are packed as one, and wide ones apart.
    #[test]
    fn bytes_come_back(rows in 0..9_usize, cols in prop_oneof![0..140_usize, 505..520_usize], seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let bytes: Vec<u8> = (0..rows * cols).map(|_| rng.u8(..2)).collect();
        let mask = BitGrid::from_bytes(rows, cols, &bytes).unwrap();
        prop_assert_eq!(&mask, &BitGrid::from_fn(rows, cols, |pos| bytes[pos.row * cols + pos.col] == 1));
        prop_assert_eq!((&mask.to_bytes(), &mask.to_grid(0, 1).into_vec()), (&bytes, &bytes));
    }
}
