//! Takes cells from any form, drops those to skip, and sees that the rows are of one length.

use grid_kit::{Pos, Shape};

use crate::error::{Error, Result};
use crate::limits::{self, MAX_SIDE};
use crate::wording::{counted, error_at};

/// What is shown each cell, with its position among those that are kept.
pub(super) trait Visitor<'a>: FnMut(Pos, &'a str) -> Result<()> {}

impl<'a, F: FnMut(Pos, &'a str) -> Result<()>> Visitor<'a> for F {}

pub(super) struct Rows<'a, F> {
    /// The whole text, for the places of errors.
    pub(super) text: &'a str,
    visit: F,
    first: Pos,
    row: usize,
    col: usize,
    width: Option<usize>,
}

impl<'a, F: Visitor<'a>> Rows<'a, F> {
    /// `first` is the first cell that is not skipped.
    pub(super) fn new(text: &'a str, first: Pos, visit: F) -> Self {
        Self { text, visit, first, row: 0, col: 0, width: None }
    }

    #[inline(always)]
    #[expect(
        clippy::inline_always,
        reason = "a call for each cell would cost as much as reading it"
    )]
    pub(super) fn cell(&mut self, cell: &'a str) -> Result<()> {
        let col = self.col.wrapping_sub(self.first.col);
        self.col += 1;
        // Columns past the limit are only counted, and refused at the end of the row.
        if col < MAX_SIDE && self.col > self.first.col && self.row >= self.first.row {
            (self.visit)(Pos::new(self.row - self.first.row, col), cell)
                .map_err(|error| error.at(self.text, cell))?;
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
        limits::shape(self.row, self.width.unwrap_or(0)).map(drop)
    }

    #[cold]
    fn ragged(&self, start: &str, width: usize) -> Error {
        let (row, cells) = (self.row - self.first.row, counted(self.col, "cell"));
        let cause = match self.col {
            0 => format!("row {row} is blank; expected one grid, with {width} in every row"),
            _ => format!("row {row} has {cells}; expected {width}, as in row 0 (ragged rows)"),
        };
        error_at(self.text, start, cause)
    }

    pub(super) fn shape(&self) -> Result<Shape> {
        let rows = self.row.saturating_sub(self.first.row);
        let cols = self.width.unwrap_or(0).saturating_sub(self.first.col);
        if (rows == 0 && self.first.row > 0) || (cols == 0 && self.first.col > 0) {
            return Err(Error::malformed(
                "no cells are left after skipping; expected fewer rows or columns to skip",
            ));
        }
        limits::shape(rows, cols)
    }
}
