//! One generation of a half-full soup, at the judge's largest size and a large one.

use game_of_life::{APPROACHES, Grid};

fn soup(name: &str, side: usize) -> (&str, usize, Grid<u8>) {
    let mut rng = fastrand::Rng::with_seed(289);
    (name, side * side, Grid::from_fn(side, side, |_| rng.u8(..2)))
}

grid_kit::bench_approaches!(APPROACHES, [soup("judge", 25), soup("large", 1024)]);
