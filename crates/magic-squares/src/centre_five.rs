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
    let (tops, lefts) = (grid.rows().saturating_sub(2), grid.cols().saturating_sub(2));
    (0..tops).flat_map(move |top| {
        let rows = [grid.row(top), grid.row(top + 1), grid.row(top + 2)];
        (0..lefts)
            .step_by(BLOCK)
            .map(move |first| first..lefts.min(first + BLOCK))
            .filter(move |block| may_hold_one(rows.map(|row| &row[block.start..block.end + 2])))
            .flatten()
            .filter(move |&left| is_one_of_the_eight(rows, left))
            .map(move |left| Pos::new(top, left))
    })
}

fn may_hold_one([above, middle, below]: [&[i32]; 3]) -> bool {
    let crosses = middle.array_windows().zip(above[1..].iter().zip(&below[1..]));
    crosses.fold(false, |found, (&[left, centre, right], (&up, &down))| {
        found | ((centre == 5) & (left.wrapping_add(right) == 10) & (up.wrapping_add(down) == 10))
    })
}

fn is_one_of_the_eight(rows: [&[i32]; 3], left: usize) -> bool {
    // The corners of all eight are even, which spares a run of 5s the comparisons.
    rows[1][left + 1] == 5
        && rows[0][left] % 2 == 0
        && SQUARES.contains(&rows.map(|row| [row[left], row[left + 1], row[left + 2]]))
}
