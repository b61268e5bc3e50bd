//! Reading digits as people write them: whole numbers, decimals and amounts of money.

use core::str::FromStr;

use crate::{Decimal, Error, Number};

impl FromStr for Number {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (negative, digits) = split_sign(text)?;
        Self::new(negative, read_whole(text, digits)?).ok_or(Error::TooLarge)
    }
}

impl FromStr for Decimal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (negative, whole, fraction) = read_decimal(text, text)?;
        Self::new(negative, whole, fraction.into())
    }
}

/// Whether `number`, a slice of `text`, is negative, its whole part, and the digits after its point.
pub(crate) fn read_decimal<'a>(
    text: &str,
    number: &'a str,
) -> Result<(bool, u128, &'a str), Error> {
    let (negative, digits) = split_sign(number)?;
    let (whole, fraction) = split_point(text, digits)?;
    Ok((negative, read_whole(text, whole)?, fraction))
}

/// Reads an amount such as `$1,234.5` as a number of cents, for [`Money`](crate::Money).
///
/// ```
/// use integer_to_words::{Error, parse_cents};
///
/// assert_eq!(parse_cents("-$1,234.5"), Ok((-123_450).into()));
/// assert_eq!(parse_cents("1.500"), Err(Error::AmbiguousPoint));
/// ```
///
/// # Errors
/// If it is not a number, has a fraction of a cent, or has a point that could separate thousands.
pub fn parse_cents(text: &str) -> Result<Number, Error> {
    let (negative, digits) = split_sign(text.trim().trim_matches('$'))?;
    let (whole, fraction) = split_point(text, digits.strip_prefix('$').unwrap_or(digits))?;
    let dollars = read_whole(text, whole)?;
    if (1..1000).contains(&dollars) && fraction.len() == 3 {
        return Err(Error::AmbiguousPoint);
    }
    // A spreadsheet may pad the decimals with zeros.
    let cents = match *fraction.trim_end_matches('0').as_bytes() {
        [] => 0,
        [tens] => 10 * (tens - b'0'),
        [tens, ones] => 10 * (tens - b'0') + (ones - b'0'),
        _ => return Err(Error::FractionOfCent),
    };
    let total = dollars.checked_mul(100).and_then(|total| total.checked_add(cents.into()));
    total.and_then(|total| Number::new(negative, total)).ok_or(Error::TooLarge)
}

/// Whether the number is negative, and what follows its sign.
fn split_sign(text: &str) -> Result<(bool, &str), Error> {
    let signed = text.trim();
    match signed.strip_prefix(['-', '−', '+']).unwrap_or(signed) {
        "" => Err(Error::Empty),
        digits => Ok((signed.starts_with(['-', '−']), digits)),
    }
}

/// What comes before the point, and the digits after it. `digits` is a slice of `text`.
fn split_point<'a>(text: &str, digits: &'a str) -> Result<(&'a str, &'a str), Error> {
    match digits.split_once('.') {
        // A point with nothing after it stays in the whole part, which refuses it.
        None | Some((_, "")) => Ok((digits, "")),
        Some((whole, fraction)) => match fraction.char_indices().find(|c| !c.1.is_ascii_digit()) {
            Some((at, found)) => {
                Err(Error::NotADigit { found, column: column(text, &fraction[at..]) })
            }
            None => Ok((whole, fraction)),
        },
    }
}

/// The value of `digits`, a slice of `text`.
fn read_whole(text: &str, digits: &str) -> Result<u128, Error> {
    // 12,34,567 has two digits between its commas, where 1,234,567 has three.
    let is_indian = digits.rsplit(',').nth(1).is_some_and(|group| group.len() == 2);
    let (last_comma, mut magnitude) = (digits.rfind(','), 0_u128);
    for (at, found) in digits.char_indices() {
        let column = || column(text, &digits[at..]);
        let before = || run_of_digits(digits.bytes().take(at).rev());
        let after = || run_of_digits(digits.bytes().skip(at + 1));
        let group = if is_indian { 2 } else { 3 };
        match (found, found.to_digit(10)) {
            (_, Some(digit)) => {
                let next = magnitude.checked_mul(10).and_then(|m| m.checked_add(digit.into()));
                magnitude = next.ok_or(Error::TooLarge)?;
            }
            ('_', _) if at > 0 && after() > 0 => {}
            // "1,23" and "0,123" are decimals in much of the world, so a comma must separate groups
            // beyond doubt.
            (',', _)
                if magnitude > 0
                    && before() <= group
                    && after() == if Some(at) == last_comma { 3 } else { group } => {}
            (',', _) => return Err(Error::MisplacedComma { column: column() }),
            _ => return Err(Error::NotADigit { found, column: column() }),
        }
    }
    Ok(magnitude)
}

fn run_of_digits(bytes: impl Iterator<Item = u8>) -> usize {
    bytes.take_while(u8::is_ascii_digit).count()
}

/// The column, from 1, at which `part` starts. It is a slice of `text`.
pub(crate) fn column(text: &str, part: &str) -> usize {
    text[..part.as_ptr().addr() - text.as_ptr().addr()].chars().count() + 1
}
