//! Years, which are said in two halves.

use alloc::format;
use alloc::string::String;

use crate::{Style, Words};

/// A year as it is said. One before year 0 ends in "BC".
///
/// ```
/// use integer_to_words::{Style, year_to_words};
///
/// assert_eq!(year_to_words(1984, Style::Us), "nineteen eighty-four");
/// assert_eq!(year_to_words(1905, Style::Us), "nineteen oh-five");
/// assert_eq!(year_to_words(2005, Style::Uk), "two thousand and five");
/// ```
#[must_use]
pub fn year_to_words(year: i32, style: Style) -> String {
    let say = |number: u32| Words::new(number, style);
    let (hundred, oh) = if style == Style::Title { ("Hundred", "Oh ") } else { ("hundred", "oh-") };
    let era = if year < 0 { " BC" } else { "" };
    let year = year.unsigned_abs();
    match (year / 100, year % 100) {
        (0 | 100.., _) => format!("{}{era}", say(year)),
        (century, ..10) if century % 10 == 0 => format!("{}{era}", say(year)),
        (century, 0) => format!("{} {hundred}{era}", say(century)),
        (century, rest @ ..10) => format!("{} {oh}{}{era}", say(century), say(rest)),
        (century, rest) => format!("{} {}{era}", say(century), say(rest)),
    }
}
