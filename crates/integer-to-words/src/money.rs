//! Amounts of money.

use alloc::format;
use core::fmt;

use crate::{Number, Style, Words};

/// An amount of money that displays in words. It is counted in whole minor units, so nothing is rounded.
///
/// ```
/// use integer_to_words::{Money, Style};
///
/// let price = Money::new(2101, Style::Us);
/// assert_eq!(price.to_string(), "twenty-one dollars and one cent");
/// assert_eq!(price.cheque().to_string(), "twenty-one and 01/100");
///
/// let pounds = Money::new(150, Style::Uk).with_units(["pound", "pounds"], ["penny", "pence"]);
/// assert_eq!(pounds.to_string(), "one pound and fifty pence");
/// ```
#[doc(alias = "currency")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Money<'a> {
    amount: Number,
    style: Style,
    major: [&'a str; 2],
    minor: [&'a str; 2],
    decimals: u32,
    is_cheque: bool,
}

impl<'a> Money<'a> {
    /// So many cents, at 100 to the dollar.
    #[must_use]
    pub fn new(minor_units: impl Into<Number>, style: Style) -> Self {
        let (major, minor) = match style {
            Style::Title => (["Dollar", "Dollars"], ["Cent", "Cents"]),
            _ => (["dollar", "dollars"], ["cent", "cents"]),
        };
        Self { amount: minor_units.into(), style, major, minor, decimals: 2, is_cheque: false }
    }

    /// With other names for the units, each singular and then plural. They are written as they are given.
    #[must_use]
    pub const fn with_units(self, major: [&'a str; 2], minor: [&'a str; 2]) -> Self {
        Self { major, minor, ..self }
    }

    /// With 10 to this power minor units in a major one: 0 for the yen, or 3 for the Kuwaiti dinar.
    ///
    /// # Panics
    /// If it is over 38.
    #[must_use]
    pub const fn with_decimals(self, decimals: u32) -> Self {
        assert!(decimals <= 38, "an amount has at most 38 decimals");
        Self { decimals, ..self }
    }

    /// With the minor units as a fraction, and with no unit's name, since a cheque has that printed.
    #[doc(alias = "check")]
    #[must_use]
    pub const fn cheque(self) -> Self {
        Self { is_cheque: true, ..self }
    }
}

impl fmt::Display for Money<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Number { negative, magnitude } = self.amount;
        let (scale, width) = (10_u128.pow(self.decimals), self.decimals as usize);
        let (major, minor) = (magnitude / scale, magnitude % scale);
        let minus = if self.style == Style::Title { "Minus " } else { "minus " };
        let say = |count: u128| Words::new(count, self.style);
        let named =
            |count, names: [&str; 2]| format!("{} {}", say(count), names[usize::from(count != 1)]);
        let amount = match (major, minor) {
            _ if self.is_cheque && scale == 1 => format!("{}", say(major)),
            _ if self.is_cheque => format!("{} and {minor:0width$}/{scale}", say(major)),
            (_, 0) => named(major, self.major),
            (0, _) => named(minor, self.minor),
            _ => format!("{} and {}", named(major, self.major), named(minor, self.minor)),
        };
        f.pad(&format!("{}{amount}", if negative { minus } else { "" }))
    }
}
