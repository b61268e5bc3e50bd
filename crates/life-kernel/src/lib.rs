#![doc = include_str!("../README.md")]
#![expect(
    clippy::inline_always,
    reason = "code gets a back end's instructions only by being inlined into its entry point"
)]

mod adders;
mod backend;
mod band;
mod block;
mod board;
mod lanes;
mod rule;
mod stepper;

pub use backend::Backend;
pub use block::Block;
pub use rule::{Error, Rule};
pub use stepper::Stepper;
