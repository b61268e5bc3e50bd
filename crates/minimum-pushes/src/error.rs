//! What can go wrong in building or pricing a layout.

/// Why there is no layout or no total.
///
/// ```
/// let error = minimum_pushes::minimum_pushes("abC").unwrap_err();
/// assert_eq!(error.to_string(), "character 3 is 'C'; expected a letter from a to z");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The judge's word holds something other than `a` to `z`.
    #[error("character {column} is {found:?}; expected a letter from a to z")]
    #[non_exhaustive]
    NotALetter {
        /// The character.
        found: char,
        /// Its place in the word, from 1.
        column: usize,
    },
    /// A layout was asked for with no keys.
    #[error("a keypad needs at least one key")]
    NoKeys,
    /// A symbol was put on a layout twice.
    #[error("{symbol} is on the layout twice")]
    #[non_exhaustive]
    RepeatedSymbol {
        /// The symbol, as `Debug` shows it.
        symbol: String,
    },
    /// The text has a symbol that the layout cannot type.
    #[error("{symbol} is on no key of the layout")]
    #[non_exhaustive]
    MissingSymbol {
        /// The symbol, as `Debug` shows it.
        symbol: String,
    },
    /// The total reaches `u64::MAX`.
    #[error("the total number of pushes does not fit in 64 bits")]
    Overflow,
}
