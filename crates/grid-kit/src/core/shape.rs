//! A grid's size, and all that follows from the size alone.

use core::fmt;

use super::error::MAX_CELLS;
use crate::core::{Error, Offset, Pos};

/// How many rows and columns a grid has. Either may be 0.
///
/// A shape is checked once, when it is made. From then on every cell has a 32-bit index, label and
/// distance, so no routine of this crate can overflow one.
///
/// ```
/// use grid_kit::{Dir, Pos, Shape};
///
/// let shape = Shape::new(2, 3)?;
/// assert_eq!(shape.step((1, 2), Dir::East), None);
/// assert_eq!(shape.wrapping_step((1, 2), Dir::East), Pos::new(1, 0));
/// assert!(Shape::new(100_000, 100_000).is_err());
/// # Ok::<(), grid_kit::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Shape {
    rows: usize,
    cols: usize,
}

impl Shape {
    /// The most cells, rows or columns of a grid: 32768 x 32768. A later release may raise it.
    pub const MAX_CELLS: usize = MAX_CELLS;

    /// Checks a size without allocating anything.
    ///
    /// # Errors
    /// [`Error::TooLarge`] past [`MAX_CELLS`](Self::MAX_CELLS).
    #[inline]
    pub fn new(rows: usize, cols: usize) -> Result<Self, Error> {
        if rows.max(1).saturating_mul(cols.max(1)) > Self::MAX_CELLS {
            return Err(Error::TooLarge { rows, cols });
        }
        Ok(Self { rows, cols })
    }

    /// The number of rows.
    #[inline]
    #[must_use]
    pub const fn rows(self) -> usize {
        self.rows
    }

    /// The number of columns.
    #[inline]
    #[must_use]
    pub const fn cols(self) -> usize {
        self.cols
    }

    /// The number of cells.
    #[inline]
    #[must_use]
    pub const fn area(self) -> usize {
        self.rows * self.cols
    }

    /// Whether there are no cells.
    #[inline]
    #[must_use]
    pub const fn is_empty(self) -> bool {
        self.area() == 0
    }

    /// Whether `pos`, which may be signed, is a cell.
    #[inline]
    pub fn contains(self, pos: impl TryInto<Pos>) -> bool {
        self.cell(pos).is_some()
    }

    #[inline]
    pub(crate) fn cell(self, pos: impl TryInto<Pos>) -> Option<Pos> {
        pos.try_into().ok().filter(|pos| pos.row < self.rows && pos.col < self.cols)
    }

    /// The place of `pos` in raster order, as a flat buffer or a [`Dsu`](crate::Dsu) wants it.
    ///
    /// # Panics
    /// If `pos` is not a cell.
    #[inline]
    #[track_caller]
    pub fn index_of(self, pos: impl Into<Pos>) -> usize {
        let pos = self.checked(pos);
        pos.row * self.cols + pos.col
    }

    /// The cell at place `index` in raster order.
    ///
    /// # Panics
    /// If `index` is not below [`area`](Self::area).
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn pos_of(self, index: usize) -> Pos {
        assert!(index < self.area(), "index {index} is outside a grid of {self}");
        Pos::new(index / self.cols, index % self.cols)
    }

    /// The cell one [`Offset`] or [`Dir`](crate::Dir) from `pos`, if there is one.
    #[inline]
    pub fn step(self, pos: impl Into<Pos>, by: impl Into<Offset>) -> Option<Pos> {
        pos.into().step(by).filter(|&next| self.contains(next))
    }

    /// The cell one [`Offset`] or [`Dir`](crate::Dir) from `pos`, with opposite edges joined.
    ///
    /// # Panics
    /// If `pos` is not a cell.
    #[inline]
    #[track_caller]
    pub fn wrapping_step(self, pos: impl Into<Pos>, by: impl Into<Offset>) -> Pos {
        let (pos, by) = (self.checked(pos), by.into());
        let wrap = |at: usize, by: isize, side: usize| {
            (at + by.rem_euclid(side.cast_signed()).cast_unsigned()) % side
        };
        self.step(pos, by).unwrap_or_else(|| {
            Pos::new(wrap(pos.row, by.rows, self.rows), wrap(pos.col, by.cols, self.cols))
        })
    }

