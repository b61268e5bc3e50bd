//! Islands with no cut cell, so that no approach can stop early, and noise, where all of them do.

use grid_kit::Grid;

/// Lanes one cell wide round a lake at every other cell: nearly all the land must be examined.
fn lakes(side: usize) -> Grid<u8> {
    Grid::from_fn(side, side, |pos| u8::from(pos.row % 2 == 0 || pos.col % 2 == 0))
}

fn noise(side: usize) -> Grid<u8> {
    let mut rng = fastrand::Rng::with_seed(1568);
    Grid::from_fn(side, side, |_| u8::from(rng.bool()))
}

grid_kit::bench_approaches!(
    disconnect_island::APPROACHES,
    [
        ("judge", 30 * 30, Grid::new(30, 30, 1)),
        ("judge-noise", 30 * 30, noise(30)),
        ("all-land", 2048 * 2048, Grid::new(2048, 2048, 1)),
        ("lakes", 2047 * 2047, lakes(2047)),
    ]
);
