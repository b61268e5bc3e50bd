// These come first, so in rustdoc the README's links lead to the essays.
//! [`letter-array`]: mod@letter_array
//! [`hash-map`]: mod@hash_map
//!
#![doc = include_str!("../README.md")]

mod counts;
mod error;
pub mod hash_map;
mod layout;
pub mod letter_array;
#[cfg(feature = "problem")]
pub mod problem;

use grid_kit::Approach;

pub use crate::counts::Counts;
pub use crate::error::Error;
pub use crate::layout::Layout;

/// The fewest pushes that type a lower-case word on 8 keys. [`Layout`] takes any keys and symbols.
///
/// ```
/// use minimum_pushes::minimum_pushes;
///
/// assert_eq!(minimum_pushes("abcdefghi"), Ok(10));
/// assert!(minimum_pushes("no spaces").is_err());
/// ```
///
/// # Errors
///
/// [`Error::NotALetter`] names the first character that is not `a` to `z`.
pub fn minimum_pushes(word: &str) -> Result<u64, Error> {
    letter_array::solve(word)
}

/// Every approach, the default first. Costs are for a word of n letters.
///
/// ```
/// for approach in minimum_pushes::APPROACHES {
///     assert_eq!((approach.solve)(&mut "abcd".into()), Ok(4));
/// }
/// ```
pub const APPROACHES: &[Approach<String, Result<u64, Error>>] = &[
    Approach::new("letter-array", "O(n)", "O(1)", |word: &mut String| letter_array::solve(word))
        .with_source(include_str!("letter_array.rs")),
    Approach::new("hash-map", "O(n)", "O(1)", |word: &mut String| hash_map::solve(word))
        .with_source(include_str!("hash_map.rs")),
];
