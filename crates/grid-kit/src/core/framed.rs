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
use core::ops::Index;

use crate::core::bits::paint_row;
use crate::core::machine::{dispatch, prefer_huge_pages};
use crate::core::{BitGrid, Dir, Pos, Shape};

/// How far apart to keep rows of `len` values.
pub(crate) fn row_stride(len: usize) -> usize {
    // Near a power of two, a column or a diagonal frontier would crowd into a few sets of the cache.
    if len < 256 { len } else { len.next_multiple_of(16) | 16 }
}

#[derive(Clone)]
pub(crate) struct Framed<T> {
    pub(crate) shape: Shape,
    /// From a cell to the one below it. It depends on the shape alone.
    pub(crate) stride: usize,
    /// At most `3 * Shape::MAX_CELLS + 100` of them, so an index fits `u32`.
    pub(crate) cells: Vec<T>,
}

impl<T: Copy + Default> Framed<T> {
    pub(crate) fn of_walls(shape: Shape) -> Self {
        let stride = row_stride(shape.cols() + 1);
        // Eight spare cells at the end, since rows are filled eight cells at a time.
        let mut cells = vec![T::default(); (shape.rows() + 2) * stride + 8];
        prefer_huge_pages(&mut cells);
        Self { shape, stride, cells }
    }

    /// `mark` at each set cell of `open`, and walls elsewhere.
    pub(crate) fn new(open: &BitGrid, mark: T) -> Self {
        let mut framed = Self::of_walls(open.shape());
        dispatch(
            #[inline(always)]
            |_| {
                for (cells, words) in framed.rows_mut().zip(open.word_rows()) {
                    paint_row(words, cells, &mark);
                }
            },
        );
        framed
    }

    /// The cells of each row, without the frame.
    #[inline]
    pub(crate) fn rows(&self) -> impl Iterator<Item = &[T]> + Clone {
        let rows = self.cells[self.stride + 1..].chunks_exact(self.stride);
        rows.take(self.shape.rows()).map(|row| &row[..self.shape.cols()])
    }

    #[inline]
    pub(crate) fn rows_mut(&mut self) -> impl Iterator<Item = &mut [T]> {
        let (shape, rows) =
            (self.shape, self.cells[self.stride + 1..].chunks_exact_mut(self.stride));
        rows.take(shape.rows()).map(move |row| &mut row[..shape.cols()])
    }

    /// What a step adds to a cell's index.
    #[inline(always)]
    pub(crate) fn step(&self, dir: Dir) -> isize {
        dir.offset().rows * self.stride.cast_signed() + dir.offset().cols
    }

    #[inline]
    #[track_caller]
    pub(crate) fn index_of(&self, pos: Pos) -> usize {
        let pos = self.shape.checked(pos);
        (pos.row + 1) * self.stride + pos.col + 1
    }
}

impl<T: Copy + Default> Index<Pos> for Framed<T> {
    type Output = T;

    #[inline]
    fn index(&self, pos: Pos) -> &T {
        &self.cells[self.index_of(pos)]
    }
}
