//! Noise, at the judge's size and at a large one.

use crate_name::{APPROACHES, Grid};

fn noise(name: &str, side: usize) -> (&str, usize, Grid<u8>) {
    let mut rng = fastrand::Rng::with_seed(1);
    (name, side * side, Grid::from_fn(side, side, |_| rng.u8(..2)))
}

grid_kit::bench_approaches!(APPROACHES, [noise("judge", 30), noise("large", 2048)]);
