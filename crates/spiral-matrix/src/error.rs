//! What can be wrong with a spiral.

use grid_kit::{Dir, Pos};

/// Why there is no such spiral.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The start is not a cell.
    #[error("the start {start} is outside the grid of {rows} x {cols}")]
    #[non_exhaustive]
    StartOutside {
        /// The start given.
        start: Pos,
        /// The grid's rows.
        rows: usize,
        /// The grid's columns.
        cols: usize,
    },
    /// The number of cells overflows `usize`.
    #[error("a grid of {rows} x {cols} has more than {} cells", usize::MAX)]
    #[non_exhaustive]
    TooLarge {
        /// The grid's rows.
        rows: usize,
        /// The grid's columns.
        cols: usize,
    },
    /// The first direction is a diagonal.
    #[error("a spiral starts north, east, south or west, not {0:?}")]
    Diagonal(Dir),
}
