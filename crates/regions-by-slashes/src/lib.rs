#![doc = include_str!("../README.md")]

mod areas;
mod corner_cycles;
mod stroke;
mod triangles;
mod upscale;

pub use grid_kit::{self, Grid};
use grid_kit::{Approach, Shape};

pub use areas::areas;
pub use corner_cycles::count;
pub use stroke::{Error, Stroke, parse};

/// Every approach, the default first. The others decline a grid that is too large to subdivide.
pub const APPROACHES: &[Approach<Grid<Stroke>, usize>] = &[
    Approach::new("corner-cycles", "O(mn)", "O(mn)", |grid| count(grid)),
    Approach::new("upscale", "O(mn)", "O(9mn)", |grid| upscale::count(grid))
        .accepting(can_subdivide),
    Approach::new("triangles", "O(mn)", "O(4mn)", |grid| triangles::count(grid))
        .accepting(can_subdivide),
];

fn can_subdivide(grid: &Grid<Stroke>) -> bool {
    Shape::new(3 * grid.rows(), 3 * grid.cols()).is_ok()
}
