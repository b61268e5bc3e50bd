//! Which cells of a text are on: what the options say, or else what its characters suggest.

use grid_kit::BitGrid;
use itertools::Itertools;

use super::cell::Cell;
use super::form::Syntax;
use super::sheet::Sheet;
use super::survey::Survey;
use super::{map, numbering, thousands};
use crate::error::{Error, ErrorKind, Remedy, Result};
use crate::options::Options;
use crate::reading::{Note, Reading};
use crate::wording::excerpt;

#[derive(Clone, Copy, PartialEq)]
enum Rule<'a> {
    AnyOf(&'a str),
    NoneOf(&'a str),
    NotZero,
    AtLeast(f64),
}

impl Rule<'_> {
    #[inline]
    fn is_on(self, cell: Cell) -> bool {
        let among = |symbols: &str| cell.symbol().is_some_and(|symbol| symbols.contains(symbol));
        match self {
            Self::AnyOf(symbols) => among(symbols),
            Self::NoneOf(symbols) => !among(symbols),
            Self::NotZero => cell != Cell::of_symbol('0'),
            Self::AtLeast(threshold) => cell.number() >= Some(threshold),
        }
    }

    fn describe(self) -> String {
        let list = |symbols: &str| symbols.chars().map(|c| format!("{c:?}")).join(", ");
        match self {
            Self::AnyOf(symbols) => list(symbols),
            Self::NoneOf(symbols) => format!("all but {}", list(symbols)),
            Self::NotZero => "all but 0".into(),
            Self::AtLeast(threshold) => format!("values of {threshold} or more"),
        }
    }
}

pub(super) fn mask(sheet: &Sheet<'_>, options: &Options) -> Result<Reading<BitGrid>> {
    let survey_by = |rule: Rule<'_>| Survey::of(sheet, |cell| rule.is_on(cell));
    // Most large files are numbers. On that guess, they need only one pass.
    let guess = match (&options.on, options.threshold, sheet.syntax) {
        (Some(on), ..) => Rule::AnyOf(on),
        (_, Some(threshold), _) => Rule::AtLeast(threshold),
        (.., Syntax::Map(_)) => Rule::AnyOf(map::PASSABLE),
        _ => Rule::NotZero,
    };
    let survey = survey_by(guess)?;
    numbering::check(sheet, true)?;
    check(sheet, &survey, guess, options)?;
    if guess != Rule::NotZero {
        return Ok(Reading::new(survey.mask, guess.describe()));
    }
    let area = survey.mask.shape().area();
    let rule = if survey.numbers() == area {
        let notes = Note::on_values(survey.has_several_values(), survey.has_negative());
        return Ok(Reading {
            notes: Vec::from_iter(notes),
            ..Reading::new(survey.mask, guess.describe())
        });
    } else if survey.count("XOxo") == area {
        Rule::AnyOf(if survey.count("x") > 0 { "Xx" } else { "X" })
    } else if survey.count("#") == 0 {
        return Err(not_a_mask(sheet, &survey));
    } else if options.hash_is_wall {
        Rule::NoneOf("#")
    } else {
        Rule::AnyOf("#")
    };
    drop(survey);
    Ok(Reading::new(survey_by(rule)?.mask, rule.describe()))
}

/// Refuses the cells that `rule` would take without complaint, but that cannot be meant for it.
fn check(sheet: &Sheet<'_>, survey: &Survey<'_>, rule: Rule<'_>, options: &Options) -> Result<()> {
    let (area, numbers) = (survey.mask.shape().area(), survey.numbers());
    let is_picture = matches!(sheet.syntax, Syntax::Picture { .. });
    let require = |is_right: fn(Cell) -> bool, expected: &str| {
        first_odd_cell(sheet, is_right, ErrorKind::Malformed, expected)
            .map_err(|error| error.with(Remedy::On))
    };
    if options.on.is_some() {
        return survey.long_number.map_or(Ok(()), |number| {
            let cause =
                format!("{} is a number, and only characters can be named as on", excerpt(number));
            Err(Error::unsupported(cause).with(Remedy::Threshold).at(sheet.text, number))
        });
    }
    if matches!(sheet.syntax, Syntax::Map(_)) && survey.count(map::TERRAIN) < area {
        require(|cell| Rule::AnyOf(map::TERRAIN).is_on(cell), &format!("one of {}", map::TERRAIN))?;
    }
    // A stray letter among numbers is a slip, and digits with separators are a broken table.
    let is_numeric = options.threshold.is_some()
        || survey.long_number.is_some()
        || (numbers > 0 && numbers + survey.separators() == area)
        || (!is_picture && numbers * 2 >= area);
    if is_numeric && numbers < area {
        require(|cell| cell.number().is_some(), "a number")?;
    }
    let Rule::AtLeast(threshold) = rule else { return Ok(()) };
    if is_picture && options.form.is_none() && threshold > 9.0 && survey.mask.cols() > 1 {
        let cause = format!(
            "this may be a picture of digits, which cannot reach {threshold}, or a table of one column"
        );
        return Err(Error::ambiguous(cause).with(Remedy::Form).at(sheet.text, sheet.body));
    }
    thousands::check(sheet, |number| (number >= threshold) != (number * 1000.0 >= threshold))
}

/// Points out the cell that keeps a picture from being a mask, where most of it is one.
fn not_a_mask(sheet: &Sheet<'_>, survey: &Survey<'_>) -> Error {
    let is_most = |symbols: &&str| survey.count(symbols) * 4 >= survey.mask.shape().area() * 3;
    let odd = ["01", "XOxo"].into_iter().find(is_most).and_then(|usual| {
        let expected = format!("one of {usual} in a mask");
        first_odd_cell(sheet, |cell| Rule::AnyOf(usual).is_on(cell), ErrorKind::NotAMask, &expected)
            .err()
    });
    let cause = "the cells are not numbers, X and O, or a picture with #";
    odd.unwrap_or_else(|| Error::new(ErrorKind::NotAMask, cause)).with(Remedy::On)
}

fn first_odd_cell(
    sheet: &Sheet<'_>,
    is_right: impl Fn(Cell) -> bool,
    kind: ErrorKind,
    expected: &str,
) -> Result<()> {
    let scanned = sheet.scan(|_, text| {
        let wrong = || Error::new(kind, format!("found {}; expected {expected}", excerpt(text)));
        Cell::parse(text).filter(|&cell| is_right(cell)).map(drop).ok_or_else(wrong)
    });
    scanned.map(drop)
}
