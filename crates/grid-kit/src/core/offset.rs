//! Moves by whole rows and columns.

use core::fmt;
use core::ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub, SubAssign};

/// A move by whole rows and columns. Offsets add, subtract, negate and scale.
///
/// ```
/// use grid_kit::{Dir, Offset};
///
/// let knight = Dir::North.offset() * 2 + Dir::East.offset();
/// assert_eq!(knight, Offset::new(-2, 1));
/// assert_eq!(knight.turn_right(), Offset::new(1, 2));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Offset {
    /// Positive is down.
    pub rows: isize,
    /// Positive is right.
    pub cols: isize,
}

impl Offset {
    /// The move of `rows` down and `cols` to the right.
    #[inline]
    #[must_use]
    pub const fn new(rows: isize, cols: isize) -> Self {
        Self { rows, cols }
    }

    /// The steps that this move takes with four moves.
    #[inline]
    #[must_use]
    pub const fn manhattan(self) -> usize {
        self.rows.unsigned_abs() + self.cols.unsigned_abs()
    }

    /// The steps that this move takes with eight moves.
    #[inline]
    #[must_use]
    pub fn chebyshev(self) -> usize {
        self.rows.unsigned_abs().max(self.cols.unsigned_abs())
    }

    /// This move a quarter turn clockwise.
    #[inline]
    #[must_use]
    pub const fn turn_right(self) -> Self {
        Self::new(self.cols, -self.rows)
    }

    /// This move a quarter turn anticlockwise.
    #[inline]
    #[must_use]
    pub const fn turn_left(self) -> Self {
        Self::new(-self.cols, self.rows)
    }
}

impl From<(isize, isize)> for Offset {
    #[inline]
    fn from((rows, cols): (isize, isize)) -> Self {
        Self { rows, cols }
    }
}

impl From<&(isize, isize)> for Offset {
    #[inline]
    fn from(pair: &(isize, isize)) -> Self {
        Self::from(*pair)
    }
}

impl From<&Self> for Offset {
    #[inline]
    fn from(offset: &Self) -> Self {
        *offset
    }
}

/// Writes `rows,cols`.
impl fmt::Display for Offset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.rows, self.cols)
    }
}

impl Add for Offset {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.rows + other.rows, self.cols + other.cols)
    }
}

impl Sub for Offset {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.rows - other.rows, self.cols - other.cols)
    }
}

impl Neg for Offset {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.rows, -self.cols)
    }
}

impl Mul<isize> for Offset {
    type Output = Self;

    #[inline]
    fn mul(self, times: isize) -> Self {
        Self::new(self.rows * times, self.cols * times)
    }
}

impl<By: Into<Self>> AddAssign<By> for Offset {
    #[inline]
    fn add_assign(&mut self, other: By) {
        *self = *self + other.into();
    }
}

impl<By: Into<Self>> SubAssign<By> for Offset {
    #[inline]
    fn sub_assign(&mut self, other: By) {
        *self = *self - other.into();
    }
}

impl MulAssign<isize> for Offset {
    #[inline]
    fn mul_assign(&mut self, times: isize) {
        *self = *self * times;
    }
}
