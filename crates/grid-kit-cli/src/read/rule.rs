//! Which cells of a text are on: what the flags say, or else what its characters suggest.

use anyhow::{Result, bail};
use grid_kit::{BitGrid, Shape};

use super::cells::Options;
use super::sheet::{Form, Sheet};
use super::survey::Survey;
use super::value::Value;
use super::{excerpt, fault, map};

pub(super) enum Rule {
    AnyOf(String),
    NoneOf(String),
    NotZero,
    AtLeast(f64),
}

impl Rule {
    pub(super) fn apply(&self, sheet: &Sheet<'_>, shape: Shape) -> Result<BitGrid> {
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

    pub(super) fn describe(&self) -> String {
        let list = |symbols: &str| itertools::join(symbols.chars().map(|c| format!("{c:?}")), ", ");
        match self {
            Self::AnyOf(symbols) => list(symbols),
            Self::NoneOf(symbols) => format!("all but {}", list(symbols)),
            Self::NotZero => "all but 0".into(),
            Self::AtLeast(threshold) => format!("values of {threshold} or more"),
        }
    }
}

/// `None` is for grouping equal characters.
pub(super) fn choose(
    sheet: &Sheet<'_>,
    survey: &Survey<'_>,
    options: &Options,
) -> Result<Option<Rule>> {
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
    // A stray letter among numbers is a slip, and digits with separators are a broken table.
    // Grouping by character would hide either.
    let is_numeric = survey.long_number.is_some()
        || (numbers > 0 && numbers + survey.separators() == area)
        || (!matches!(sheet.form, Form::Art { .. }) && numbers * 2 >= area);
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

/// Points out the cell that keeps a picture from being a mask, where most of it is one.
pub(super) fn odd_one_out(sheet: &Sheet<'_>, survey: &Survey<'_>) -> Option<String> {
    let mostly = |symbols: &&str| survey.count(symbols) * 4 >= survey.shape.area() * 3;
    let usual = ["01", "XOxo"].into_iter().find(mostly)?;
    let is_usual = |value: Value| value.symbol().is_some_and(|symbol| usual.contains(symbol));
    let odd = require(sheet, is_usual, &format!("one of {usual} in a mask")).err()?;
    Some(format!("{odd}, so equal characters are grouped instead"))
}

fn require(sheet: &Sheet<'_>, is_right: impl Fn(Value) -> bool, expected: &str) -> Result<Shape> {
    sheet.scan(|cell| {
        let wrong = || format!("found {}; expected {expected}", excerpt(cell));
        is_right(Value::of(cell)).then_some(()).ok_or_else(wrong)
    })
}
