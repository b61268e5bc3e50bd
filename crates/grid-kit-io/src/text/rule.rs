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
use crate::otsu;
use crate::reading::{Note, Reading};
use crate::wording::excerpt;

#[derive(Clone, PartialEq)]
pub(crate) enum Rule<'a> {
    AnyOf(&'a str),
    NoneOf(&'a str),
    NotZero,
    AtLeast(f64),
    /// At least a threshold that was found from the cells.
    Otsu(f64),
    Values(Vec<f64>),
}

impl<'a> Rule<'a> {
    /// What the options mean for a text of numbers.
    pub(crate) fn of(options: &'a Options) -> Self {
        match (options.values(), options.named(), options.threshold) {
            (Some(values), ..) => Self::Values(values),
            (_, Some(symbols), _) => Self::AnyOf(symbols),
            (.., threshold) => threshold.map_or(Self::NotZero, Self::AtLeast),
        }
    }

    #[inline]
    fn is_on(&self, cell: Cell) -> bool {
        let among = |symbols: &str| cell.symbol().is_some_and(|symbol| symbols.contains(symbol));
        match self {
            Self::AnyOf(symbols) => among(symbols),
            Self::NoneOf(symbols) => !among(symbols),
            Self::NotZero => cell != Cell::of_symbol('0'),
            Self::AtLeast(threshold) | Self::Otsu(threshold) => cell.number() >= Some(*threshold),
            Self::Values(values) => cell.number().is_some_and(|number| values.contains(&number)),
        }
    }

    /// The plainest cell that is on, or off, under this rule.
    pub(crate) fn example(&self, is_on: bool) -> String {
        let digits = || ('0'..='9').map(String::from);
        let candidates: Vec<String> = match self {
            Self::AnyOf(map::PASSABLE) => vec![".".into(), "@".into()],
            Self::AnyOf("X" | "Xx") => vec!["X".into(), "O".into()],
            Self::AnyOf(symbols) | Self::NoneOf(symbols) => {
                let usual = if symbols.contains(|c: char| c.is_ascii_digit()) {
                    "0123456789"
                } else {
                    ".#_"
                };
                usual.chars().chain(symbols.chars()).map(String::from).collect()
            }
            Self::NotZero => digits().collect(),
            Self::AtLeast(least) | Self::Otsu(least) => digits()
                .take(2)
                .chain([least.ceil(), least.floor() - 1.0].map(|n| n.to_string()))
                .collect(),
            Self::Values(values) => {
                values.iter().map(f64::to_string).chain(digits()).chain(["-1".into()]).collect()
            }
        };
        let fits = |text: &String| Cell::parse(text).is_some_and(|cell| self.is_on(cell) == is_on);
        candidates.into_iter().find(fits).unwrap_or_else(|| "?".into())
    }

    fn describe(&self, is_inverted: bool) -> String {
        let list = |symbols: &str| symbols.chars().map(|c| format!("{c:?}")).join(", ");
        let (what, is_rest) = match self {
            Self::AnyOf(symbols) => (list(symbols), false),
            Self::NoneOf(symbols) => (list(symbols), true),
            Self::NotZero => ("0".into(), true),
            Self::AtLeast(threshold) => (format!("values of {threshold} or more"), false),
            Self::Otsu(threshold) => {
                (format!("values of {threshold} or more (Otsu's threshold)"), false)
            }
            Self::Values(values) => (format!("the values {}", values.iter().join(", ")), false),
        };
        if is_rest == is_inverted { what } else { format!("all but {what}") }
    }
}

pub(super) fn mask<'a>(
    sheet: &Sheet<'_>,
    options: &'a Options,
) -> Result<(Rule<'a>, Reading<BitGrid>)> {
    let survey_by = |rule: &Rule<'_>| {
        Survey::of(sheet, |cell| rule.is_on(cell), *rule == Rule::NotZero && !options.is_floor)
    };
    // Most large files are numbers. On that guess, they need only one pass.
    let guess = match (Rule::of(options), sheet.syntax) {
        (Rule::NotZero, Syntax::Map(_)) if options.on.is_none() => Rule::AnyOf(map::PASSABLE),
        (rule, _) => rule,
    };
    let mut survey = match survey_by(&guess) {
        Err(error) if error.remedy() == Some(Remedy::Threshold) => {
            return of_measurements(sheet, options);
        }
        survey => survey?,
    };
    numbering::check(sheet, true)?;
    check(sheet, &survey, &guess, options)?;
    let area = survey.mask.shape().area();
    let is_numeric = survey.numbers() == area;
    let rule = match (&guess, options.named()) {
        (Rule::Values(_), Some(named))
            if survey.long_number.is_none() && !(is_numeric && is_value(named, sheet)) =>
        {
            Rule::AnyOf(named)
        }
        (Rule::NotZero, _) if !is_numeric => of_symbols(sheet, &survey, options.is_floor)?,
        _ => guess.clone(),
    };
    let note = survey.doubt().filter(|_| rule == Rule::NotZero);
    if rule != guess {
        survey = survey_by(&rule)?;
    }
    let cells = if options.is_inverted() { !survey.mask } else { survey.mask };
    let notes = Vec::from_iter(note.map(|text| Note::new(text, Remedy::LabelsOrThreshold)));
    let reading = Reading { notes, ..Reading::new(cells, rule.describe(options.is_inverted())) };
    Ok((rule, reading))
}

