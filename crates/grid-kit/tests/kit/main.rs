//! The kit against literal answers and brute force.

mod bits;
mod cuts;
mod dsu;
mod geometry;
mod grid;
mod holes;
mod oracle;
mod regions;
mod search;
#[cfg(feature = "serde")]
mod serde;
mod shaping;
mod weighted;
