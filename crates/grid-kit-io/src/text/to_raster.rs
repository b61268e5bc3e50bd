//! A text of numbers as pixels.

use itertools::Itertools;

use super::cell::Cell;
use super::sheet::Sheet;
use super::survey::Survey;
use super::{numbering, thousands};
use crate::cursor::unquoted;
use crate::error::Result;
use crate::options::{On, Options};
use crate::raster::Raster;

/// A `survey` has the cells that are not 0. If those are all alike, the text need not be read again. The pixels are
/// bytes if those will do, since they are counted fastest.
pub(super) fn read(
    sheet: &Sheet<'_>,
    survey: Option<&Survey<'_>>,
    options: &Options,
) -> Result<Raster> {
    if let Some(Survey { mask, values, .. }) = survey
        && let Ok(value) = values.iter().filter(|&&value| value != 0.0).at_most_one()
    {
        let value = *value.unwrap_or(&1.0);
        check_thousands(sheet, options, false)?;
        return Ok(match byte(value) {
            Some(1) => {
                // These are numbers, and not black and white.
                let mut bits = Raster::of_bits(mask.clone());
                bits.white = None;
                bits
            }
            Some(byte) => Raster::new(mask.to_grid(0, byte), None),
            None => Raster::new(mask.to_grid(0.0, value), None),
        });
    }
    // Only a threshold says on which side infinity is. Beside a list of values, a mark such as `S` is off.
    let (is_any, has_marks) = (options.threshold.is_some(), options.named().is_some());
    let number = |text: &str| match Cell::parse(text)?.number() {
        None => has_marks.then_some(f64::NAN),
        number => number.filter(|number| is_any || number.is_finite()),
    };
    let mut largest = 0.0;
    let noted = |text: &str| {
        number(text).inspect(|number| {
            if number.abs() > largest {
                largest = number.abs();
            }
        })
    };
    let numbers =
        sheet.collect_inlined(if is_any { "a number" } else { "a finite number" }, noted)?;
    numbering::check(sheet, true)?;
    check_thousands(sheet, options, true)?;
    Ok(if numbers.iter().all(|&number| byte(number).is_some()) {
        Raster::new(numbers.map(|&number| byte(number).unwrap_or(0)), None)
    } else if largest >= 9e15
        && let Ok(exact) = sheet.collect("a label", label)
    {
        Raster::new(exact, None)
    } else {
        Raster::new(numbers, None)
    })
}

/// Refuses a number such as `1,200` if the mask depends on how it is read.
fn check_thousands(sheet: &Sheet<'_>, options: &Options, has_others: bool) -> Result<()> {
    match options.on_numbers() {
        Some(On::Threshold(least, _)) => {
            thousands::check(sheet, |number| (number >= least) != (number * 1000.0 >= least))
        }
        Some(On::Auto | On::Side(_)) if options.is_floor || !has_others => Ok(()),
        _ => thousands::check(sheet, |_| true),
    }
}

/// Read as an integer first, since an f64 would merge the largest labels.
pub(super) fn label(text: &str) -> Option<i64> {
    let exact = unquoted(text).unwrap_or(text).parse().ok();
    exact.or_else(|| Cell::parse(text)?.whole_number())
}

#[expect(
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    clippy::float_cmp,
    reason = "it is checked"
)]
fn byte(number: f64) -> Option<u8> {
    Some(number as u8).filter(|&byte| f64::from(byte) == number)
}
