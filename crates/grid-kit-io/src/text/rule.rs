//! Which cells of a text are on: what the options say, or else what its characters suggest. Numbers go to the
//! rule for images.

use itertools::Itertools;

use self::Symbols::{AnyOf, NoneOf};
use super::cell::Cell;
use super::form::Syntax;
use super::sheet::Sheet;
use super::slips::{self, require};
use super::survey::Survey;
use super::{map, to_raster};
use crate::error::{Error, ErrorKind, Remedy, Result};
use crate::options::{On, Options, Side};
use crate::raster;
use crate::reading::{Choice, Kind, Note, Reading};

/// The characters that are on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Symbols<'a> {
    AnyOf(&'a str),
    NoneOf(&'a str),
}

impl Symbols<'_> {
    #[inline]
    pub(super) fn is_on(self, cell: Cell) -> bool {
        let (AnyOf(symbols) | NoneOf(symbols)) = self;
        cell.symbol().is_some_and(|symbol| symbols.contains(symbol)) == matches!(self, AnyOf(_))
    }
}

/// With the characters that are on, unless the cells are numbers.
pub(super) fn mask<'a>(
    sheet: &Sheet<'_>,
    options: &'a Options,
) -> Result<(Option<Symbols<'a>>, Choice)> {
    // Most large files are 0 and one other number. On that guess, they need only one pass.
    let guess = match (options.named(), options.on_numbers(), sheet.syntax) {
        (Some(named), None, _) => AnyOf(named),
        (.., Syntax::Map(_)) if options.on.is_none() => AnyOf(map::PASSABLE),
        _ => NoneOf("0"),
    };
    let mut survey = match Survey::of(sheet, &|cell| guess.is_on(cell), guess == NoneOf("0")) {
        Err(error) if error.remedy() == Some(Remedy::Threshold) => {
            return of_numbers(sheet, None, options);
        }
        survey => survey?,
    };
    slips::check(sheet, &survey, options)?;
    let is_numeric = survey.numbers() == survey.mask.shape().area();
    let symbols = match options.named() {
        _ if guess != NoneOf("0") => guess,
        Some(named) if survey.long_number.is_none() && !(is_numeric && is_value(named, sheet)) => {
            AnyOf(named)
        }
        None if !is_numeric => of_symbols(sheet, &survey, options.is_floor)?,
        _ => return of_numbers(sheet, is_numeric.then_some(&survey), options),
    };
    if symbols != guess {
        survey = Survey::of(sheet, &|cell| symbols.is_on(cell), false)?;
    }
    let (side, AnyOf(list) | NoneOf(list)) = (options.named_side(), symbols);
    let list = list.chars().map(|symbol| format!("{symbol:?}")).join(", ");
    let rule = if matches!(symbols, AnyOf(_)) == (side == Side::Light) {
        list
    } else {
        format!("all but {list}")
    };
    let reading = Reading::new(if side == Side::Light { survey.mask } else { !survey.mask }, rule);
    Ok((Some(symbols), Choice { reading, kind: Kind::Mask, side }))
}

/// Whether `named` is numbers, where every cell is one digit. There `12` is the digits 1 and 2, but `10` is ten.
fn is_value(named: &str, sheet: &Sheet<'_>) -> bool {
    let is_digits = named.bytes().all(|byte| byte.is_ascii_digit()) && !named[1..].contains('0');
    named.contains(',') || !(is_digits || matches!(sheet.syntax, Syntax::Picture { .. }))
}

fn of_numbers(
    sheet: &Sheet<'_>,
    survey: Option<&Survey<'_>>,
    options: &Options,
) -> Result<(Option<Symbols<'static>>, Choice)> {
    let raster = to_raster::read(sheet, survey, options)?;
    let asked = options.on_numbers().unwrap_or_default();
    let is_open = matches!(asked, On::Auto | On::Side(_));
    let on = match options.named_side() {
        Side::Light if is_open && options.is_floor => On::AllBut(vec![0.0]),
        Side::Dark if is_open && options.is_floor => On::Values(vec![0.0]),
        _ => asked,
    };
    let mut choice = raster::choose(&raster, &on, false)?;
    if is_open && options.is_floor && choice.kind != Kind::Mask {
        choice.reading.notes.push(Note::new(
            "there are several values other than 0, and all were taken alike",
            Remedy::Threshold,
        ));
    }
    if is_open
        && (options.is_floor
            || survey.is_some_and(|survey| {
                survey.mask == choice.reading.cells && choice.kind == Kind::Mask
            }))
    {
        choice.reading.rule = if options.is_inverted() { "0" } else { "all but 0" }.into();
    }
    Ok((None, choice))
}

fn of_symbols(sheet: &Sheet<'_>, survey: &Survey<'_>, is_floor: bool) -> Result<Symbols<'static>> {
    let area = survey.mask.shape().area();
    if survey.count("XOxo") == area {
        return Ok(AnyOf(if survey.count("x") > 0 { "Xx" } else { "X" }));
    }
    if survey.count("#") > 0 || survey.count(if is_floor { ".SE" } else { "." }) == area {
        return Ok(if is_floor { NoneOf("#") } else { AnyOf("#") });
    }
    // Point out the cell that keeps a picture from being a mask, where most of it is one.
    let usual = ["01", "XOxo"].into_iter().find(|symbols| survey.count(symbols) * 4 >= area * 3);
    let odd = usual.and_then(|usual| {
        require(
            sheet,
            |cell| AnyOf(usual).is_on(cell),
            ErrorKind::NotAMask,
            &format!("one of {usual} in a mask"),
        )
        .err()
    });
    let cause = "the cells are not numbers, X and O, or a picture with #";
    Err(odd.unwrap_or_else(|| Error::new(ErrorKind::NotAMask, cause).with(Remedy::On)))
}
