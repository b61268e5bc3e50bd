//! Cells drawn evenly from the three strokes.

use grid_kit::Grid;
use regions_by_slashes::Stroke::{self, Backslash, Blank, Slash};

fn uniform(side: usize) -> Grid<Stroke> {
    let mut rng = fastrand::Rng::with_seed(959);
    Grid::from_fn(side, side, |_| [Blank, Slash, Backslash][rng.usize(..3)])
}

grid_kit::bench_approaches!(
    regions_by_slashes::APPROACHES,
    [("judge", 30 * 30, uniform(30)), ("uniform", 2048 * 2048, uniform(2048))]
);
