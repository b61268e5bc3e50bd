#![doc = include_str!("../README.md")]
#![expect(
    clippy::inline_always,
    reason = "code gets a back end's instructions only by being inlined into its entry point"
)]

mod adders;
mod backend;
mod band;
mod batch;
mod block;
mod board;
mod circuit;
mod error;
mod lanes;
mod logic;
mod memo;
mod rule;
mod stepper;

pub use backend::Backend;
#[doc(hidden)]
pub use block::Block;
pub use error::Error;
pub use rule::Rule;
pub use stepper::Stepper;
