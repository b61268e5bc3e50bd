//! Walk the spiral as the problem tells it, and note the steps that land on the grid.
//!
//! The legs are 1, 1, 2, 2, 3, 3 and so on long, with a turn after each. The walk covers the whole
//! plane without meeting a cell twice, so it can stop as soon as it has `rows * cols` cells.
//!
//! It must get as far as the furthest edge in every direction, so the time is O(max(m, n)²): a grid
//! of 1 x 10,000 can take 400 million steps. The space is O(1) beside the answer.

use grid_kit::Pos;

use crate::Spiral;

/// At this side, a walk from a corner takes a billion steps.
const MAX_SIDE: usize = 1 << 14;

pub(crate) fn accepts(spiral: &Spiral) -> bool {
    spiral.rows.max(spiral.cols) <= MAX_SIDE
}

pub(crate) fn walk(spiral: &Spiral) -> Vec<Pos> {
    let (dirs, total) = (spiral.dirs(), spiral.rows * spiral.cols);
    let mut cells = Vec::with_capacity(total);
    let mut pos = spiral.start;
    cells.push(pos);
    let mut leg = 0;
    while cells.len() < total {
        let step = dirs[leg % 4].offset();
        for _ in 0..=leg / 2 {
            // Above or left of the grid a coordinate wraps to a huge one, which is outside too.
            pos = Pos::new(
                pos.row.wrapping_add_signed(step.rows),
                pos.col.wrapping_add_signed(step.cols),
            );
            if pos.row < spiral.rows && pos.col < spiral.cols {
                cells.push(pos);
            }
        }
        leg += 1;
    }
    cells
}
