//! Grids in text.
//!
//! ```text
//! encoding -> surroundings -> form -> sheet (map, literal, table, picture) -> survey -> rule
//! ```
//!
//! Text is never copied. Each cell is a slice of it, which is how an error finds its line.

pub(crate) mod cell;
pub(crate) mod cursor;
pub(crate) mod encoding;
mod fields;
mod form;
mod lines;
mod literal;
mod map;
mod numbering;
mod picture;
mod rows;
mod rule;
mod sheet;
mod surroundings;
mod survey;
mod table;
mod thousands;
mod typical_row;

use std::collections::HashMap;
use std::io::Write;
use std::ops::Range;

use grid_kit::{BitGrid, Grid, Pos};

use self::cell::{Cell, unquoted};
use self::form::{Hints, Syntax};
use self::sheet::Sheet;
use crate::error::{Error, Result};
use crate::options::{Form, Options};
use crate::reading::{Note, Reading};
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
        let hints = Hints { options, spaces_are_cells: false };
        let Sheet { body, syntax, skip, .. } = Sheet::new(&text, &text, hints, notes)?;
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

    pub(crate) fn mask(&self, options: &Options) -> Result<Reading<BitGrid>> {
        rule::mask(&self.sheet(), options)
    }

    pub(crate) fn labels(&self) -> Result<Reading<Grid<i64>>> {
        let reading = self.numeric("a whole number, as a label", |text| {
            // Read as an integer first, since an f64 would merge the largest labels.
            let exact = unquoted(text).unwrap_or(text).parse().ok();
            exact.or_else(|| Cell::parse(text)?.whole_number())
        });
        Ok(Reading { rule: "each number but 0, as a label".into(), ..reading? })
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

    /// Copies the text, with each cell whose old and new `values` differ spelt as another cell spells
    /// the new one. Writes nothing and returns `false` if no cell does.
    pub(crate) fn write_edited(
        &self,
        out: &mut dyn Write,
        values: impl Fn(Pos) -> [i64; 2],
    ) -> Result<bool> {
        let (sheet, mut spellings, mut last) = (self.sheet(), HashMap::new(), None);
        let shape = sheet.scan(|pos, text| {
            let [old, _] = values(pos);
            // A maze must not gain a second start or end.
            if !matches!(text, "S" | "E") && last.replace(old) != Some(old) {
                spellings.entry(old).or_insert(text);
            }
            Ok(())
        })?;
        let is_spelt = |[old, new]: [i64; 2]| old == new || spellings.contains_key(&new);
        if !shape.positions().map(&values).all(is_spelt) {
            return Ok(false);
        }
        let (bytes, mut copied) = (self.whole.as_bytes(), 0);
        let mut written = Ok(());
        sheet.scan(|pos, text| {
            let [old, new] = values(pos);
            if old != new && written.is_ok() {
                let before = &bytes[copied..offset(&self.whole, text)];
                copied += before.len() + text.len();
                written =
                    out.write_all(before).and_then(|()| out.write_all(spellings[&new].as_bytes()));
            }
            Ok(())
        })?;
        written?;
        out.write_all(&bytes[copied..])?;
        Ok(true)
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
    let hints = Hints { options: &Options::default(), spaces_are_cells };
    let mut reading = Reading::new(Vec::new(), expected);
    let mut sheet = Sheet::new(text, part, hints, &mut reading.notes)?;
    while sheet.syntax == Syntax::Literal
        && let Some([first, rest]) = literal::split_off_first(text, sheet.body)
    {
        reading.cells.push(cells(&Sheet { body: first, ..sheet }, expected, &convert)?);
        sheet.body = rest;
    }
    reading.cells.push(cells(&sheet, expected, &convert)?);
    Ok(reading)
}
