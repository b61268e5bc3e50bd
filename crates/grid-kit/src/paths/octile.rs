//! Lengths of paths whose straight steps count 1 and whose diagonal steps count √2.

use alloc::vec::Vec;
use core::f64::consts::SQRT_2;

use crate::core::{Connectivity, Dir, Pos, Route, narrow};

// Whole costs make equal paths tie exactly. Their ratio is close enough to √2 to order any two paths
// on any grid.
pub(super) const STRAIGHT: u64 = 1_311_738_121;
pub(super) const DIAGONAL: u64 = 1_855_077_841;

/// The cost of crossing that many rows and columns where there are no walls, if a diagonal step
/// costs `diagonal` and a straight one [`STRAIGHT`].
#[inline]
pub(super) fn distance((rows, cols): (usize, usize), diagonal: u64) -> u64 {
    rows.max(cols) as u64 * STRAIGHT + rows.min(cols) as u64 * (diagonal - STRAIGHT)
}

#[inline]
pub(super) fn step_cost(dir: Dir) -> u64 {
    if dir.is_diagonal() { DIAGONAL } else { STRAIGHT }
}

#[inline]
pub(super) fn is_diagonal(from: Pos, to: Pos) -> bool {
    from.row != to.row && from.col != to.col
}

/// The route through `cells`, of whose steps that many are diagonal.
pub(super) fn route(cells: Vec<Pos>, diagonals: usize) -> Route<f64> {
    let straights = cells.len() - 1 - diagonals;
    Route { cost: f64::from(narrow(straights)) + f64::from(narrow(diagonals)) * SQRT_2, cells }
}

/// A way with one bend, if `can_step` allows either of the two. On clipped edges nothing is shorter, so
/// most short queries need no search.
#[inline(always)]
pub(super) fn direct_route(
    from: Pos,
    to: Pos,
    connectivity: Connectivity,
    mut can_step: impl FnMut(Pos, Dir) -> bool,
) -> Option<Route<f64>> {
    use Dir::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};
    let [tall, wide] =
        [from.row.abs_diff(to.row), from.col.abs_diff(to.col)].map(usize::cast_signed);
    let (down, right) = (usize::from(to.row > from.row), usize::from(to.col > from.col));
    let (upright, level) = ([North, South][down], [West, East][right]);
    let (one, other, diagonals) = if connectivity == Connectivity::Four {
        ((upright, tall), (level, wide), 0)
    } else {
        let diagonal = [[NorthWest, NorthEast], [SouthWest, SouthEast]][down][right];
        let straight = if tall > wide { upright } else { level };
        ((diagonal, tall.min(wide)), (straight, (tall - wide).abs()), tall.min(wide))
    };
    let legs = [[one, other], [other, one]].into_iter().find(|legs| {
        let end = legs.iter().try_fold(from, |pos, &(dir, steps)| {
            (0..steps).try_fold(pos, |pos, _| can_step(pos, dir).then(|| pos.moved(dir.offset())))
        });
        end.is_some()
    })?;
    let (mut cells, mut pos) = (Vec::with_capacity((one.1 + other.1).unsigned_abs() + 1), from);
    for (dir, steps) in legs {
        cells.extend((0..steps).map(|step| pos.moved(dir * step)));
        pos = pos.moved(dir * steps);
    }
    cells.push(to);
    Some(route(cells, diagonals.unsigned_abs()))
}
