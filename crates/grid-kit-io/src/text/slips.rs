//! Cells that would be taken without complaint, but that cannot be meant for a mask.

use super::cell::Cell;
use super::form::Syntax;
use super::sheet::Sheet;
use super::survey::Survey;
use super::{map, numbering};
use crate::error::{Error, ErrorKind, Remedy, Result};
use crate::options::Options;
use crate::wording::excerpt;

pub(super) fn check(sheet: &Sheet<'_>, survey: &Survey<'_>, options: &Options) -> Result<()> {
    numbering::check(sheet, true)?;
    let (area, numbers) = (survey.mask.shape().area(), survey.numbers());
    let is_picture = matches!(sheet.syntax, Syntax::Picture { .. });
    match (options.named(), survey.long_number) {
        (Some(named), Some(number)) if options.values().is_none() => {
            let (found, named) = (excerpt(number), excerpt(named));
            let cause = format!("{found} is a number, but {named} is not a list of numbers");
            return Err(Error::unsupported(cause).at(sheet.text, number));
        }
        (Some(_), _) => return Ok(()),
        _ => {}
    }
    if matches!(sheet.syntax, Syntax::Map(_)) && survey.count(map::TERRAIN) < area {
        let expected = format!("one of {}", map::TERRAIN);
        let is_terrain =
            |cell: Cell| cell.symbol().is_some_and(|symbol| map::TERRAIN.contains(symbol));
        require(sheet, is_terrain, ErrorKind::Malformed, &expected)?;
    }
    // A stray letter among numbers is a slip, and digits with separators are a broken table.
    let is_numeric = options.threshold.is_some()
        || options.on.is_some()
        || survey.long_number.is_some()
        || (numbers > 0 && numbers + survey.separators() == area)
        || (!is_picture && numbers * 2 >= area);
    if is_numeric && numbers < area {
        require(sheet, |cell| cell.number().is_some(), ErrorKind::Malformed, "a number")?;
    }
    if let Some(threshold) = options.threshold.filter(|&threshold| threshold > 9.0)
        && is_picture
        && options.form.is_none()
        && survey.mask.cols() > 1
    {
        let cause = format!(
            "this may be a picture of digits, which cannot reach {threshold}, or a table of one column"
        );
        return Err(Error::ambiguous(cause).with(Remedy::Form).at(sheet.text, sheet.body));
    }
    Ok(())
}

/// Fails at the first cell that is not `is_right`.
pub(super) fn require(
    sheet: &Sheet<'_>,
    is_right: impl Fn(Cell) -> bool,
    kind: ErrorKind,
    expected: &str,
) -> Result<()> {
    let scanned = sheet.scan(|_, text| {
        let wrong = || Error::new(kind, format!("found {}; expected {expected}", excerpt(text)));
        Cell::parse(text).filter(|&cell| is_right(cell)).map(drop).ok_or_else(wrong)
    });
    scanned.map(drop).map_err(|error| error.with(Remedy::On))
}
