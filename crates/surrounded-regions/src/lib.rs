#![doc = include_str!("../README.md")]

mod border_bfs;
mod runs;

use grid_kit::Approach;
pub use grid_kit::{self, Connectivity, Grid};

pub use runs::capture_with;

/// Every approach, the default first. Each returns the number of cells captured.
pub const APPROACHES: &[Approach<Grid<char>, usize>] = &[
    Approach::new("runs", "O(mn)", "O(mn / 64 + runs)", capture),
    Approach::new("border-bfs", "O(mn)", "O(mn)", border_bfs::capture),
];

/// Turns to `X` every 4-connected region of `O` that does not reach the border, and returns how
/// many cells changed. Any other character is a wall, as `X` is.
pub fn capture(board: &mut Grid<char>) -> usize {
    capture_with(board, &'O', 'X', Connectivity::Four)
}
