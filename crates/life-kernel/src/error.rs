//! The crate's error.

/// Why a rule was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The rule is of a known family that this crate does not run, named here.
    #[error("{0} are not supported")]
    Unsupported(&'static str),
    /// A neighbour count is more than eight.
    #[error("a cell has 8 neighbours, not {0}")]
    Count(u8),
    /// The text is no rule.
    #[error("expected a rule such as B3/S23, 23/3, Life or HighLife")]
    Syntax,
}
