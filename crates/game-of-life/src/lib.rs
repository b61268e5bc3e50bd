// These come first, so in rustdoc the README's links lead to the essays.
//! [`bit-parallel`]: mod@bit_parallel
//! [`state-codes`]: mod@state_codes
//! [`live-set`]: mod@live_set
//!
#![doc = include_str!("../README.md")]

pub mod bit_parallel;
pub mod live_set;
#[cfg(feature = "problem")]
pub mod problem;
pub mod state_codes;

use grid_kit::Approach;
pub use grid_kit::{self, BitGrid, Edges, Grid};
pub use life_kernel::{Error as RuleError, Rule, Stepper};

#[doc(inline)]
pub use bit_parallel::advance;
#[doc(inline)]
pub use live_set::step_live_set;

/// Every approach, the default first.
pub const APPROACHES: &[Approach<Grid<u8>, ()>] = &[
    Approach::new("bit-parallel", "O(mn / w)", "O(mn / w)", step)
        .with_source(include_str!("bit_parallel.rs")),
    Approach::new("state-codes", "O(mn)", "O(1)", state_codes::step)
        .with_source(include_str!("state_codes.rs")),
    Approach::new("live-set", "O(mn)", "O(live)", live_set::step)
        .with_source(include_str!("live_set.rs")),
];

/// Advances `board` by one generation of Conway's Life, with dead cells outside it.
///
/// Any cell but 0 is alive. Afterwards every cell is 0 or 1.
pub fn step(board: &mut Grid<u8>) {
    bit_parallel::step(board);
}
