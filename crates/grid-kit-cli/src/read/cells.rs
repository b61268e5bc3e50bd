//! The one reader of grid files: any form in, the cells that are on out, with the reason why.

use anyhow::{Result, bail};
use grid_kit::{BitGrid, Grid, Pos, Shape};

use super::sheet::{Form, Layout, Sheet};
use super::survey::{Survey, refuse_numbering};
use super::value::Value;
use super::{bitmap, encoding, excerpt, fault, map};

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

enum Rule {
    AnyOf(String),
    NoneOf(String),
    NotZero,
    AtLeast(f64),
}

fn read_text(text: String, options: &Options) -> Result<Reading> {
    let sheet = Sheet::new(&text, options.layout)?;
    let survey = Survey::of(&sheet)?;
    let shape = survey.shape;
    if survey.numbers() > survey.count("01") {
        refuse_numbering(&sheet, shape)?;
    }
    let (cells, rule) = match choose_rule(&sheet, &survey, options)? {
        Some(rule) => (Cells::Mask(rule.apply(&sheet, shape)?), rule.describe()),
        None => (symbols(&sheet, &survey)?, "every cell, grouped by character".into()),
    };
    Ok(Reading { cells, rule, notes: sheet.notes, text: Some(text) })
}

/// `None` is for grouping equal characters.
fn choose_rule(sheet: &Sheet<'_>, survey: &Survey<'_>, options: &Options) -> Result<Option<Rule>> {
    let (area, numbers) = (survey.shape.area(), survey.numbers());
    if let Some(on) = &options.on {
        if let Some(number) = survey.long_number {
            let cause =
                format!("--on takes characters, but found {}; use --threshold", excerpt(number));
            return Err(fault(sheet.text, number, cause));
        }
        return Ok(Some(Rule::AnyOf(on.clone())));
    }
    if let Form::Map(_) = sheet.form {
        let terrain = [map::PASSABLE, map::BLOCKED].concat();
        if survey.count(&terrain) < area {
            let is_terrain =
                |value| matches!(value, Value::Symbol(symbol) if terrain.contains(symbol));
            require(sheet, is_terrain, &format!("one of {terrain}, or --on CHARS"))?;
        }
        if options.threshold.is_none() {
            return Ok(Some(Rule::AnyOf(map::PASSABLE.into())));
        }
    }
    // A stray letter among numbers is a slip. Grouping by character would hide it.
    let is_numeric = survey.long_number.is_some()
        || (!matches!(sheet.form, Form::Art { .. }) && numbers * 2 > area);
    if numbers < area && (is_numeric || options.threshold.is_some()) {
        require(sheet, |value| value.number().is_some(), "a number, or --on CHARS")?;
    }
    Ok(Some(if numbers == area {
        options.threshold.map_or(Rule::NotZero, Rule::AtLeast)
    } else if survey.count("XOxo") == area {
        Rule::AnyOf(if survey.count("x") > 0 { "Xx" } else { "X" }.into())
    } else if survey.count("#") > 0 {
        if options.hash_is_wall { Rule::NoneOf("#".into()) } else { Rule::AnyOf("#".into()) }
    } else if options.may_group && !options.invert {
        return Ok(None);
    } else {
        bail!(
            "the cells are not numbers, X and O, or a picture with #; say which are on with --on CHARS"
        );
    }))
}

fn require(sheet: &Sheet<'_>, is_right: impl Fn(Value) -> bool, expected: &str) -> Result<Shape> {
    sheet.scan(|cell| {
        let wrong = || format!("found {}; expected {expected}", excerpt(cell));
        is_right(Value::of(cell)).then_some(()).ok_or_else(wrong)
    })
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

impl Rule {
    fn apply(&self, sheet: &Sheet<'_>, shape: Shape) -> Result<BitGrid> {
        let ascii: Vec<bool> = ('\0'..='\x7f').map(|c| self.is_on(Value::Symbol(c))).collect();
        let mut mask = BitGrid::new(shape.rows(), shape.cols());
        let padded_width = mask.words_per_row() * 64;
        let (mut row_start, mut col) = (0, 0);
        mask.edit_words(|words| {
            sheet.scan(|cell| {
                let is_on = match Value::of(cell) {
                    Value::Symbol(symbol) if symbol.is_ascii() => ascii[symbol as usize],
                    value => self.is_on(value),
                };
                words[(row_start + col) / 64] |= u64::from(is_on) << (col % 64);
                col += 1;
                if col == shape.cols() {
                    (row_start, col) = (row_start + padded_width, 0);
                }
                Ok(())
            })
        })?;
        Ok(mask)
    }

    fn is_on(&self, value: Value) -> bool {
        let among =
            |symbols: &str| matches!(value, Value::Symbol(symbol) if symbols.contains(symbol));
        match self {
            Self::AnyOf(symbols) => among(symbols),
            Self::NoneOf(symbols) => !among(symbols),
            Self::NotZero => value.number() != Some(0.0),
            Self::AtLeast(threshold) => value.number() >= Some(*threshold),
        }
    }

    fn describe(&self) -> String {
        let list = |symbols: &str| itertools::join(symbols.chars().map(|c| format!("{c:?}")), ", ");
        match self {
            Self::AnyOf(symbols) => list(symbols),
            Self::NoneOf(symbols) => format!("all but {}", list(symbols)),
            Self::NotZero => "all but 0".into(),
            Self::AtLeast(threshold) => format!("values of {threshold} or more"),
        }
    }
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
