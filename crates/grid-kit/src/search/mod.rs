//! Searches over the cells of a grid. None of them recurses.

mod bfs;
mod cost;
mod cuts;
mod distances;
mod flood;
mod framed;
mod frontier;
mod octile;
mod trail;
mod weighted;

pub use self::bfs::{Bfs, bfs, bfs_by_step};
pub use self::cost::Cost;
pub use self::cuts::CutCell;
pub use self::distances::Distances;
pub use self::weighted::{Moves, Route, a_star, cheapest_path};
