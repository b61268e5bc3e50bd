// These come first, so in rustdoc the README's links lead to the essays.
//! [`clipped-legs`]: mod@clipped_legs
//! [`step-by-step`]: mod@step_by_step
//!
#![doc = include_str!("../README.md")]

pub mod clipped_legs;
mod error;
#[cfg(feature = "problem")]
pub mod problem;
mod spiral;
pub mod step_by_step;

use grid_kit::Approach;
pub use grid_kit::{self, Dir, Pos};

#[doc(inline)]
pub use clipped_legs::Cells;
pub use error::Error;
pub use spiral::{Spiral, Turn};

/// Every approach, the default first. Each collects the whole walk, so mind its length.
pub const APPROACHES: &[Approach<Spiral, Vec<Pos>>] = &[
    Approach::new("clipped-legs", "O(mn)", "O(1)", |spiral: &mut Spiral| spiral.to_vec())
        .with_source(include_str!("clipped_legs.rs")),
    Approach::new("step-by-step", "O(max(m, n)^2)", "O(1)", |spiral| step_by_step::walk(spiral))
        .with_source(include_str!("step_by_step.rs"))
        .accepting(step_by_step::accepts),
];

/// The cells of a grid of `rows` x `cols`, clockwise from `start`, east first.
///
/// # Errors
/// As [`Spiral::new`].
pub fn spiral(rows: usize, cols: usize, start: impl Into<Pos>) -> Result<Cells, Error> {
    Ok(Spiral::new(rows, cols, start)?.cells())
}
