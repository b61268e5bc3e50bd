//! A whole text, and the kinds of grid that can be had from it.

use std::ops::Range;

use grid_kit::{Grid, Pos};

use super::cell::Cell;
use super::form::Syntax;
use super::rule::{self, Symbols};
use super::sheet::Sheet;
use super::{edit, literal, numbering, thousands, to_raster};
use crate::error::{Error, Result};
use crate::options::{Form, Options};
use crate::reading::{Choice, Note, Reading};
use crate::wording::offset;

/// A [`Sheet`] that owns its text.
pub(crate) struct Text {
    whole: String,
    body: Range<usize>,
    syntax: Syntax,
    skip: [Option<usize>; 2],
}

impl Text {
    pub(crate) fn new(text: String, options: &Options, notes: &mut Vec<Note>) -> Result<Self> {
        let sheet = Sheet::new([&text, &text], options, false, notes)?;
        numbering::check_lone_row(&sheet)?;
        let Sheet { body, syntax, skip, .. } = sheet;
        let body = offset(&text, body)..offset(&text, body) + body.len();
        Ok(Self { whole: text, body, syntax, skip })
    }

    fn sheet(&self) -> Sheet<'_> {
        let body = &self.whole[self.body.clone()];
        Sheet { text: &self.whole, body, syntax: self.syntax, skip: self.skip }
    }

    pub(crate) fn form(&self) -> Form {
        match self.syntax {
            Syntax::Map(_) => Form::Map,
            Syntax::Literal => Form::Literal,
            Syntax::Table { .. } => Form::Table,
            Syntax::Picture { .. } => Form::Picture,
        }
    }

    pub(crate) fn separator(&self) -> Option<u8> {
        self.syntax.separator()
    }

    pub(crate) fn mask<'a>(&self, options: &'a Options) -> Result<(Option<Symbols<'a>>, Choice)> {
        rule::mask(&self.sheet(), options)
    }

    /// As they are written, whatever the ground is.
    pub(crate) fn labels(&self) -> Result<Reading<Grid<i64>>> {
        self.numeric("a whole number, as a label", to_raster::label)
    }

    pub(crate) fn numbers(&self) -> Result<Reading<Grid<f64>>> {
        self.numeric("a number", |text| Cell::parse(text)?.number())
    }

    fn numeric<T>(
        &self,
        expected: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Reading<Grid<T>>> {
        let sheet = self.sheet();
        thousands::check(&sheet, |_| true)?;
        let reading = Reading::new(sheet.collect(expected, parse)?, "numbers");
        Ok(Reading { notes: numbering::check(&sheet, false)?, ..reading })
    }

    pub(crate) fn cells<T>(
        &self,
        expected: &str,
        convert: impl Fn(Cell) -> Option<T>,
    ) -> Result<Grid<T>> {
        cells(&self.sheet(), expected, convert)
    }

    pub(crate) fn find(&self, mark: char) -> Result<Option<Pos>> {
        let mut found = None;
        // A map's `S` is swamp.
        if self.form() != Form::Map {
            self.sheet().scan(|pos, text| {
                if Cell::parse(text) == Some(Cell::of_symbol(mark)) && found.replace(pos).is_some()
                {
                    return Err(Error::ambiguous(format!("a second {mark}; expected one")));
                }
                Ok(())
            })?;
        }
        Ok(found)
    }

    /// As [`edit::edited`] gives it.
    pub(crate) fn edited(
        &self,
        values: impl Fn(Pos) -> [i64; 2],
        spell: impl Fn(i64) -> String,
    ) -> Result<String> {
        edit::edited(&self.sheet(), values, spell)
    }
}

fn cells<T>(
    sheet: &Sheet<'_>,
    expected: &str,
    convert: impl Fn(Cell) -> Option<T>,
) -> Result<Grid<T>> {
    thousands::check(sheet, |_| true)?;
    sheet.collect(expected, |text| convert(Cell::parse(text)?))
}

/// The grids in `part`, a slice of `text`: one, or several literals in succession.
///
/// # Errors
/// As [`GridFile::cells`](crate::GridFile::cells) does.
pub fn grids<T>(
    [text, part]: [&str; 2],
    spaces_are_cells: bool,
    expected: &str,
    convert: impl Fn(Cell) -> Option<T>,
) -> Result<Reading<Vec<Grid<T>>>> {
    let mut reading = Reading::new(Vec::new(), expected);
    let mut sheet =
        Sheet::new([text, part], &Options::default(), spaces_are_cells, &mut reading.notes)?;
    while sheet.syntax == Syntax::Literal
        && let Some([first, rest]) = literal::split_off_first(text, sheet.body)
    {
        reading.cells.push(cells(&Sheet { body: first, ..sheet }, expected, &convert)?);
        sheet.body = rest;
    }
    reading.cells.push(cells(&sheet, expected, &convert)?);
    Ok(reading)
}
