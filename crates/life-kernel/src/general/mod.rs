//! Any two-state rule on the 3x3 neighbourhood, as a table of its 512 answers.

mod hensel;
mod notation;

use std::{array, fmt};

use crate::Rule;

/// In the number of a neighbourhood, the bit of the cell itself. The nine cells are in reading order, from
/// the highest bit down, as in a `MAP` rule.
pub(crate) const CENTRE: u16 = 0b000_010_000;
pub(crate) const ALL: u16 = 0b111_111_111;

/// The neighbours that each kind of neighbourhood counts.
pub(crate) const MOORE: u16 = ALL & !CENTRE;
const HEXAGONAL: u16 = 0b110_101_011;
const VON_NEUMANN: u16 = 0b010_101_010;

/// Any two-state rule on the 3x3 neighbourhood. A [`Rule`] is the kind that only counts its eight
/// neighbours and has no `B0`.
///
/// It parses as Golly's rules do, and displays in Golly's canonical form.
///
/// | Kind | Example |
/// |---|---|
/// | Outer totalistic, with or without `B0` | `B3/S23`, `B026/S1` |
/// | Isotropic non-totalistic, in Hensel's letters | `B2-a/S12` |
/// | Von Neumann, hexagonal | `B13/S012V`, `B2/S34H` |
/// | Any table, in base 64 | `MAP` and 86, 22 or 6 characters |
///
/// ```
/// use life_kernel::GeneralRule;
///
/// let just_friends: GeneralRule = "b2cekin_s12".parse()?;
/// assert_eq!(just_friends.to_string(), "B2-a/S12");
/// assert!(just_friends.next_state(0b010_000_010));
/// assert!(!just_friends.next_state(0b011_000_000));
/// # Ok::<(), life_kernel::Error>(())
/// ```
///
/// Two rules are equal if they display alike, so a `MAP` rule never equals one that is written by counts.
#[doc(alias = "Hensel", alias = "isotropic", alias = "MAP", alias = "INT")]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct GeneralRule {
    table: [u64; 8],
    /// One of the three sets of neighbours. The table depends on no others.
    pub(crate) neighbours: u16,
    /// Whether it is written as a table, and not by counts.
    is_map: bool,
}

impl GeneralRule {
    /// The `MAP` rule with these answers. A neighbourhood is as for [`next_state`](Self::next_state).
    pub fn from_fn(next_state: impl FnMut(u16) -> bool) -> Self {
        Self::tabulate(MOORE, true, next_state)
    }

    fn tabulate(neighbours: u16, is_map: bool, mut next_state: impl FnMut(u16) -> bool) -> Self {
        let mut table = [0; 8];
        for cells in 0..=ALL {
            table[usize::from(cells / 64)] |=
                u64::from(next_state(cells & (neighbours | CENTRE))) << (cells % 64);
        }
        Self { table, neighbours, is_map }
    }

    /// Whether the middle of nine cells is alive a generation later. The cells are the low nine bits, in
    /// reading order from the highest: `0b111_000_000` is a live row above a dead cell.
    #[must_use]
    pub const fn next_state(&self, cells: u16) -> bool {
        self.table[(cells / 64 % 8) as usize] >> (cells % 64) & 1 == 1
    }

    /// Whether empty space blinks: it has `B0`, and a cell among live ones dies.
    #[doc(hidden)]
    #[must_use]
    pub const fn strobes(&self) -> bool {
        self.next_state(0) && !self.next_state(ALL)
    }

    /// The same rule as a [`Rule`], if it is of that kind.
    #[must_use]
    pub fn to_rule(&self) -> Option<Rule> {
        let rule = self.by_counts();
        (Self::from(rule).table == self.table).then_some(rule)
    }

    /// The counts of the eight neighbours, from 1 for a birth, at which every arrangement gives a live cell.
    #[doc(hidden)]
    #[must_use]
    pub const fn by_counts(&self) -> Rule {
        let [birth, survival] = self.counts();
        Rule { birth: birth & !1, survival }
    }

    /// For a dead cell and a live one, a bit for each count at which every arrangement gives a live cell.
    const fn counts(&self) -> [u16; 2] {
        let (mut counts, mut cells) = ([ALL; 2], 0);
        while cells <= ALL {
            if !self.next_state(cells) {
                counts[(cells & CENTRE != 0) as usize] &= !(1 << (cells & MOORE).count_ones());
            }
            cells += 1;
        }
        counts
    }

    /// The same, if the counts are all that matters.
    pub(crate) fn totalistic(&self) -> Option<[u16; 2]> {
        let counts = self.counts();
        (Self::from_counts(counts).table == self.table).then_some(counts)
    }

    const fn from_counts(counts: [u16; 2]) -> Self {
        let (mut table, mut cells) = ([0; 8], 0);
        while cells <= ALL {
            let lives = counts[(cells & CENTRE != 0) as usize] >> (cells & MOORE).count_ones() & 1;
            table[(cells / 64) as usize] |= (lives as u64) << (cells % 64);
            cells += 1;
        }
        Self { table, neighbours: MOORE, is_map: false }
    }

    /// The rules without `B0` that stand for this one on even and on odd generations, as in Golly. They
    /// step the cells that differ from empty space.
    pub(crate) fn emulation(&self) -> [Self; 2] {
        // Whether space is alive before and after each of the two steps.
        let space = match (self.next_state(0), self.next_state(ALL)) {
            (false, _) => return [*self; 2],
            (true, true) => [true; 3],
            (true, false) => [false, true, false],
        };
        array::from_fn(|parity| {
            let before = if space[parity] { ALL } else { 0 };
            Self::tabulate(self.neighbours, self.is_map, |cells| {
                self.next_state(cells ^ before) != space[parity + 1]
            })
        })
    }

    pub(crate) const LIFE: Self = Self::from_counts([Rule::LIFE.birth, Rule::LIFE.survival]);
}

impl From<Rule> for GeneralRule {
    fn from(rule: Rule) -> Self {
        if rule == Rule::LIFE { Self::LIFE } else { Self::from_counts([rule.birth, rule.survival]) }
    }
}

/// Conway's Life.
impl Default for GeneralRule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl fmt::Debug for GeneralRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "GeneralRule({self})")
    }
}
