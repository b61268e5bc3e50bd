//! Capturing is hole filling: the walls are a mask, and a surrounded region is a hole in it.
//!
//! 1. Pack the board into one bit a cell, set for a wall.
//! 2. Ask the kit for the holes. It follows whole runs of open cells, a word at a time, and never
//!    visits a single cell.
//! 3. Write walls over the holes.
//!
//! A hole is by definition an open region that the border cannot reach, so these are the captured
//! cells. Steps 1 and 3 are O(mn) with no branch on a cell; step 2 is O(mn / 64 + runs), and so is
//! the memory.

use grid_kit::{Connectivity, Grid};

/// Writes `wall` over every region of `open` cells that does not reach the border, and returns how
/// many cells that was. `connectivity` is that of the open cells; all other cells enclose.
///
/// ```
/// use grid_kit::{Connectivity::{Eight, Four}, Grid};
/// use surrounded_regions::capture_with;
///
/// let mut image = Grid::from([[0, 9, 9], [9, 0, 9], [9, 9, 9]]);
/// assert_eq!(capture_with(&mut image, &0, 255, Eight), 0); // It leaks out at the corner.
/// assert_eq!(capture_with(&mut image, &0, 255, Four), 1);
/// assert_eq!(image[(1, 1)], 255);
/// ```
pub fn capture_with<T: Clone + PartialEq>(
    board: &mut Grid<T>,
    open: &T,
    wall: T,
    connectivity: Connectivity,
) -> usize {
    let holes = board.mask(|cell| cell != open).holes(connectivity);
    holes.paint(board, wall);
    holes.count_ones()
}
