//! Test each window against the definition.
//!
//! 1. Each cell must be from 1 to 9, and new. Nine such cells are each of 1 to 9 once.
//! 2. They add up to 45, so three equal rows have 15 each, and so must every other line.
//!
//! All eight lines are needed: checking just the first row, the first column and the diagonals lets
//! 520 false squares through. The range is checked first, so no sum can overflow.
//!
//! Time O(mn), space O(1).

use grid_kit::Grid;

pub(crate) fn count(grid: &Grid<i32>) -> usize {
    grid.windows().filter(|&(_, window)| is_magic(window)).count()
}

fn is_magic(window: [&[i32; 3]; 3]) -> bool {
    let mut seen = 0_u16;
    for &cell in window.into_iter().flatten() {
        if !(1..=9).contains(&cell) || seen & 1 << cell != 0 {
            return false;
        }
        seen |= 1 << cell;
    }
    let [top, middle, bottom] = window;
    window.iter().all(|row| row.iter().sum::<i32>() == 15)
        && (0..3).all(|col| top[col] + middle[col] + bottom[col] == 15)
        && top[0] + middle[1] + bottom[2] == 15
        && top[2] + middle[1] + bottom[0] == 15
}
