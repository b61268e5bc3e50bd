//! Look for what every magic square has, then compare with the only eight there are.
//!
//! Each line sums to 15. The four lines through the centre sum to 60 and hold every cell once, the
//! centre three times more: 45 + 3c = 60, so c = 5 and opposite cells add up to 10. Trying the few
//! ways to place those pairs leaves one square, with its turns and reflections.
//!
//! 1. Sieve a block of windows for a 5 whose two straight pairs each make 10. With no branch in it,
//!    this loop becomes vector code, and on most grids hardly a block passes.
//! 2. In a block that does, compare each window with the eight squares.
//!
//! Time O(mn), space O(1).

use grid_kit::{Grid, Pos};

/// Windows sieved at once.
const BLOCK: usize = 64;

const SQUARES: [[[i32; 3]; 3]; 8] = [
    [[2, 7, 6], [9, 5, 1], [4, 3, 8]],
    [[2, 9, 4], [7, 5, 3], [6, 1, 8]],
    [[4, 3, 8], [9, 5, 1], [2, 7, 6]],
    [[4, 9, 2], [3, 5, 7], [8, 1, 6]],
    [[6, 1, 8], [7, 5, 3], [2, 9, 4]],
    [[6, 7, 2], [1, 5, 9], [8, 3, 4]],
    [[8, 1, 6], [3, 5, 7], [4, 9, 2]],
    [[8, 3, 4], [1, 5, 9], [6, 7, 2]],
];

/// The top-left cell of each 3 x 3 window that is a magic square of 1 to 9, lazily, in raster order.
///
/// ```
/// use grid_kit::{Grid, Pos};
///
/// let grid = Grid::from([[0, 0, 0], [8, 1, 6], [3, 5, 7], [4, 9, 2]]);
/// assert_eq!(magic_squares::positions(&grid).next(), Some(Pos::new(1, 0)));
/// ```
pub fn positions(grid: &Grid<i32>) -> impl Iterator<Item = Pos> + Clone {
    // The rows are taken as one, so that short ones make full blocks. A window is then three stretches a
    // row apart, and those that run off the right edge are dropped at the end.
    let (cells, cols) = (grid.as_slice(), grid.cols());
    let windows = cells.len().saturating_sub(2 * cols + 2);
    let stretches =
        move |first: usize, len: usize| [0, 1, 2].map(|row| &cells[first + row * cols..][..len]);
    (0..windows)
        .step_by(BLOCK)
        .map(move |first| first..windows.min(first + BLOCK))
        .filter(move |block| may_hold_one(stretches(block.start, block.len() + 2)))
        .flatten()
        .filter(move |&first| {
            cells[first + cols + 1] == 5 && is_one_of_the_eight(stretches(first, 3))
        })
        .map(move |first| Pos::new(first / cols, first % cols))
        .filter(move |pos| pos.col + 2 < cols)
}

fn may_hold_one([above, middle, below]: [&[i32]; 3]) -> bool {
    let crosses = middle.array_windows().zip(above[1..].iter().zip(&below[1..]));
    crosses.fold(false, |found, (&[left, centre, right], (&up, &down))| {
        found | ((centre == 5) & (left.wrapping_add(right) == 10) & (up.wrapping_add(down) == 10))
    })
}

fn is_one_of_the_eight(rows: [&[i32]; 3]) -> bool {
    // Their opposite corners are even and make 10, which spares most windows the comparisons.
    rows[0][0] % 2 == 0
        && rows[0][0].wrapping_add(rows[2][2]) == 10
        && SQUARES.contains(&rows.map(|row| [row[0], row[1], row[2]]))
}
