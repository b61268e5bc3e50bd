//! Straight lines of cells: rays, segments and lines of sight.

use core::cmp::Ordering;
use core::iter;

use crate::core::bits::WORD;
use crate::core::{BitGrid, Grid, Offset, Pos, Shape};

impl Shape {
    /// `from`, then each cell one more [`Offset`] or [`Dir`](crate::Dir) on, as far as the edge. An
    /// offset of zero gives `from` alone.
    ///
    /// # Panics
    /// If `from` is not a cell.
    #[track_caller]
    pub fn ray<P: Into<Pos>, O: Into<Offset>>(
        self,
        from: P,
        by: O,
    ) -> impl Iterator<Item = Pos> + Clone + use<P, O> {
        let (mut next, by) = (self.checked(from), by.into());
        // No step at all is taken as one that leaves the grid.
        let by = if by == Offset::default() { Offset::new(isize::MAX, 0) } else { by };
        iter::from_fn(move || {
            let pos = self.cell(next)?;
            next = pos.moved(by);
            Some(pos)
        })
    }
}

/// # Rays
impl<T> Grid<T> {
    /// The places of [`Shape::ray`]. The grid is not borrowed.
    ///
    /// ```
    /// use grid_kit::{Dir, Grid};
    ///
    /// let letters: Grid<char> = "cxx\nxax\nxxt".parse()?;
    /// let word: String = letters.ray((0, 0), Dir::SouthEast).map(|pos| letters[pos]).collect();
    /// assert_eq!(word, "cat");
    /// # Ok::<(), grid_kit::Error>(())
    /// ```
    ///
    /// # Panics
    /// If `from` is outside the grid.
    #[track_caller]
    pub fn ray<P: Into<Pos>, O: Into<Offset>>(
        &self,
        from: P,
        by: O,
    ) -> impl Iterator<Item = Pos> + Clone + use<T, P, O> {
        self.shape().ray(from, by)
    }
}

impl Pos {
    /// Bresenham's line: the cells nearest the segment from here to `other`, with both ends, each
    /// one of eight steps from the last. The line back has the same cells.
    ///
    /// ```
    /// use grid_kit::Pos;
    ///
    /// let line = Pos::new(0, 0).line_to((1, 3));
    /// assert!(line.eq([(0, 0), (0, 1), (1, 2), (1, 3)].map(Pos::from)));
    /// ```
    #[doc(alias = "bresenham")]
    #[inline]
    pub fn line_to<P: Into<Self>>(
        self,
        other: P,
    ) -> impl DoubleEndedIterator<Item = Self> + Clone + use<P> {
        let other = other.into();
        let steps = self.chebyshev(other);
        let axes =
            |a: Self, b: Self| [Axis::new(a.row, b.row, steps), Axis::new(a.col, b.col, steps)];
        Line { front: axes(self, other), back: axes(other, self), left: steps as u128 + 1 }
    }

    /// Every cell that the segment between this cell's centre and that of `other` touches, in order
    /// and with both ends. Where it passes through a corner, it touches all four cells round that.
    ///
    /// ```
    /// use grid_kit::Pos;
    ///
    /// let line = Pos::new(0, 0).supercover_to((1, 2));
    /// assert!(line.eq([(0, 0), (0, 1), (1, 1), (1, 2)].map(Pos::from)));
    /// ```
    #[doc(alias = "touched cells", alias = "grid traversal")]
    #[inline]
    pub fn supercover_to<P: Into<Self>>(
        self,
        other: P,
    ) -> impl Iterator<Item = Self> + Clone + use<P> {
        let other = other.into();
        let (tall, wide) = (self.row.abs_diff(other.row), self.col.abs_diff(other.col));
        let (tall, wide) = (i128::from(tall as u64), i128::from(wide as u64));
        let down = Offset::new(other.row.cmp(&self.row) as isize, 0);
        let across = Offset::new(0, other.col.cmp(&self.col) as isize);
        // Above 0, the segment leaves the cell by its side, and below 0 by its top or bottom.
        let (mut pos, mut lean, mut ahead) = (self, wide - tall, [None, Some(self)]);
        iter::from_fn(move || {
            if let Some(cell) = ahead[0].take().or_else(|| ahead[1].take()) {
                return Some(cell);
            } else if pos == other {
                return None;
            }
            let (beside, below) = (pos.moved(across), pos.moved(down));
            (pos, lean) = match lean.cmp(&0) {
                Ordering::Greater => (beside, lean - 2 * tall),
                Ordering::Less => (below, lean + 2 * wide),
                Ordering::Equal => {
                    (pos, lean) = (below.moved(across), 2 * (wide - tall));
                    ahead = [Some(below), Some(pos)];
                    return Some(beside);
                }
            };
            Some(pos)
        })
    }
}

/// The cells of Bresenham's line that have not been taken from either end.
#[derive(Clone)]
struct Line {
    front: [Axis; 2],
    back: [Axis; 2],
    left: u128,
}

/// The row or the column of a point that moves along a line. A half is rounded up in both directions.
#[derive(Clone)]
struct Axis {
    at: usize,
    step: isize,
    /// It moves `gap` cells in `gap + rest` steps, and is `part` of those steps towards the next.
    gap: usize,
    rest: usize,
    part: usize,
}

