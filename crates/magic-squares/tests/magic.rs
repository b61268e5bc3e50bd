//! Every approach against literal answers and a naive oracle.

use grid_kit::{Grid, Pos};
use itertools::{Itertools, iproduct};
use magic_squares::{APPROACHES, is_magic, positions};
use proptest::prelude::*;
use rstest::rstest;

fn oracle(square: &Grid<i32>) -> bool {
    let n = square.rows();
    let line =
        |cell: &dyn Fn(usize) -> (usize, usize)| (0..n).map(|i| square[cell(i)]).sum::<i32>();
    square.iter().copied().sorted().eq((1..).take(n * n))
        && (0..n)
            .flat_map(|k| {
                [line(&|i| (k, i)), line(&|i| (i, k)), line(&|i| (i, i)), line(&|i| (i, n - 1 - i))]
            })
            .all_equal()
}

fn assert_all_count(grid: &mut Grid<i32>, expected: usize) {
    for approach in APPROACHES {
        assert_eq!((approach.solve)(grid), expected, "{} on {grid:?}", approach.name);
    }
}

/// A magic square of odd order.
fn odd_square(n: usize) -> Grid<i32> {
    let cell = |Pos { row, col }| n * ((row + col + 1 + n / 2) % n) + (row + 2 * col + 1) % n + 1;
    Grid::from_fn(n, n, |pos| i32::try_from(cell(pos)).unwrap())
}

#[rstest]
#[case::empty(Grid::default(), 0)]
#[case::too_narrow([[8, 1], [3, 5], [4, 9]].into(), 0)]
#[case::too_short([[8, 1, 6], [3, 5, 7]].into(), 0)]
#[case::one([[8, 1, 6], [3, 5, 7], [4, 9, 2]].into(), 1)]
#[case::overlapping([[4, 3, 8, 3, 4], [9, 5, 1, 5, 9], [2, 7, 6, 7, 2]].into(), 2)]
#[case::first_lines_only([[8, 1, 6], [3, 5, 9], [4, 7, 2]].into(), 0)]
#[case::equal_sums_but_repeats([[2, 9, 4], [7, 5, 3], [6, 1, 8], [5, 5, 5], [5, 5, 5], [5, 5, 5]].into(), 1)]
#[case::equal_sums_but_out_of_range([[9, 0, 6], [2, 5, 8], [4, 10, 1]].into(), 0)]
#[case::sums_of_ten([[1, 4, 5], [6, 2, 8], [3, 9, 7]].into(), 0)]
#[case::would_overflow([[-1, i32::MAX, 0], [3, 5, 7], [4, 9, 2]].into(), 0)]
#[case::wraps_to_ten([[8, i32::MIN, 6], [3, 5, 7], [4, i32::MIN + 10, 2]].into(), 0)]
fn known_grids(#[case] mut grid: Grid<i32>, #[case] expected: usize) {
    assert_all_count(&mut grid, expected);
}

#[rstest]
#[case::empty(Grid::default(), false)]
#[case::order_one([[1]].into(), true)]
#[case::not_from_one([[2]].into(), false)]
#[case::zero([[0]].into(), false)]
#[case::least([[i32::MIN]].into(), false)]
#[case::not_square([[1, 2]].into(), false)]
#[case::repeats(Grid::new(3, 3, 5), false)]
#[case::sums_past_i32(odd_square(1701), true)]
fn known_squares(#[case] square: Grid<i32>, #[case] expected: bool) {
    assert_eq!(is_magic(&square), expected);
}

#[test]
fn every_arrangement_of_one_to_nine() {
    let mut found = 0;
    for cells in (1..=9).permutations(9) {
        let mut square = Grid::from_vec(3, 3, cells).unwrap();
        let magic = square.row(0).iter().sum::<i32>() == 15 && oracle(&square);
        assert_eq!(is_magic(&square), magic, "{square:?}");
        assert_all_count(&mut square, usize::from(magic));
        found += usize::from(magic);
    }
    assert_eq!(found, 8);
}

proptest! {
    #[test]
    fn planted_squares(rows in 3..9_usize, cols in prop_oneof![3..12_usize, 63..=68_usize, 128..=132_usize], seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut grid = Grid::from_fn(rows, cols, |_| rng.i32(0..=10));
        let mut square = odd_square(3);
        for _ in 0..rng.usize(..=cols / 2) {
            square = if rng.bool() { square.transposed() } else { square.rotated_left() };
            grid.paste((rng.usize(..rows), rng.usize(..cols)), &square);
        }
        let corners = iproduct!(0..rows - 2, 0..cols - 2).map(Pos::from);
        let expected = corners.filter(|&corner| oracle(&grid.cropped(corner, 3, 3))).collect_vec();
        prop_assert_eq!(&positions(&grid).collect_vec(), &expected);
        assert_all_count(&mut grid, expected.len());
    }

    #[test]
    fn any_order_with_two_cells_swapped(half in 0..6_usize, a: usize, b: usize) {
        let mut square = odd_square(2 * half + 1);
        prop_assert!(is_magic(&square));
        let cells = square.as_mut_slice();
        cells.swap(a % cells.len(), b % cells.len());
        prop_assert_eq!(is_magic(&square), oracle(&square));
    }
}
