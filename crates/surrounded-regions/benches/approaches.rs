//! Noise in blocks of several sizes: from many short runs to a few long ones.

use grid_kit::Grid;

fn noise(side: usize, block: usize, open: f64) -> Grid<char> {
    let mut rng = fastrand::Rng::with_seed(130);
    let blocks = Grid::from_fn(side, side, |_| if rng.f64() < open { 'O' } else { 'X' });
    Grid::from_fn(side, side, |pos| blocks[(pos.row / block, pos.col / block)])
}

grid_kit::bench_approaches!(
    surrounded_regions::APPROACHES,
    [
        ("judge", 200 * 200, noise(200, 1, 0.75)),
        ("blocks-of-1", 2048 * 2048, noise(2048, 1, 0.75)),
        ("blocks-of-4", 2048 * 2048, noise(2048, 4, 0.75)),
        ("blocks-of-16", 2048 * 2048, noise(2048, 16, 0.75)),
        ("half-open", 2048 * 2048, noise(2048, 1, 0.5)),
    ]
);