    /// The cell on a torus for a place that is at most one step off the grid.
    #[inline(always)]
    pub(crate) fn wrapped(self, pos: Pos) -> Pos {
        // One step off the top or the left is `usize::MAX`.
        let wrap = |at: usize, side: usize| if at == side { 0 } else { at.min(side - 1) };
        Pos::new(wrap(pos.row, self.rows), wrap(pos.col, self.cols))
    }

    /// Every cell, in raster order.
    #[inline]
    #[must_use]
    pub fn positions(self) -> impl ExactSizeIterator<Item = Pos> + Clone {
        Positions { next: Pos::default(), cols: self.cols, left: self.area() }
    }

    /// [`pos_of`](Self::pos_of) for indices that rise. It seldom has to divide.
    #[inline]
    pub(crate) fn pos_of_rising(self) -> impl FnMut(usize) -> Pos + Clone {
        let (mut row, mut row_start) = (0, 0);
        move |index| {
            if index - row_start >= self.cols {
                row = if index - row_start < 2 * self.cols { row + 1 } else { index / self.cols };
                row_start = row * self.cols;
            }
            Pos::new(row, index - row_start)
        }
    }

    /// The cells of the outermost rows and columns, once each, in raster order.
    pub fn border(self) -> impl Iterator<Item = Pos> + Clone {
        (0..self.rows).flat_map(move |row| {
            let whole_row = row == 0 || row == self.rows - 1 || self.cols < 2;
            let stride = if whole_row { 1 } else { self.cols - 1 };
            (0..self.cols).step_by(stride).map(move |col| Pos::new(row, col))
        })
    }

    #[inline]
    #[track_caller]
    pub(crate) fn checked(self, pos: impl Into<Pos>) -> Pos {
        let pos = pos.into();
        if !self.contains(pos) {
            self.outside(pos);
        }
        pos
    }

    /// `corner`, if the box of `rows` x `cols` cells from there is within the grid.
    #[track_caller]
    pub(crate) fn checked_box(self, corner: Pos, rows: usize, cols: usize) -> Pos {
        assert!(
            corner.row.saturating_add(rows) <= self.rows
                && corner.col.saturating_add(cols) <= self.cols,
            "a box of {rows} x {cols} at {corner} is outside a grid of {self}"
        );
        corner
    }

    /// Writes a line for each row, with no final newline.
    pub(crate) fn write_rows(
        self,
        f: &mut fmt::Formatter<'_>,
        mut write_cell: impl FnMut(&mut fmt::Formatter<'_>, Pos) -> fmt::Result,
    ) -> fmt::Result {
        (0..self.rows).try_for_each(|row| {
            f.write_str(if row > 0 { "\n" } else { "" })?;
            (0..self.cols).try_for_each(|col| write_cell(f, Pos::new(row, col)))
        })
    }

    /// Out of line and by value, so that a bounds check costs its caller two comparisons.
    #[cold]
    #[inline(never)]
    #[track_caller]
    fn outside(self, pos: Pos) -> ! {
        panic!("position {pos} is outside a grid of {self}")
    }
}

#[derive(Clone)]
struct Positions {
    next: Pos,
    cols: usize,
    left: usize,
}

impl Iterator for Positions {
    type Item = Pos;

    #[inline]
    fn next(&mut self) -> Option<Pos> {
        self.left = self.left.checked_sub(1)?;
        let pos = self.next;
        self.next.col += 1;
        if self.next.col == self.cols {
            // A branch here is predicted, where a conditional move would make each cell wait for the last.
            end_of_row();
            self.next = Pos::new(pos.row + 1, 0);
        }
        Some(pos)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }

    /// Two nested loops, which the compiler does more with.
    #[inline]
    fn fold<B, F: FnMut(B, Pos) -> B>(self, mut folded: B, mut fold: F) -> B {
        let Self { next: Pos { mut row, mut col }, cols, mut left } = self;
        while left > 0 {
            folded = (col..cols).fold(folded, |folded, col| fold(folded, Pos::new(row, col)));
            (row, col, left) = (row + 1, 0, left - (cols - col));
        }
        folded
    }
}

impl ExactSizeIterator for Positions {}

#[cold]
#[inline]
const fn end_of_row() {}

/// Writes `rows x cols`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} x {}", self.rows, self.cols)
    }
}

/// Narrows a count or an index of cells, to halve the tables that hold one for each cell or run.
#[inline]
#[expect(clippy::cast_possible_truncation, reason = "`Shape::MAX_CELLS` sees to it that it fits")]
pub(crate) const fn narrow(cells: usize) -> u32 {
    cells as u32
}
