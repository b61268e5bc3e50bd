//! Takes cells from any form, drops those to skip, and sees that the rows are of one length.

use anyhow::{Error, Result, bail};
use grid_kit::{Pos, Shape};

use super::{checked_shape, counted, fault};

/// `visit` gives the cause of any fault, and this adds the place.
pub(super) struct Rows<'a, F> {
    text: &'a str,
    visit: F,
    first: Pos,
    row: usize,
    col: usize,
    width: Option<usize>,
}

impl<'a, F: FnMut(&'a str) -> Result<(), String>> Rows<'a, F> {
    /// `first` is the first cell that is not skipped.
    pub(super) fn new(text: &'a str, first: Pos, visit: F) -> Self {
        Self { text, visit, first, row: 0, col: 0, width: None }
    }

    #[inline]
    pub(super) fn cell(&mut self, cell: &'a str) -> Result<()> {
        self.col += 1;
        if self.col > self.first.col && self.row >= self.first.row {
            (self.visit)(cell).map_err(|cause| fault(self.text, cell, cause))?;
        }
        Ok(())
    }

    /// Each character of `line` as a cell.
    #[inline]
    pub(super) fn characters(&mut self, line: &'a str) -> Result<()> {
        if line.is_ascii() {
            (0..line.len()).try_for_each(|at| self.cell(&line[at..=at]))
        } else {
            line.split_inclusive(|_| true).try_for_each(|character| self.cell(character))
        }
    }

    /// Ends the row that started at `start`.
    pub(super) fn end(&mut self, start: &'a str) -> Result<()> {
        if self.row >= self.first.row {
            let width = *self.width.get_or_insert(self.col);
            if self.col != width {
                return Err(self.ragged(start, width));
            }
        }
        (self.row, self.col) = (self.row + 1, 0);
        checked_shape(self.row, self.width.unwrap_or(0)).map(drop)
    }

    #[cold]
    fn ragged(&self, start: &str, width: usize) -> Error {
        let (row, cells) = (self.row - self.first.row, counted(self.col, "cell"));
        let cause = match self.col {
            0 => format!("row {row} is blank; expected one grid, with {width} in every row"),
            _ => format!("row {row} has {cells}; expected {width}, as in row 0 (ragged rows)"),
        };
        fault(self.text, start, cause)
    }

    pub(super) fn shape(&self) -> Result<Shape> {
        let rows = self.row.saturating_sub(self.first.row);
        let cols = self.width.unwrap_or(0).saturating_sub(self.first.col);
        if (rows == 0 && self.first.row > 0) || (cols == 0 && self.first.col > 0) {
            bail!("no cells are left after skipping; expected fewer rows or columns to skip");
        }
        checked_shape(rows, cols)
    }
}
