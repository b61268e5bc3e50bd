//! The one reader of grid files: any form in, the cells that are on out, with the reason why.

use anyhow::Result;
use grid_kit::{BitGrid, Grid, Pos, Shape};

use super::numbering::refuse_numbering;
use super::sheet::{Form, Layout, Sheet};
use super::survey::Survey;
use super::value::Value;
use super::{bitmap, encoding, excerpt, rule};

/// What the verb and its flags ask of the reader.
#[derive(Clone, Default)]
pub(crate) struct Options {
    pub(crate) on: Option<String>,
    pub(crate) threshold: Option<f64>,
    pub(crate) invert: bool,
    pub(crate) layout: Layout,
    /// `#` is a wall to walk round, and not a shape.
    pub(crate) hash_is_wall: bool,
    /// Characters with no rule of their own may come back as they are, to be grouped.
    pub(crate) may_group: bool,
}

pub(crate) enum Cells {
    Mask(BitGrid),
    /// Characters, in a byte each where they fit.
    Ascii(Grid<u8>),
    Unicode(Grid<char>),
}

impl Cells {
    pub(crate) fn shape(&self) -> Shape {
        match self {
            Self::Mask(mask) => mask.shape(),
            Self::Ascii(grid) => grid.shape(),
            Self::Unicode(grid) => grid.shape(),
        }
    }
}

/// A file, read.
pub(crate) struct Reading {
    pub(crate) cells: Cells,
    /// Which cells were taken as on, in words.
    pub(crate) rule: String,
    /// What was skipped or is in doubt.
    pub(crate) notes: Vec<String>,
    /// The text, unless the file was an image.
    pub(crate) text: Option<String>,
}

pub(crate) fn read(bytes: Vec<u8>, options: &Options) -> Result<Reading> {
    let mut reading = if let Some(reading) = bitmap::read(&bytes, options) {
        reading?
    } else {
        let text = encoding::decode(bytes)?;
        // A plain PBM or PGM is text too, and an editor may have saved it again.
        match bitmap::read(text.trim_start().as_bytes(), options) {
            Some(reading) => reading?,
            None => read_text(text, options)?,
        }
    };
    if let (Cells::Mask(mask), true) = (&mut reading.cells, options.invert) {
        *mask = !&*mask;
        reading.rule = format!("all but {}", reading.rule).replace("all but all but ", "");
    }
    Ok(reading)
}

/// The only cell that holds `symbol`, if there is one. A map has no such marks: its `S` is swamp.
pub(crate) fn find_mark(text: &str, layout: Layout, symbol: char) -> Result<Option<Pos>> {
    let sheet = Sheet::new(text, layout)?;
    if matches!(sheet.form, Form::Map(_)) {
        return Ok(None);
    }
    let (mut index, mut found) = (0, None);
    let shape = sheet.scan(|cell| {
        if Value::of(cell) == Value::Symbol(symbol) && found.replace(index).is_some() {
            return Err(format!("a second {symbol}; expected one, or --from and --to"));
        }
        index += 1;
        Ok(())
    })?;
    Ok(found.map(|index| shape.pos_of(index)))
}

fn read_text(text: String, options: &Options) -> Result<Reading> {
    let sheet = Sheet::new(&text, options.layout)?;
    let survey = Survey::of(&sheet)?;
    let shape = survey.shape;
    if survey.numbers() > survey.count("01") {
        refuse_numbering(&sheet, shape)?;
    }
    let mut notes = sheet.notes.clone();
    let (cells, rule) = if let Some(rule) = rule::choose(&sheet, &survey, options)? {
        (Cells::Mask(rule.apply(&sheet, shape)?), rule.describe())
    } else {
        notes.extend(rule::odd_one_out(&sheet, &survey));
        (symbols(&sheet, &survey)?, "every cell, grouped by character".into())
    };
    Ok(Reading { cells, rule, notes, text: Some(text) })
}

fn symbols(sheet: &Sheet<'_>, survey: &Survey<'_>) -> Result<Cells> {
    Ok(if survey.other_symbols == 0 {
        Cells::Ascii(collect(sheet, "a character", |value| value.symbol()?.try_into().ok())?)
    } else {
        Cells::Unicode(collect(sheet, "a character", Value::symbol)?)
    })
}

/// The sheet as a grid of whatever `convert` makes of its cells.
pub(crate) fn collect<T>(
    sheet: &Sheet<'_>,
    expected: &str,
    convert: impl Fn(Value) -> Option<T>,
) -> Result<Grid<T>> {
    let mut cells = Vec::new();
    let shape = sheet.scan(|cell| {
        let wrong = || format!("found the cell {}; expected {expected}", excerpt(cell));
        cells.push(convert(Value::of(cell)).ok_or_else(wrong)?);
        Ok(())
    })?;
    Ok(Grid::from_vec(shape.rows(), shape.cols(), cells)?)
}
