#![doc = include_str!("../README.md")]

mod any_order;
mod centre_five;
mod check_lines;

use grid_kit::Approach;
pub use grid_kit::{self, Grid, Pos};

pub use any_order::is_magic;
pub use centre_five::positions;

/// Every approach, the default first.
pub const APPROACHES: &[Approach<Grid<i32>, usize>] = &[
    Approach::new("centre-five", "O(mn)", "O(1)", |grid| count(grid)),
    Approach::new("check-lines", "O(mn)", "O(1)", |grid| check_lines::count(grid)),
];

/// The number of 3 x 3 windows that are magic squares of 1 to 9.
#[must_use]
pub fn count(grid: &Grid<i32>) -> usize {
    positions(grid).count()
}
