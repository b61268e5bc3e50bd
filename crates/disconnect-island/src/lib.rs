// These come first, so in rustdoc the README's links lead to the essays.
//! [`union-find`]: mod@union_find
//! [`remove-and-flood`]: mod@remove_and_flood
//! [`tarjan`]: mod@tarjan
//!
#![doc = include_str!("../README.md")]

#[cfg(feature = "problem")]
pub mod problem;
pub mod remove_and_flood;
pub mod tarjan;
pub mod union_find;

pub use grid_kit::{self, BitGrid, Grid, Pos};
use grid_kit::{Approach, Connectivity::Four};

/// Every approach, the default first. A cell is land unless it is 0, and the grid is left unchanged.
pub const APPROACHES: &[Approach<Grid<u8>, usize>] = &[
    Approach::new("union-find", "O(mn)", "O(mn / 64 + runs)", |grid: &mut Grid<u8>| {
        min_days(&grid.mask(|&cell| cell != 0))
    })
    .with_source(include_str!("union_find.rs")),
    Approach::new("remove-and-flood", "O((mn)^2)", "O(mn)", |grid| {
        remove_and_flood::min_days(grid)
    })
    .with_source(include_str!("remove_and_flood.rs"))
    .accepting(remove_and_flood::accepts),
    Approach::new("tarjan", "O(mn)", "O(mn)", |grid| tarjan::min_days(grid))
        .with_source(include_str!("tarjan.rs")),
];

/// The fewest set cells to clear so that `land` no longer has exactly one island: 0, 1 or 2.
#[must_use]
pub fn min_days(land: &BitGrid) -> usize {
    cells_to_flood(land).len()
}

/// One smallest set of such cells, in raster order.
///
/// ```
/// use grid_kit::{BitGrid, Connectivity::Four};
///
/// let mut land: BitGrid = "###\n###".parse()?;
/// for pos in disconnect_island::cells_to_flood(&land) {
///     land.set(pos, false);
/// }
/// assert_eq!(land.regions(Four).count(), 2);
/// # Ok::<(), grid_kit::Error>(())
/// ```
#[must_use]
pub fn cells_to_flood(land: &BitGrid) -> Vec<Pos> {
    let first_cells: Vec<Pos> = land.ones().take(3).collect();
    // Scattered land nearly always has a cell on its own, which is quicker to find than the islands.
    let alone = land.map_neighbourhoods(|own, [n, _, e, _, s, _, w, _]| own & !(n | e | s | w));
    if first_cells.len() > 1 && alone.count_ones() > 0 || land.regions(Four).count() != 1 {
        return Vec::new();
    }
    // One or two cells cannot be split, only sunk.
    let [first, _, _] = first_cells[..] else { return first_cells };
    match union_find::cut_cell(land) {
        Some(cut) => vec![cut],
        // With no cut cell the first cell is on a cycle, so it has land east and south, and more
        // land beyond them. It has none north or west.
        None => vec![Pos::new(first.row, first.col + 1), Pos::new(first.row + 1, first.col)],
    }
}
