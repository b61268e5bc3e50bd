//! Why a text is not a number.

use alloc::string::String;

use crate::Number;

/// Why words or digits could not be read. Columns count characters from 1.
///
/// ```
/// use integer_to_words::{Error, from_words};
///
/// let error = from_words::<u32>("fourty").unwrap_err();
/// assert!(matches!(error, Error::UnknownWord { column: 1, .. }));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text holds no number at all.
    #[error("expected a number, found none")]
    Empty,
    /// A word that is part of no number.
    #[error("{word:?} at column {column} is not a number word")]
    #[non_exhaustive]
    UnknownWord {
        /// The word as written.
        word: String,
        /// Where it starts.
        column: usize,
    },
    /// A number word where it makes no sense.
    #[error("{word:?} at column {column} cannot {}", match after {
        Some(after) => alloc::format!("follow {after:?}"),
        None => "begin a number".into(),
    })]
    #[non_exhaustive]
    MisplacedWord {
        /// The word as written.
        word: String,
        /// Where it starts.
        column: usize,
        /// The earlier word that rules it out, unless it is the first.
        after: Option<String>,
    },
    /// The text ends on a word that needs more, such as "and".
    #[error("expected a number word after {word:?} at column {column}")]
    #[non_exhaustive]
    Unfinished {
        /// The last word as written.
        word: String,
        /// Where it starts.
        column: usize,
    },
    /// Something else among digits.
    #[error("expected a digit at column {column}, found {found:?}")]
    #[non_exhaustive]
    NotADigit {
        /// The character.
        found: char,
        /// Where it is.
        column: usize,
    },
    /// A comma among digits that is not a thousands separator.
    #[error("the comma at column {column} does not separate thousands; decimals follow a point")]
    #[non_exhaustive]
    MisplacedComma {
        /// Where it is.
        column: usize,
    },
    /// An amount of money such as 1.500, which is fifteen hundred in much of the world.
    #[error(
        "the amount is ambiguous: the point may separate thousands or decimals; \
         write it with no point, or with two decimals"
    )]
    AmbiguousPoint,
    /// An amount of money with a fraction of a cent.
    #[error("expected one or two digits after the point; an amount is never rounded")]
    FractionOfCent,
    /// A number with a fraction, where an integer was asked for.
    #[error("the number has a fraction; expected a whole number")]
    NotWhole,
    /// A number that no primitive integer type holds.
    #[error("the number is too large; expected {} to {}", i128::MIN, u128::MAX)]
    TooLarge,
    /// A number that the requested type does not hold.
    #[error("{number} does not fit in {target}")]
    #[non_exhaustive]
    OutOfRange {
        /// The number.
        number: Number,
        /// The type's name.
        target: &'static str,
    },
}

/// Lets [`from_words`](crate::from_words) return a [`Number`] itself, which cannot fail to fit.
impl From<core::convert::Infallible> for Error {
    fn from(never: core::convert::Infallible) -> Self {
        match never {}
    }
}

macro_rules! narrow {
    ($($int:ty),+) => {$(
        impl TryFrom<Number> for $int {
            type Error = Error;

            fn try_from(number: Number) -> Result<Self, Error> {
                number.narrow().ok_or(Error::OutOfRange { number, target: stringify!($int) })
            }
        }
    )+};
}

narrow!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
