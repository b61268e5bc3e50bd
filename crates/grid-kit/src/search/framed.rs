//! A value for each cell, inside a frame of walls, so that a search tests no edges.
//!
//! ```text
//! # # # #     The wall between rows serves as the right edge of one and the left edge of the
//! # a b c     next. Every neighbour of a cell is then at a fixed distance in the buffer.
//! # d e f
//! # # # # #
//! ```
//!
//! A wall is zero, so memory that holds only walls is never touched.

use alloc::vec;
use alloc::vec::Vec;

use crate::bits::paint_row;
use crate::machine::prefer_huge_pages;
use crate::{BitGrid, Dir, Offset, Pos, Shape};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Framed<T> {
    pub(super) shape: Shape,
    /// From a cell to the one below it. It depends on the shape alone.
    pub(super) stride: usize,
    /// At most `3 * Shape::MAX_CELLS + 100` of them, so an index fits `u32`.
    pub(super) cells: Vec<T>,
}

impl<T: Copy + Default> Framed<T> {
    pub(super) fn of_walls(shape: Shape) -> Self {
        let stride = match shape.cols() {
            cols @ ..256 => cols + 1,
            // Near a power of two, a diagonal frontier would crowd into a few sets of the cache.
            cols => (cols + 1).next_multiple_of(16) | 16,
        };
        let mut cells = vec![T::default(); (shape.rows() + 2) * stride + 1];
        prefer_huge_pages(&mut cells);
        Self { shape, stride, cells }
    }

    /// `mark` at each set cell of `open`, and walls elsewhere.
    pub(super) fn new(open: &BitGrid, mark: T) -> Self {
        let mut framed = Self::of_walls(open.shape());
        for row in 0..open.rows() {
            let start = (row + 1) * framed.stride + 1;
            paint_row(open.row_words(row), &mut framed.cells[start..][..open.cols()], &mark);
        }
        framed
    }

    /// The value one step from the cell at `index`.
    #[inline]
    pub(super) fn beside(&self, index: usize, dir: Dir) -> T {
        let Offset { rows, cols } = dir.offset();
        self.cells[index.wrapping_add_signed(rows * self.stride.cast_signed() + cols)]
    }

    #[inline]
    #[track_caller]
    pub(super) fn index_of(&self, pos: Pos) -> usize {
        let pos = self.shape.checked(pos);
        (pos.row + 1) * self.stride + pos.col + 1
    }
}
