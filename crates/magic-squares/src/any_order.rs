//! The definition of a normal magic square, for any order.

use std::mem;

use grid_kit::Grid;

/// Whether `square` is n x n, holds each of 1 to n² once, and has the same sum along every row,
/// every column and both diagonals. The empty grid is not magic. O(n²) time and space.
///
/// ```
/// use grid_kit::Grid;
/// use magic_squares::is_magic;
///
/// assert!(is_magic(&Grid::from([[16, 3, 2, 13], [5, 10, 11, 8], [9, 6, 7, 12], [4, 15, 14, 1]])));
/// assert!(!is_magic(&Grid::from([[1, 2], [3, 4]])));
/// ```
#[must_use]
pub fn is_magic(square: &Grid<i32>) -> bool {
    let order = square.rows();
    if order == 0 || square.cols() != order || !counts_up_from_one(square.as_slice()) {
        return false;
    }
    let first = sum(square.row(0));
    square.iter_rows().all(|row| sum(row) == first)
        && square.iter_cols().all(|col| sum(col) == first)
        && sum((0..order).map(|i| &square[(i, i)])) == first
        && sum((0..order).map(|i| &square[(i, order - 1 - i)])) == first
}

/// Whether `cells` are each of 1 to their number once.
fn counts_up_from_one(cells: &[i32]) -> bool {
    let mut seen = vec![false; cells.len()];
    cells.iter().all(|&cell| {
        let slot = usize::try_from(i64::from(cell) - 1).ok().and_then(|index| seen.get_mut(index));
        slot.is_some_and(|seen| !mem::replace(seen, true))
    })
}

fn sum<'a>(line: impl IntoIterator<Item = &'a i32>) -> i64 {
    line.into_iter().copied().map(i64::from).sum()
}