/// Whether `named` is numbers, where every cell is one digit. There `12` is the digits 1 and 2, but `10` is ten.
fn is_value(named: &str, sheet: &Sheet<'_>) -> bool {
    let is_digits = named.bytes().all(|byte| byte.is_ascii_digit()) && !named[1..].contains('0');
    named.contains(',') || !(is_digits || matches!(sheet.syntax, Syntax::Picture { .. }))
}

/// A probability map is split as it would be in an array.
fn of_measurements(
    sheet: &Sheet<'_>,
    options: &Options,
) -> Result<(Rule<'static>, Reading<BitGrid>)> {
    let finite = |text: &str| Cell::parse(text)?.number().filter(|number| number.is_finite());
    let numbers = sheet.collect("a finite number", finite)?;
    numbering::check(sheet, true)?;
    thousands::check(sheet, |_| true)?;
    let range = numbers
        .iter()
        .fold([f64::MAX, f64::MIN], |[least, most], &number| [least.min(number), most.max(number)]);
    let threshold = otsu::threshold(range, false, |histogram| {
        numbers.iter().for_each(|&number| histogram.add(number, 1));
    });
    let (rule, is_inverted) = (Rule::Otsu(threshold), options.is_inverted());
    let cells = numbers.mask(|&number| (number >= threshold) != is_inverted);
    let reading = Reading::new(cells, rule.describe(is_inverted));
    Ok((rule, reading))
}

fn of_symbols(sheet: &Sheet<'_>, survey: &Survey<'_>, is_floor: bool) -> Result<Rule<'static>> {
    let area = survey.mask.shape().area();
    if survey.count("XOxo") == area {
        return Ok(Rule::AnyOf(if survey.count("x") > 0 { "Xx" } else { "X" }));
    }
    if survey.count("#") > 0 || survey.count(if is_floor { ".SE" } else { "." }) == area {
        return Ok(if is_floor { Rule::NoneOf("#") } else { Rule::AnyOf("#") });
    }
    // Point out the cell that keeps a picture from being a mask, where most of it is one.
    let usual = ["01", "XOxo"].into_iter().find(|symbols| survey.count(symbols) * 4 >= area * 3);
    let odd = usual.and_then(|usual| {
        require(
            sheet,
            &Rule::AnyOf(usual),
            ErrorKind::NotAMask,
            &format!("one of {usual} in a mask"),
        )
        .err()
    });
    let cause = "the cells are not numbers, X and O, or a picture with #";
    Err(odd.unwrap_or_else(|| Error::new(ErrorKind::NotAMask, cause).with(Remedy::On)))
}

/// Refuses the cells that `rule` would take without complaint, but that cannot be meant for it.
fn check(sheet: &Sheet<'_>, survey: &Survey<'_>, rule: &Rule<'_>, options: &Options) -> Result<()> {
    let (area, numbers) = (survey.mask.shape().area(), survey.numbers());
    let is_picture = matches!(sheet.syntax, Syntax::Picture { .. });
    match (rule, options.named(), survey.long_number) {
        (Rule::Values(_), ..) => return thousands::check(sheet, |_| true),
        (_, Some(_), None) => return Ok(()),
        (_, Some(named), Some(number)) => {
            let cause = format!(
                "{} is a number, but {} is not a list of numbers",
                excerpt(number),
                excerpt(named)
            );
            return Err(Error::unsupported(cause).at(sheet.text, number));
        }
        _ => {}
    }
    if matches!(sheet.syntax, Syntax::Map(_)) && survey.count(map::TERRAIN) < area {
        require(
            sheet,
            &Rule::AnyOf(map::TERRAIN),
            ErrorKind::Malformed,
            &format!("one of {}", map::TERRAIN),
        )?;
    }
    // A stray letter among numbers is a slip, and digits with separators are a broken table.
    let is_numeric = options.threshold.is_some()
        || options.on.is_some()
        || survey.long_number.is_some()
        || (numbers > 0 && numbers + survey.separators() == area)
        || (!is_picture && numbers * 2 >= area);
    if is_numeric && numbers < area {
        require(sheet, &Rule::AtLeast(f64::MIN), ErrorKind::Malformed, "a number")?;
    }
    let Rule::AtLeast(threshold) = *rule else { return Ok(()) };
    if is_picture && options.form.is_none() && threshold > 9.0 && survey.mask.cols() > 1 {
        let cause = format!(
            "this may be a picture of digits, which cannot reach {threshold}, or a table of one column"
        );
        return Err(Error::ambiguous(cause).with(Remedy::Form).at(sheet.text, sheet.body));
    }
    thousands::check(sheet, |number| (number >= threshold) != (number * 1000.0 >= threshold))
}

/// Fails at the first cell that `rule` does not take.
fn require(sheet: &Sheet<'_>, rule: &Rule<'_>, kind: ErrorKind, expected: &str) -> Result<()> {
    let scanned = sheet.scan(|_, text| {
        let wrong = || Error::new(kind, format!("found {}; expected {expected}", excerpt(text)));
        Cell::parse(text).filter(|&cell| rule.is_on(cell)).map(drop).ok_or_else(wrong)
    });
    scanned.map(drop).map_err(|error| error.with(Remedy::On))
}
