// These come first, so in rustdoc the README's links lead to the essays.
//! [`centre-five`]: mod@centre_five
//! [`check-lines`]: mod@check_lines
//!
#![doc = include_str!("../README.md")]

mod any_order;
pub mod centre_five;
pub mod check_lines;
#[cfg(feature = "problem")]
pub mod problem;

use grid_kit::Approach;
pub use grid_kit::{self, Grid, Pos};

pub use any_order::is_magic;
#[doc(inline)]
pub use centre_five::positions;

/// Every approach, the default first.
pub const APPROACHES: &[Approach<Grid<i32>, usize>] = &[
    Approach::new("centre-five", "O(mn)", "O(1)", |grid| count(grid))
        .with_source(include_str!("centre_five.rs")),
    Approach::new("check-lines", "O(mn)", "O(1)", |grid| check_lines::count(grid))
        .with_source(include_str!("check_lines.rs")),
];

/// The number of 3 x 3 windows that are magic squares of 1 to 9.
#[must_use]
pub fn count(grid: &Grid<i32>) -> usize {
    positions(grid).count()
}
