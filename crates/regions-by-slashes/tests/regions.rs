//! Every approach against literal answers and a naive oracle.

use grid_kit::Grid;
use itertools::{Itertools, iproduct, repeat_n};
use proptest::prelude::*;
use regions_by_slashes::Stroke::{self, Backslash, Blank, Slash};
use regions_by_slashes::{APPROACHES, areas, count, parse};
use rstest::rstest;

const STROKES: [Stroke; 3] = [Blank, Slash, Backslash];

/// Numbers each half cell, and lets the lower number win across every open side until none changes.
fn oracle(grid: &Grid<Stroke>) -> Vec<f64> {
    let left = |r, c| 2 * (r * grid.cols() + c);
    let top = |r, c| left(r, c) + usize::from(grid[(r, c)] == Backslash);
    let bottom = |r, c| left(r, c) + usize::from(grid[(r, c)] == Slash);
    let mut open = Vec::new();
    for (r, c) in iproduct!(0..grid.rows(), 0..grid.cols()) {
        open.extend((grid[(r, c)] == Blank).then(|| (left(r, c), left(r, c) + 1)));
        open.extend((c > 0).then(|| (left(r, c), left(r, c) - 1)));
        open.extend((r > 0).then(|| (top(r, c), bottom(r - 1, c))));
    }
    let mut names = (0..2 * grid.rows() * grid.cols()).collect_vec();
    while open.iter().any(|&(a, b)| names[a] != names[b]) {
        for &(a, b) in open.iter().chain(open.iter().rev()) {
            let lower = names[a].min(names[b]);
            (names[a], names[b]) = (lower, lower);
        }
    }
    names
        .iter()
        .sorted()
        .chunk_by(|&&name| name)
        .into_iter()
        .map(|(_, halves)| halves.map(|_| 0.5).sum())
        .collect()
}

fn assert_all_give(grid: &mut Grid<Stroke>, expected: &[f64]) {
    assert_eq!(areas(grid), expected, "\n{grid}");
    for approach in APPROACHES {
        assert!((approach.accepts)(grid));
        assert_eq!((approach.solve)(grid), expected.len(), "{} on\n{grid}", approach.name);
    }
}

#[rstest]
#[case::no_rows(&[], &[])]
#[case::no_columns(&["", ""], &[])]
#[case::blank(&[" "], &[1.0])]
#[case::spaces_are_cells(&["  ", " /"], &[3.5, 0.5])]
#[case::one_row(&["/ /"], &[0.5, 2.0, 0.5])]
#[case::one_column(&["/", r"\"], &[0.5, 1.0, 0.5])]
#[case::a_loose_end_cuts_nothing(&[r"\ ", "  "], &[4.0])]
#[case::a_narrow_lane(&["//", "/ "], &[0.5, 1.5, 2.0])]
#[case::cross(&[r"\/", r"/\"], &[1.0, 1.0, 1.0, 1.0])]
#[case::island(&["    ", r" /\ ", r" \/ ", "    "], &[14.0, 2.0])]
fn known_grids(#[case] rows: &[&str], #[case] expected: &[f64]) {
    let mut grid = parse(rows).unwrap();
    assert_eq!(grid.to_string(), rows.join("\n"));
    assert_all_give(&mut grid, expected);
}

#[rstest]
#[case(&["//", "/|"], r"row 1, column 1: expected '/', '\' or a space, found '|'")]
#[case(&["/ ", "/"], "row 1 has length 1, but row 0 has length 2")]
fn bad_rows(#[case] rows: &[&str], #[case] message: &str) {
    assert_eq!(parse(rows).unwrap_err().to_string(), message);
}

#[rstest]
#[case::most_rows(357_913_941, 0, true)]
#[case::too_many_rows(357_913_942, 0, false)]
#[case::too_many_cols(0, 357_913_942, false)]
fn only_the_default_takes_what_cannot_be_tripled(
    #[case] rows: usize,
    #[case] cols: usize,
    #[case] others: bool,
) {
    let grid = Grid::new(rows, cols, Blank);
    assert_eq!(
        APPROACHES.iter().map(|approach| (approach.accepts)(&grid)).collect_vec(),
        [true, others, others]
    );
}

#[test]
fn every_grid_to_nine_cells() {
    for (rows, cols) in iproduct!(1..=4, 1..=4).filter(|(rows, cols)| rows * cols <= 9) {
        for cells in repeat_n(STROKES, rows * cols).multi_cartesian_product() {
            let mut grid = Grid::from_vec(rows, cols, cells).unwrap();
            let expected = oracle(&grid);
            assert_all_give(&mut grid, &expected);
        }
    }
}

#[test]
fn a_winding_maze_needs_no_deep_stack() {
    // Long diagonal walls, each with one gap, by turns at its upper and its lower end.
    let maze = Grid::from_fn(2048, 2048, |pos| {
        let upper_end = pos.row == 0 || pos.col == 2047;
        let lower_end = pos.col == 0 || pos.row == 2047;
        if [upper_end, lower_end][(pos.row + pos.col) % 2] { Blank } else { Slash }
    });
    assert_eq!((count(&maze), areas(&maze)), (1, vec![2048.0 * 2048.0]));
}

proptest! {
    #[test]
    fn random_grids(rows in 1..10_usize, cols in prop_oneof![1..12_usize, 63..=65_usize, Just(128)], fewest in 0..2_usize, seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut grid = Grid::from_fn(rows, cols, |_| STROKES[rng.usize(fewest..3)]);
        let expected = oracle(&grid);
        assert_all_give(&mut grid, &expected);
    }
}
