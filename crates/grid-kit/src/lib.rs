#![doc = include_str!("../README.md")]
#![cfg_attr(not(feature = "std"), no_std)]
#![expect(clippy::inline_always, reason = "`dispatch` speeds up only what is inlined into it")]

extern crate alloc;

mod approach;
mod bits;
mod dir;
mod distance;
mod dsu;
mod error;
mod grid;
mod holes;
mod lines;
mod machine;
mod morphology;
mod moves;
mod neighbours;
mod offset;
mod pathfinder;
mod pos;
mod regions;
mod search;
#[cfg(feature = "serde")]
mod serde;
mod shape;

pub use approach::Approach;
pub use bits::{BitGrid, Run, set_bits};
pub use dir::Dir;
pub use distance::Metric;
pub use dsu::Dsu;
pub use error::Error;
pub use grid::Grid;
pub use morphology::Element;
pub use moves::Moves;
pub use neighbours::{Connectivity, Edges, Neighbourhood, Neighbours};
pub use offset::Offset;
pub use pathfinder::Pathfinder;
pub use pos::Pos;
pub use regions::{Outline, Region, Regions};
pub use search::{
    BestPaths, Bfs, Cost, CostField, CutCell, Distances, Route, StateSearch, Successors, a_star,
    bfs, bfs_by_step, cheapest_path, cost_field, search_states,
};
pub use shape::Shape;

/// Cargo only builds examples. As doctests they are run too.
#[cfg(doctest)]
#[doc = concat!("```\n", include_str!("../examples/choke_points.rs"), "```")]
#[doc = concat!("```\n", include_str!("../examples/clean_mask.rs"), "```")]
#[doc = concat!("```\n", include_str!("../examples/garden.rs"), "```")]
#[doc = concat!("```\n", include_str!("../examples/holes.rs"), "```")]
#[doc = concat!("```\n", include_str!("../examples/maze.rs"), "```")]
#[doc = concat!("```\n", include_str!("../examples/minesweeper.rs"), "```")]
#[doc = concat!("```\n", include_str!("../examples/flow_field.rs"), "```")]
#[doc = concat!("```\n", include_str!("../examples/turning_maze.rs"), "```")]
#[doc = concat!("```\n", include_str!("../examples/word_search.rs"), "```")]
struct Examples;
