//! Searches over the cells of a grid. None of them recurses.

mod best_paths;
mod bfs;
mod cell_map;
mod cost;
mod cuts;
mod dijkstra;
mod distances;
mod flood;
pub(crate) mod framed;
mod frontier;
mod hash_map;
pub(crate) mod octile;
mod queue;
mod row_runs;
mod state_table;
mod states;
mod trail;
mod unweighted;
mod weighted;

pub use self::best_paths::BestPaths;
pub use self::bfs::{Bfs, bfs, bfs_by_step};
pub use self::cost::Cost;
pub use self::cuts::CutCell;
pub use self::dijkstra::{CostField, cost_field};
pub use self::distances::Distances;
pub use self::states::{StateSearch, Successors, search_states};
pub use self::weighted::{Route, a_star, cheapest_path};
