//! Cells drawn evenly from the judge's range, and a grid of fives, which the sieve cannot thin.

use grid_kit::Grid;

fn uniform(side: usize) -> Grid<i32> {
    let mut rng = fastrand::Rng::with_seed(840);
    Grid::from_fn(side, side, |_| rng.i32(0..=15))
}

grid_kit::bench_approaches!(
    magic_squares::APPROACHES,
    [
        ("judge", 10 * 10, uniform(10)),
        ("uniform", 2048 * 2048, uniform(2048)),
        ("all-fives", 2048 * 2048, Grid::new(2048, 2048, 5)),
    ]
);
