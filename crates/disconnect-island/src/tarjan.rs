//! One day is enough exactly when the island has a cut vertex, and one depth-first search finds those.
//!
//! The search gives each cell a discovery time, and a *low link*: the earliest time next to the cell
//! or to anything discovered from it. If a child's low link is not earlier than its parent's time,
//! nothing in that branch leads round the parent, so the parent is a cut vertex. The root has no
//! earlier cell to be cut from, and is one only if it has two children.
//!
//! Looking for bridges is not enough. Here every edge is on a cycle, yet the middle cell is a cut:
//!
//! ```text
//! ##.
//! ###
//! .##
//! ```
//!
//! The search itself is the kit's `cut_cells`, which keeps its own stack. Time and space are O(mn).

use grid_kit::{BitGrid, CutCell, Pos};

pub(crate) fn cut_cell(land: &BitGrid) -> Option<Pos> {
    land.cut_cells().first().map(CutCell::pos)
}
