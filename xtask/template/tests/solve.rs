//! Every approach against literal answers and a naive oracle.

use grid_kit::Grid;
use itertools::iproduct;
use proptest::prelude::*;
use rstest::rstest;

/// The plainest way to the answer, with none of the kit's searches.
fn oracle(grid: &Grid<u8>) -> usize {
    iproduct!(0..grid.rows(), 0..grid.cols()).map(|pos| usize::from(grid[pos])).sum()
}

fn assert_all_give(grid: &Grid<u8>, expected: usize) {
    for approach in crate_name::APPROACHES {
        assert_eq!((approach.solve)(&mut grid.clone()), expected, "{} on\n{grid}", approach.name);
    }
}

#[rstest]
#[case::empty(Grid::default(), 0)]
#[case::corner([[1, 0], [1, 1]].into(), 3)]
fn known_grids(#[case] grid: Grid<u8>, #[case] expected: usize) {
    assert_all_give(&grid, expected);
}

#[test]
fn every_grid_to_four_by_four() {
    for (rows, cols) in iproduct!(0..=4, 0..=4) {
        for bits in 0..1_usize << (rows * cols) {
            let grid = Grid::from_fn(rows, cols, |p| [0, 1][bits >> (p.row * cols + p.col) & 1]);
            assert_all_give(&grid, oracle(&grid));
        }
    }
}

proptest! {
    #[test]
    fn random_grids(rows in 1..9_usize, cols in 60..130_usize, seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let grid = Grid::from_fn(rows, cols, |_| rng.u8(..2));
        assert_all_give(&grid, oracle(&grid));
    }
}
