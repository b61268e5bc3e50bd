//! The kit against literal answers and brute force.

mod bits;
mod cuts;
mod dsu;
mod geometry;
mod grid;
mod holes;
mod lines;
mod natural;
mod oracle;
mod pathfinder;
mod regions;
mod search;
#[cfg(feature = "serde")]
mod serde;
mod shaping;
mod states;
mod weighted;
