#![doc = include_str!("../README.md")]

mod bit_parallel;
mod live_set;
mod state_codes;

use grid_kit::Approach;
pub use grid_kit::{self, BitGrid, Edges, Grid};
pub use life_kernel::{Error as RuleError, Rule, Stepper};

pub use bit_parallel::advance;
pub use live_set::step_live_set;

/// Every approach, the default first.
pub const APPROACHES: &[Approach<Grid<u8>, ()>] = &[
    Approach::new("bit-parallel", "O(mn / w)", "O(mn / w)", step),
    Approach::new("state-codes", "O(mn)", "O(1)", state_codes::step),
    Approach::new("live-set", "O(mn)", "O(live)", live_set::step),
];

/// Advances `board` by one generation of Conway's Life, with dead cells outside it.
///
/// Any cell but 0 is alive. Afterwards every cell is 0 or 1.
pub fn step(board: &mut Grid<u8>) {
    advance(board, &Stepper::default(), 1);
}
