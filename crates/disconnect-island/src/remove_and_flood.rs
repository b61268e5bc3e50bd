//! Try every cell.
//!
//! 1. If there is not exactly one island, the answer is 0.
//! 2. Flood each land cell in turn and count the islands again. If that ever changes the count, it is 1.
//! 3. Otherwise it is 2, since two cells always do: flood the neighbours of a corner.
//!
//! Each count is a flood fill of the whole grid, so the time is O((mn)²). The space is O(mn).

use grid_kit::{Connectivity::Four, Grid};

/// This many cells of land take about a second.
const MAX_CELLS: usize = 10_000;

pub(crate) fn accepts(grid: &Grid<u8>) -> bool {
    grid.shape().area() <= MAX_CELLS
}

pub(crate) fn min_days(grid: &Grid<u8>) -> usize {
    let land = grid.map(|&cell| cell != 0);
    if islands(land.clone()) != 1 {
        return 0;
    }
    let one_is_enough = land.positions().filter(|&pos| land[pos]).any(|pos| {
        let mut flooded = land.clone();
        flooded[pos] = false;
        islands(flooded) != 1
    });
    if one_is_enough { 1 } else { 2 }
}

/// Sinks each island as it is counted.
fn islands(mut land: Grid<bool>) -> usize {
    land.positions().filter(|&pos| land.flood_fill(pos, Four, false) > 0).count()
}
