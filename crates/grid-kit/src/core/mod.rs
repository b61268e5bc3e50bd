//! Grids, neighbours, union-find and breadth-first search. Nothing here uses `masks` or `paths`.

mod approach;
pub(crate) mod bfs;
pub(crate) mod bits;
mod cost_field;
mod dir;
mod dsu;
mod error;
pub(crate) mod fifo;
pub(crate) mod framed;
mod grid;
pub(crate) mod machine;
mod moves;
mod neighbours;
mod offset;
mod pos;
mod route;
#[cfg(feature = "serde")]
mod serde;
mod shape;
pub(crate) mod trail;
mod word;

pub use self::approach::Approach;
pub use self::bfs::{Bfs, bfs, bfs_by_step};
pub use self::bits::{BitGrid, Run};
pub use self::cost_field::CostField;
pub(crate) use self::cost_field::Costs;
pub use self::dir::Dir;
pub use self::dsu::Dsu;
pub use self::error::Error;
pub(crate) use self::error::or_panic;
pub use self::grid::Grid;
pub use self::word::set_bits;
// For the crates above the kit. They are not part of the stable API.
#[cfg(feature = "pool")]
#[doc(hidden)]
pub use self::machine::threads;
#[doc(hidden)]
pub use self::machine::{dispatch, prefer_huge_pages};
pub use self::moves::{Connectivity, Edges, Moves};
pub use self::neighbours::Neighbours;
pub use self::offset::Offset;
pub use self::pos::Pos;
pub use self::route::Route;
pub use self::shape::Shape;
pub(crate) use self::shape::narrow;
#[doc(hidden)]
pub use self::word::pack_word;
