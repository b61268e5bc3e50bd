//! A number for each cell, inside a frame of walls, so that a search tests no edges.
//!
//! ```text
//! # # # #     One column of wall serves as the right edge of a row and the left edge of the
//! # a b c     next. Every neighbour of a cell is then at a fixed distance in the buffer.
//! # d e f
//! # # # # #
//! ```

use alloc::vec;
use alloc::vec::Vec;

use crate::bits::paint_row;
use crate::machine::prefer_huge_pages;
use crate::{BitGrid, Pos, Shape};

/// 0, so that memory which holds only walls is never touched.
pub(super) const WALL: u32 = 0;
/// An open cell that the search has not come to. Searches number cells from 1.
pub(super) const UNSEEN: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(super) struct Framed {
    pub(super) shape: Shape,
    /// At most `3 * Shape::MAX_CELLS + 4` of them, so an index fits `u32`.
    pub(super) cells: Vec<u32>,
}

impl Framed {
    pub(super) fn of_walls(shape: Shape) -> Self {
        let mut cells = vec![WALL; (shape.rows() + 2) * (shape.cols() + 1) + 1];
        prefer_huge_pages(&mut cells);
        Self { shape, cells }
    }

    /// [`UNSEEN`] at each set cell of `open`, and [`WALL`] elsewhere.
    pub(super) fn new(open: &BitGrid) -> Self {
        let mut framed = Self::of_walls(open.shape());
        for row in 0..open.rows() {
            let start = (row + 1) * framed.stride() + 1;
            paint_row(open.row_words(row), &mut framed.cells[start..][..open.cols()], &UNSEEN);
        }
        framed
    }

    /// From a cell to the one below it.
    #[inline]
    pub(super) fn stride(&self) -> usize {
        self.shape.cols() + 1
    }

    #[inline]
    #[track_caller]
    pub(super) fn index_of(&self, pos: Pos) -> usize {
        let pos = self.shape.checked(pos);
        (pos.row + 1) * self.stride() + pos.col + 1
    }
}
