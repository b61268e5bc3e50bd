//! Places on a grid.

use alloc::string::ToString;
use core::fmt;
use core::num::TryFromIntError;
use core::ops::{Add, AddAssign, Sub, SubAssign};
use core::str::FromStr;

use crate::core::{Error, Offset};

/// A cell's place: row first, both from 0 at the top left. Positions sort in raster order.
///
/// ```
/// use grid_kit::{Dir, Pos};
///
/// let pos = Pos::new(0, 2);
/// assert_eq!(pos + Dir::South, Pos::new(1, 2));
/// assert_eq!(pos - Pos::new(0, 3), Dir::West.offset());
/// assert_eq!(pos.step(Dir::North), None);
/// assert_eq!(pos.manhattan(Pos::new(3, 0)), 5);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pos {
    /// Grows downwards.
    pub row: usize,
    /// Grows to the right.
    pub col: usize,
}

impl Pos {
    /// The place at `row` and `col`.
    #[inline]
    #[must_use]
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The place one [`Offset`] or [`Dir`](crate::Dir) away, unless a coordinate would leave
    /// `usize`. [`Shape::step`](crate::Shape::step) also stops at a grid's far edges.
    #[inline]
    #[must_use]
    pub fn step(self, by: impl Into<Offset>) -> Option<Self> {
        let by = by.into();
        Some(Self::new(
            self.row.checked_add_signed(by.rows)?,
            self.col.checked_add_signed(by.cols)?,
        ))
    }

    /// [`step`](Self::step) with no check: a coordinate that leaves `usize` wraps round.
    #[inline(always)]
    pub(crate) fn moved(self, by: Offset) -> Self {
        Self::new(self.row.wrapping_add_signed(by.rows), self.col.wrapping_add_signed(by.cols))
    }

    /// The steps to `other` with four moves.
    #[inline]
    #[must_use]
    pub fn manhattan(self, other: Self) -> usize {
        self.row.abs_diff(other.row) + self.col.abs_diff(other.col)
    }

    /// The steps to `other` with eight moves.
    #[inline]
    #[must_use]
    pub fn chebyshev(self, other: Self) -> usize {
        self.row.abs_diff(other.row).max(self.col.abs_diff(other.col))
    }

    /// The straight-line distance to `other`. Needs the `std` feature.
    #[cfg(feature = "std")]
    #[inline]
    #[must_use]
    #[expect(clippy::cast_precision_loss, reason = "exact for any two cells of a grid")]
    pub fn euclidean(self, other: Self) -> f64 {
        // `hypot` takes many times as long, to guard against an overflow that cannot happen here.
        let [rows, cols] =
            [self.row.abs_diff(other.row) as f64, self.col.abs_diff(other.col) as f64];
        (rows * rows + cols * cols).sqrt()
    }
}

impl From<(usize, usize)> for Pos {
    #[inline]
    fn from((row, col): (usize, usize)) -> Self {
        Self { row, col }
    }
}

impl From<&(usize, usize)> for Pos {
    #[inline]
    fn from(pair: &(usize, usize)) -> Self {
        Self::from(*pair)
    }
}

impl From<&Self> for Pos {
    #[inline]
    fn from(pos: &Self) -> Self {
        *pos
    }
}

impl From<Pos> for (usize, usize) {
    #[inline]
    fn from(pos: Pos) -> Self {
        (pos.row, pos.col)
    }
}

macro_rules! from_signed {
    ($($signed:ty: $row_and_col:pat => $row:ident, $col:ident;)*) => {$(
        /// Fails if either is negative. So `get` takes signed positions too.
        impl TryFrom<$signed> for Pos {
            type Error = TryFromIntError;

            #[inline]
            fn try_from($row_and_col: $signed) -> Result<Self, TryFromIntError> {
                Ok(Self::new($row.try_into()?, $col.try_into()?))
            }
        }
    )*};
}

from_signed! {
    (i32, i32): (row, col) => row, col;
    (i64, i64): (row, col) => row, col;
    (isize, isize): (row, col) => row, col;
    Offset: Offset { rows, cols } => rows, cols;
}

/// Reads `3,4`, `3, 4`, `(3, 4)` or `[3, 4]`.
impl FromStr for Pos {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let inside = |open, close| text.trim().strip_prefix(open)?.strip_suffix(close);
        let pair = inside('(', ')').or(inside('[', ']')).unwrap_or(text).split_once(',');
        pair.and_then(|(row, col)| {
            Some(Self::new(row.trim().parse().ok()?, col.trim().parse().ok()?))
        })
        .ok_or_else(|| Error::BadPosition { found: text.to_string() })
    }
}

/// Writes `row,col`.
impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}

/// Panics if a coordinate would leave `usize`. [`Pos::step`] gives `None` instead.
impl<By: Into<Offset>> Add<By> for Pos {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn add(self, by: By) -> Self {
        let by = by.into();
        let Some(sum) = self.step(by) else {
            panic!("no position is {} rows and {} columns from {self}", by.rows, by.cols)
        };
        sum
    }
}

/// Panics as `+` does.
impl<By: Into<Offset>> Sub<By> for Pos {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn sub(self, by: By) -> Self {
        self + -by.into()
    }
}

/// The offset that leads from `other` to here. Panics if it would leave `isize`.
impl Sub for Pos {
    type Output = Offset;

    #[inline]
    #[track_caller]
    fn sub(self, other: Self) -> Offset {
        let gap = |to: usize, from| {
            to.checked_signed_diff(from).expect("the positions are too far apart for an offset")
        };
        Offset::new(gap(self.row, other.row), gap(self.col, other.col))
    }
}

/// Panics as `+` does.
impl<By: Into<Offset>> AddAssign<By> for Pos {
    #[inline]
    #[track_caller]
    fn add_assign(&mut self, by: By) {
        *self = *self + by;
    }
}

/// Panics as `+` does.
impl<By: Into<Offset>> SubAssign<By> for Pos {
    #[inline]
    #[track_caller]
    fn sub_assign(&mut self, by: By) {
        *self = *self - by;
    }
}
