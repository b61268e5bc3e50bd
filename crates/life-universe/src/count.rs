//! Numbers of generations as people write them.

use num_bigint::BigUint;

use crate::Error;

/// A run is at most two to this power.
const MAX_EXPONENT: u32 = 512;
/// The most digits in any number. Longer ones are refused unread, as parsing is quadratic.
pub(crate) const MAX_DIGITS: usize = 200;

const TOO_MANY: Error = Error::TooLarge("a run is at most 2^512 generations");

/// Reads a number of generations: `1000`, `1,000`, `1e6`, `10^30` or `2^100`.
///
/// ```
/// use life_universe::{BigUint, parse_generations};
///
/// assert_eq!(parse_generations("2^10")?, BigUint::from(1024u32));
/// assert!(parse_generations("1,00").is_err());
/// # Ok::<(), life_universe::Error>(())
/// ```
///
/// # Errors
/// [`Error::Generations`] for any other text, and [`Error::TooLarge`] past 2^512.
pub fn parse_generations(text: &str) -> Result<BigUint, Error> {
    let text = text.trim();
    let count = if let Some((base, exponent)) = text.split_once('^') {
        power(&natural(base)?, &natural(exponent)?)?
    } else if let Some((factor, exponent)) = text.split_once(['e', 'E']) {
        let (factor, exponent) = (natural(factor)?, natural(exponent)?);
        if factor == BigUint::ZERO { factor } else { factor * power(&10u8.into(), &exponent)? }
    } else {
        natural(text)?
    };
    check_run(&count).map(|()| count)
}

pub(crate) fn check_run(generations: &BigUint) -> Result<(), Error> {
    let is_past =
        generations.bits() > MAX_EXPONENT.into() && *generations > BigUint::ONE << MAX_EXPONENT;
    if is_past { Err(TOO_MANY) } else { Ok(()) }
}

/// Decimal digits, plain or with a comma before each group of three.
pub(crate) fn natural(text: &str) -> Result<BigUint, Error> {
    let is_group = |(index, group): (usize, &str)| {
        let lengths = match index {
            0 if text.contains(',') => 1..=3,
            0 => 1..=usize::MAX,
            _ => 3..=3,
        };
        lengths.contains(&group.len()) && group.bytes().all(|byte| byte.is_ascii_digit())
    };
    // `0,123` is more likely a decimal than 123.
    if !text.split(',').enumerate().all(is_group) || text.starts_with('0') && text.contains(',') {
        return Err(Error::Generations);
    }
    let digits: Vec<u8> = text.bytes().filter(u8::is_ascii_digit).take(MAX_DIGITS + 1).collect();
    if digits.len() > MAX_DIGITS {
        return Err(TOO_MANY);
    }
    BigUint::parse_bytes(&digits, 10).ok_or(Error::Generations)
}

fn power(base: &BigUint, exponent: &BigUint) -> Result<BigUint, Error> {
    match u32::try_from(exponent) {
        Ok(exponent @ ..=MAX_EXPONENT) => Ok(base.pow(exponent)),
        _ if base.bits() <= 1 => Ok(base.clone()),
        _ => Err(TOO_MANY),
    }
}