impl Axis {
    #[inline]
    fn new(from: usize, to: usize, steps: usize) -> Self {
        let (step, part) = if to < from { (-1, (steps - 1) / 2) } else { (1, steps / 2) };
        Self { at: from, step, gap: from.abs_diff(to), rest: steps - from.abs_diff(to), part }
    }

    /// Where it is, before it takes a step.
    #[inline]
    fn advance(&mut self) -> usize {
        let at = self.at;
        (self.at, self.part) = match self.part.checked_sub(self.rest) {
            Some(part) => (at.wrapping_add_signed(self.step), part),
            None => (at, self.part + self.gap),
        };
        at
    }
}

impl Iterator for Line {
    type Item = Pos;

    #[inline]
    fn next(&mut self) -> Option<Pos> {
        self.left = self.left.checked_sub(1)?;
        Some(Pos::new(self.front[0].advance(), self.front[1].advance()))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = usize::try_from(self.left).ok();
        (left.unwrap_or(usize::MAX), left)
    }
}

impl DoubleEndedIterator for Line {
    #[inline]
    fn next_back(&mut self) -> Option<Pos> {
        self.left = self.left.checked_sub(1)?;
        Some(Pos::new(self.back[0].advance(), self.back[1].advance()))
    }
}

/// # Line of sight
impl BitGrid {
    /// Whether every cell of [the line](Pos::line_to) between `a` and `b` is set. The answer is the
    /// same both ways. The ends are not tested, so a wall can be seen, and a line may pass between
    /// two walls that meet only at a corner. It suits a shot; for all that a viewer sees, take
    /// [`field_of_view`](Self::field_of_view), which can differ at the edges of shadows. For a
    /// line that touches no wall at all, take [`line_is_clear`](Self::line_is_clear).
    ///
    /// ```
    /// use grid_kit::BitGrid;
    ///
    /// let floor = !"..#.\n....".parse::<BitGrid>()?;
    /// assert!(floor.line_of_sight((0, 0), (1, 3)));
    /// assert!(!floor.line_of_sight((0, 0), (0, 3)));
    /// # Ok::<(), grid_kit::Error>(())
    /// ```
    ///
    /// # Panics
    /// If either end is outside the grid.
    #[doc(alias = "visibility")]
    #[inline]
    #[track_caller]
    pub fn line_of_sight(&self, a: impl Into<Pos>, b: impl Into<Pos>) -> bool {
        let (mut bit, [upright, level]) = self.bit_and_gaps(a.into(), b.into());
        let ((steps, along), (gap, aside)) =
            if upright.0 > level.0 { (upright, level) } else { (level, upright) };
        // A half is rounded as `line_to` rounds it.
        let mut part = (steps - i64::from(aside < 0)) / 2;
        (1..steps).all(|_| {
            (bit, part) = (bit + along, part + gap);
            if part >= steps {
                (bit, part) = (bit + aside, part - steps);
            }
            self.has_bit(bit)
        })
    }

    /// Whether every cell that the segment between `a` and `b` [touches](Pos::supercover_to) is set, so
    /// that it does not even graze a corner. The answer is the same both ways. The ends are not tested.
    ///
    /// ```
    /// use grid_kit::BitGrid;
    ///
    /// let floor = !".#\n#.".parse::<BitGrid>()?;
    /// assert!(floor.line_of_sight((0, 0), (1, 1)) && !floor.line_is_clear((0, 0), (1, 1)));
    /// # Ok::<(), grid_kit::Error>(())
    /// ```
    ///
    /// # Panics
    /// If either end is outside the grid.
    #[inline]
    #[track_caller]
    pub fn line_is_clear(&self, a: impl Into<Pos>, b: impl Into<Pos>) -> bool {
        let (mut bit, [(tall, down), (wide, across)]) = self.bit_and_gaps(a.into(), b.into());
        // The walk of `supercover_to`. It passes a corner by going down and then across.
        let mut lean = wide - tall;
        (1..tall + wide).all(|_| {
            if lean == 0 && !self.has_bit(bit + across) {
                return false;
            }
            (bit, lean) = if lean > 0 {
                (bit + across, lean - 2 * tall)
            } else {
                (bit + down, lean + 2 * wide)
            };
            self.has_bit(bit)
        })
    }

    /// The place of `a` among the mask's bits. Then for the rows and for the columns: how many lie between
    /// `a` and `b`, and what a step towards `b` adds to that place.
    #[inline]
    #[track_caller]
    #[expect(clippy::cast_possible_wrap, reason = "no shape is that large")]
    fn bit_and_gaps(&self, a: Pos, b: Pos) -> (i64, [(i64, i64); 2]) {
        let (a, b) = (self.shape().checked(a), self.shape().checked(b));
        let (rows, cols) = (b.row as i64 - a.row as i64, b.col as i64 - a.col as i64);
        let row_len = (self.words_per_row() * WORD) as i64;
        (
            a.row as i64 * row_len + a.col as i64,
            [(rows.abs(), rows.signum() * row_len), (cols.abs(), cols.signum())],
        )
    }

    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "it is the index of a word")]
    fn has_bit(&self, bit: i64) -> bool {
        self.words()[(bit.cast_unsigned() / WORD as u64) as usize]
            >> (bit.cast_unsigned() % WORD as u64)
            & 1
            == 1
    }
}
