//! The crate's error.

use std::io;

use crate::{BigUint, Bounds};

/// Why a pattern could not be read, run or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The reader or the writer failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A pattern file is damaged, or asks for something that is not supported.
    #[error("line {line}, column {column}: {cause}")]
    #[non_exhaustive]
    Parse {
        /// The line, from 1.
        line: usize,
        /// The character in that line, from 1.
        column: usize,
        /// What was found there, and what was expected.
        cause: String,
    },
    /// A rule is malformed or not supported.
    #[error("rule {text:?}: {cause}")]
    #[non_exhaustive]
    Rule {
        /// The start of the rule as it was written.
        text: String,
        /// What is wrong with it.
        cause: String,
    },
    /// A number of generations is negative, or not in a form that [`parse_generations`] reads.
    ///
    /// [`parse_generations`]: crate::parse_generations
    #[error("expected a whole number of generations, such as 1000, 1,000, 1e6, 10^30 or 2^100")]
    Generations,
    /// There are live cells outside a bounded grid.
    #[error("live cells lie outside the grid: the pattern is {pattern}, and the grid is {grid}")]
    #[non_exhaustive]
    OutsideGrid {
        /// The box around the live cells.
        pattern: Box<Bounds>,
        /// The grid's box.
        grid: Box<Bounds>,
    },
    /// Something is past a fixed limit, perhaps of one format. The text names it.
    #[error("{0}")]
    TooLarge(&'static str),
    /// The format holds no generation, and under this rule an odd one cannot be told from an even one.
    #[error(
        "under this B0 rule empty space is alive on odd generations, and the format cannot record that this is \
         one; use RLE (.rle) or macrocell (.mc), or save at an even generation"
    )]
    PhaseLost,
    /// A boundary cell of the pattern's file met a live cell. The universe has stopped at this
    /// generation, with the cells that the plain rule gives.
    #[error(
        "a boundary cell (state 6) acts on the pattern in generation {generation}, and no two-state rule can \
         follow that"
    )]
    #[non_exhaustive]
    Boundary {
        /// The first generation that may be wrong.
        generation: BigUint,
    },
    /// A [`Period`](crate::Period) was given with a pattern that does not have it.
    #[error("the pattern does not repeat with the period that was given")]
    WrongPeriod,
    /// A census cannot be taken on this grid or under this rule. The text says which.
    #[error("a census is not supported {0}")]
    NoCensus(&'static str),
    /// The pattern does not fit in [`Options::with_max_memory`], or the system has no more to give.
    ///
    /// [`Options::with_max_memory`]: crate::Options::with_max_memory
    #[error("the pattern does not fit in the memory allowed")]
    OutOfMemory,
    /// The observer of a run stopped it.
    #[error("the run was cancelled")]
    Cancelled,
}

/// Stands for [`Error::OutOfMemory`] on the hot paths, where an error must take no space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Full;

impl From<Full> for Error {
    fn from(_: Full) -> Self {
        Self::OutOfMemory
    }
}

/// The start of a user's text, short enough to quote.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
