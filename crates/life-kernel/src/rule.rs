//! Outer-totalistic rules and their notations.
//!
//! A rule is two sets of neighbour counts, each held as a nine-bit mask. The parser knows the other
//! families of rules by sight, so that it can refuse them by name.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// The numbers of live neighbours, out of eight, on which a cell is born and on which it survives.
///
/// `B3/S23`, `b3s23`, `S23/B3`, `23/3` (survival first), `B3 / S23` and `Life` all parse to the
/// same rule. A half may be empty, as in `B2/S`. [`GeneralRule`](crate::GeneralRule) holds the other
/// two-state rules.
///
/// ```
/// use life_kernel::Rule;
///
/// let seeds: Rule = "B2/S".parse()?;
/// assert!(seeds.next_state(false, 2));
/// assert!(!seeds.next_state(true, 2));
/// assert_eq!(seeds, Rule::new([2], [])?);
/// # Ok::<(), life_kernel::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    pub(crate) birth: u16,
    pub(crate) survival: u16,
}

impl Rule {
    /// Conway's Life, `B3/S23`.
    pub const LIFE: Self = Self { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };
    /// `B36/S23`, which has a small replicator.
    pub const HIGH_LIFE: Self = Self { birth: 1 << 3 | 1 << 6, ..Self::LIFE };

    /// The rule with these neighbour counts.
    ///
    /// # Errors
    /// If a count is more than 8, or on birth with 0 neighbours, which would fill empty space.
    pub fn new(
        birth: impl IntoIterator<Item = u8>,
        survival: impl IntoIterator<Item = u8>,
    ) -> Result<Self, Error> {
        let add = |mask: u16, count| match count {
            0..=8 => Ok(mask | 1 << count),
            _ => Err(Error::Count(count)),
        };
        let birth = birth.into_iter().try_fold(0, add)?;
        let survival = survival.into_iter().try_fold(0, add)?;
        if birth & 1 == 1 {
            return Err(Error::Unsupported("B0 rules"));
        }
        Ok(Self { birth, survival })
    }

    /// Whether a cell with this state and this many live neighbours is alive a generation later.
    #[must_use]
    pub const fn next_state(self, alive: bool, neighbours: u8) -> bool {
        let counts = if alive { self.survival } else { self.birth };
        neighbours <= 8 && counts >> neighbours & 1 == 1
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.split_whitespace().collect::<String>().to_ascii_lowercase();
        match text.as_str() {
            "life" => Ok(Self::LIFE),
            "highlife" => Ok(Self::HIGH_LIFE),
            text => match halves(text) {
                Some((birth, survival)) if is_digits(birth) && is_digits(survival) => {
                    let value = |digit| digit - b'0';
                    Self::new(birth.bytes().map(value), survival.bytes().map(value))
                }
                _ => Err(family(text).map_or(Error::Syntax, Error::Unsupported)),
            },
        }
    }
}

/// Splits a rule in lower case into what follows `b` and what follows `s`.
fn halves(text: &str) -> Option<(&str, &str)> {
    let split = |rest, letter| {
        let (first, second) = str::split_once(rest, letter)?;
        Some((first.strip_suffix('/').unwrap_or(first), second))
    };
    let swap = |(survival, birth)| (birth, survival);
    match (text.strip_prefix('b'), text.strip_prefix('s')) {
        (Some(rest), _) => split(rest, 's'),
        (_, Some(rest)) => split(rest, 'b').map(swap),
        _ => text.split_once('/').map(swap),
    }
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The family of a rule in lower case, if it is not one of two states on the 3x3 neighbourhood.
pub(crate) fn other_family(text: &str) -> Option<&'static str> {
    let numbered = |letter| {
        text.strip_prefix(letter).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    if numbered('w') {
        Some("Wolfram (W) rules")
    } else if numbered('r') && text.contains(',') {
        Some("Larger than Life rules")
    } else if text.matches('/').count() == 2 || text.ends_with("history") || text == "wireworld" {
        Some("rules with more than two states")
    } else {
        None
    }
}

/// The family of a rule that is not a plain `B/S` one.
fn family(text: &str) -> Option<&'static str> {
    if text.starts_with("map") {
        return Some("MAP rules");
    } else if let Some(family) = other_family(text) {
        return Some(family);
    }
    let (birth, survival) = halves(text)?;
    let is_hensel = |half: &str| {
        half.chars().all(|c| c.is_ascii_digit() || "-cekainyqjrtwz".contains(c))
            && !half.starts_with(|c: char| !c.is_ascii_digit())
    };
    match text.chars().last()? {
        'h' => Some("hexagonal (H) rules"),
        'v' => Some("von Neumann (V) rules"),
        _ if is_hensel(birth) && is_hensel(survival) => Some("non-totalistic (Hensel) rules"),
        _ => None,
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = |alive| -> String {
            (0..=8).filter(|&n| self.next_state(alive, n)).map(|n| char::from(b'0' + n)).collect()
        };
        f.pad(&format!("B{}/S{}", counts(false), counts(true)))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}
