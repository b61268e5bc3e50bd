// These come first, so in rustdoc the README's links lead to the essays.
//! [`table`]: mod@table
//! [`recursive`]: mod@recursive
//!
#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod ascii;
mod decimal;
mod digits;
mod error;
mod indian;
mod money;
mod number;
mod parse;
mod phrases;
#[cfg(feature = "problem")]
pub mod problem;
pub mod recursive;
mod style;
pub mod table;
mod vocabulary;
mod words;
mod year;

use alloc::string::String;

use grid_kit::Approach;

pub use crate::decimal::Decimal;
pub use crate::digits::parse_cents;
pub use crate::error::Error;
pub use crate::money::Money;
pub use crate::number::Number;
pub use crate::parse::from_words;
pub use crate::style::Style;
pub use crate::words::Words;
pub use crate::year::year_to_words;

/// Spells an integer as the judge does, in [`Style::Title`]. [`Words`] offers the other styles.
///
/// ```
/// use integer_to_words::to_words;
///
/// assert_eq!(to_words(0), "Zero");
/// assert_eq!(to_words(i8::MIN), "Minus One Hundred Twenty Eight");
/// ```
#[must_use]
pub fn to_words(number: impl Into<Number>) -> String {
    Words::new(number, Style::Title).into()
}

/// Every approach, the default first. Costs are for a number of d digits.
///
/// ```
/// for approach in integer_to_words::APPROACHES {
///     assert_eq!((approach.solve)(&mut 1_000_010.into()), "One Million Ten");
/// }
/// ```
pub const APPROACHES: &[Approach<Number, String>] = &[
    Approach::new("table", "O(d)", "O(1)", |number| to_words(*number))
        .with_source(include_str!("table.rs")),
    Approach::new("recursive", "O(d)", "O(d)", |number| recursive::spell(*number))
        .with_source(include_str!("recursive.rs")),
];
