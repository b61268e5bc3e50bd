//! A text whose form is known, and each of its cells as a slice of it.

use grid_kit::{Grid, Pos, Shape};

use super::form::{self, Syntax};
use super::remarks::Body;
use super::rows::Rows;
use super::{literal, map, picture, table};
use crate::error::{Error, Result};
use crate::options::Options;
use crate::reading::Note;
use crate::wording::excerpt;

#[derive(Clone, Copy)]
pub(super) struct Sheet<'a> {
    pub(super) text: &'a str,
    /// The part of the text that holds the rows.
    pub(super) body: &'a str,
    pub(super) syntax: Syntax,
    /// The rows and the columns that the caller has said to skip.
    pub(super) skip: [Option<usize>; 2],
}

impl<'a> Sheet<'a> {
    /// The grid in `part`, a slice of `text`.
    pub(super) fn new(
        [text, part]: [&'a str; 2],
        options: &Options,
        spaces_are_cells: bool,
        notes: &mut Vec<Note>,
    ) -> Result<Self> {
        let (syntax, body) =
            form::choose(Body { text, rows: part, notes }, options, spaces_are_cells)?;
        if body.is_empty() && !matches!(syntax, Syntax::Map(_)) {
            return Err(Error::malformed("the grid is missing; expected rows of cells"));
        }
        Ok(Self { text, body, syntax, skip: [options.skip_rows, options.skip_cols] })
    }

    /// Shows each cell to `visit`, in raster order. An error from it gets the cell's place.
    pub(super) fn scan(&self, mut visit: impl FnMut(Pos, &'a str) -> Result<()>) -> Result<Shape> {
        self.scan_through_pointer(&mut visit)
    }

    fn scan_through_pointer(
        &self,
        visit: &mut dyn FnMut(Pos, &'a str) -> Result<()>,
    ) -> Result<Shape> {
        self.scan_inlined(visit)
    }

    /// The same, with every form's reader compiled anew round `visit`. That is faster to run and slow to build.
    #[inline]
    pub(super) fn scan_inlined(
        &self,
        visit: impl FnMut(Pos, &'a str) -> Result<()>,
    ) -> Result<Shape> {
        let Self { text, body, skip: [skip_rows, skip_cols], .. } = *self;
        // In the other forms the lines are gone already: they had to go before the form was chosen.
        let skip_rows =
            skip_rows.filter(|_| matches!(self.syntax, Syntax::Literal | Syntax::Map(_)));
        let mut rows =
            Rows::new(text, Pos::new(skip_rows.unwrap_or(0), skip_cols.unwrap_or(0)), visit);
        match self.syntax {
            Syntax::Map(shape) => map::scan(body, shape, &mut rows)?,
            Syntax::Literal => literal::scan(body, &mut rows)?,
            Syntax::Table { separator, spaces_are_cells } => {
                table::scan(body, separator, spaces_are_cells, skip_cols, &mut rows)?;
            }
            Syntax::Picture { spaces_are_cells } => {
                picture::scan(body, spaces_are_cells, &mut rows)?;
            }
        }
        rows.shape()
    }

    /// A grid of whatever `parse` makes of the cells.
    pub(super) fn collect<T>(
        &self,
        expected: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Grid<T>> {
        let mut cells = Vec::new();
        let shape = self.scan(pushing(&mut cells, expected, parse))?;
        Grid::from_vec(shape.rows(), shape.cols(), cells).map_err(Error::malformed)
    }

    /// The same by [`scan_inlined`](Self::scan_inlined).
    pub(super) fn collect_inlined<T>(
        &self,
        expected: &str,
        parse: impl FnMut(&str) -> Option<T>,
    ) -> Result<Grid<T>> {
        let mut cells = Vec::new();
        let shape = self.scan_inlined(pushing(&mut cells, expected, parse))?;
        Grid::from_vec(shape.rows(), shape.cols(), cells).map_err(Error::malformed)
    }
}

fn pushing<T>(
    cells: &mut Vec<T>,
    expected: &str,
    mut parse: impl FnMut(&str) -> Option<T>,
) -> impl FnMut(Pos, &str) -> Result<()> {
    move |_, text| {
        let wrong =
            || Error::malformed(format!("found the cell {}; expected {expected}", excerpt(text)));
        cells.push(parse(text).ok_or_else(wrong)?);
        Ok(())
    }
}
