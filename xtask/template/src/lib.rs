// These come first, so in rustdoc the README's links lead to the essays.
//! [`scan`]: mod@scan
//!
#![doc = include_str!("../README.md")]

#[cfg(feature = "problem")]
pub mod problem;
pub mod scan;

use grid_kit::Approach;
pub use grid_kit::Grid;

/// Every approach, the default first.
pub const APPROACHES: &[Approach<Grid<u8>, usize>] =
    &[Approach::new("scan", "O(mn)", "O(1)", |grid| solve(grid)).with_source(include_str!("scan.rs"))];

/// The number of cells that are not 0.
#[must_use]
pub fn solve(grid: &Grid<u8>) -> usize {
    scan::solve(grid)
}
