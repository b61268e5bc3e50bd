//! Any two-state rule on the 3x3 neighbourhood, as a table of its 512 answers.

mod hensel;
mod names;
mod notation;
mod symmetry;

use std::fmt;

use crate::Error;

/// A cell and its neighbours are nine bits, in reading order from the highest. This one is the cell itself.
pub(crate) const CENTRE: u16 = 0b000_010_000;
pub(crate) const ALL: u16 = 0b111_111_111;

/// The neighbours that each kind of neighbourhood counts.
pub(crate) const MOORE: u16 = ALL & !CENTRE;
const HEXAGONAL: u16 = 0b110_101_011;
const VON_NEUMANN: u16 = 0b010_101_010;

/// Any two-state rule on the 3x3 neighbourhood. The default is Conway's Life.
///
/// It parses as Golly's rules do, and displays in Golly's canonical form.
///
/// | Kind | Example |
/// |---|---|
/// | Outer totalistic, with or without `B0` | `B3/S23`, `23/3`, `Life`, `B2/S`, `B026/S1` |
/// | Isotropic non-totalistic, in Hensel's letters | `B2-a/S12` |
/// | Von Neumann, hexagonal | `B13/S012V`, `B2/S34H` |
/// | A name, as in `LifeViewer` | `HighLife`, `LeapLife`, `Day & Night` |
/// | Any table, in base 64 | `MAP` and 86, 22 or 6 characters |
///
/// ```
/// use life_kernel::Rule;
///
/// let just_friends: Rule = "b2cekin_s12".parse()?;
/// assert_eq!(just_friends.to_string(), "B2-a/S12");
/// assert!(just_friends.next_state(0b010_000_010));
/// assert!(!just_friends.next_state(0b011_000_000));
/// assert_eq!(Rule::new([3], [2, 3])?, "Life".parse()?);
/// # Ok::<(), life_kernel::Error>(())
/// ```
///
/// Two rules are equal if they display alike, so a `MAP` rule never equals one that is written by counts.
#[doc(alias = "Hensel", alias = "isotropic", alias = "MAP", alias = "INT")]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    /// A bit for each neighbourhood.
    pub(crate) table: [u64; 8],
    /// One of the three sets of neighbours. The table depends on no others.
    pub(crate) neighbours: u16,
    /// Whether it is written as a table, and not by counts.
    is_map: bool,
}

impl Rule {
    /// Conway's Life, `B3/S23`.
    pub const LIFE: Self = Self::from_counts([1 << 3, 1 << 2 | 1 << 3]);
    /// `B36/S23`, which has a small replicator.
    pub const HIGH_LIFE: Self = Self::from_counts([1 << 3 | 1 << 6, 1 << 2 | 1 << 3]);

    /// The rule under which a cell is born, or survives, with these numbers of live neighbours.
    ///
    /// # Errors
    /// If a count is more than 8.
    pub fn new(
        birth: impl IntoIterator<Item = u8>,
        survival: impl IntoIterator<Item = u8>,
    ) -> Result<Self, Error> {
        let add = |counts: u16, count| match count {
            0..=8 => Ok(counts | 1 << count),
            _ => Err(Error::Count { count, most: 8 }),
        };
        let birth = birth.into_iter().try_fold(0, add)?;
        Ok(Self::from_counts([birth, survival.into_iter().try_fold(0, add)?]))
    }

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

    /// Whether empty space blinks: the rule has `B0`, and a cell among live ones dies.
    #[must_use]
    pub const fn strobes(&self) -> bool {
        self.next_state(0) && !self.next_state(ALL)
    }

    /// The counts are those of birth and of survival, a bit for each.
    const fn from_counts(counts: [u16; 2]) -> Self {
        let (mut table, mut cells) = ([0; 8], 0);
        while cells <= ALL {
            let lives = counts[(cells & CENTRE != 0) as usize] >> (cells & MOORE).count_ones() & 1;
            table[(cells / 64) as usize] |= (lives as u64) << (cells % 64);
            cells += 1;
        }
        Self { table, neighbours: MOORE, is_map: false }
    }

    /// The rule that the cells which differ from empty space follow for one generation. It never has `B0`, so
    /// an infinite board can run it. `is_space_lit` says whether space that blinks is alive at the start.
    pub(crate) fn against_space(&self, is_space_lit: bool) -> Self {
        if !self.next_state(0) {
            return *self;
        }
        // Space that does not blink stays alive for good.
        let space = if is_space_lit || !self.strobes() { ALL } else { 0 };
        Self::tabulate(self.neighbours, self.is_map, |cells| {
            self.next_state(cells ^ space) != self.next_state(space)
        })
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}
