//! The crate's error.

/// Why a rule was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The rule is of a known family that cannot be run, or that only a [`GeneralRule`](crate::GeneralRule)
    /// can hold. It is named here.
    #[error("{0} are not supported")]
    Unsupported(&'static str),
    /// A neighbour count is more than eight.
    #[error("a cell has 8 neighbours, not {0}")]
    Count(u8),
    /// A count is more than a hexagonal or von Neumann cell has.
    #[error("in this neighbourhood a cell has {most} neighbours, not {count}")]
    #[non_exhaustive]
    SmallerNeighbourhood {
        /// The count in the rule.
        count: u8,
        /// The neighbours that there are.
        most: u32,
    },
    /// A Hensel letter follows a count that has no such arrangement.
    #[error("{count} neighbours have no arrangement called {letter:?}")]
    #[non_exhaustive]
    Letter {
        /// The count before it.
        count: u8,
        /// The letter.
        letter: char,
    },
    /// What follows `MAP` is no table.
    #[error("expected 86, 22 or 6 characters of base 64 after MAP")]
    Map,
    /// The text is no rule.
    #[error("expected a rule such as B3/S23, 23/3, Life or HighLife")]
    Syntax,
}
