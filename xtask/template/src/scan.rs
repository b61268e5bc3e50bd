//! The idea, in a sentence.
//!
//! Why it is right, in a paragraph or a few numbered steps.
//!
//! Time O(mn), space O(1).

use grid_kit::Grid;

pub(crate) fn solve(grid: &Grid<u8>) -> usize {
    grid.iter().filter(|&&cell| cell != 0).count()
}
