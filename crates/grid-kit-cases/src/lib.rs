#![doc = include_str!("../README.md")]

mod adapter;
mod case;
mod exercise;
pub mod grids;
pub mod json;
mod paste;
pub mod picture;
mod reader;
mod rng;
mod scale;
mod shrink;
mod signature;

pub use adapter::{Adapter, Instance, Solver};
pub use case::{Argument, Case};
pub use exercise::Exercise;
/// The parts of a reader of one's own, for [`Adapter::with_reader`].
pub use grid_kit_io::notation;
pub use itertools;
pub use paste::{Parsed, Paste};
pub use rng::Rng;
pub use scale::Scale;
pub use signature::{Cells, Domain, LETTERS, LOWER_CASE, Rule, Signature, Type};
