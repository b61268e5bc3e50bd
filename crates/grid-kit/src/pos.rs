//! Places on a grid, and the offsets between them.

use core::fmt;
use core::ops::{Add, Mul, Neg, Sub};

/// A cell's place: row first, both from 0 at the top left. Positions sort in raster order.
///
/// ```
/// use grid_kit::{Dir, Pos};
///
/// let pos = Pos::new(0, 2);
/// assert_eq!(pos.step(Dir::South), Some(Pos::new(1, 2)));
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

    /// The offset that leads from here to `other`, unless it would leave `isize`.
    #[inline]
    #[must_use]
    pub fn offset_to(self, other: Self) -> Option<Offset> {
        let rows = other.row.checked_signed_diff(self.row)?;
        Some(Offset::new(rows, other.col.checked_signed_diff(self.col)?))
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
        (self.row.abs_diff(other.row) as f64).hypot(self.col.abs_diff(other.col) as f64)
    }
}

impl From<(usize, usize)> for Pos {
    #[inline]
    fn from((row, col): (usize, usize)) -> Self {
        Self { row, col }
    }
}

impl From<Pos> for (usize, usize) {
    #[inline]
    fn from(pos: Pos) -> Self {
        (pos.row, pos.col)
    }
}

/// Writes `row,col`.
impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}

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
