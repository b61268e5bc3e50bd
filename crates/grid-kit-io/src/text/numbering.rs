//! A first row or column that counts up, as spreadsheets and pandas number or letter them.
//!
//! Such a line would join the mask as cells that are on, and nothing would look wrong. It is
//! suspect when it is long, or when the rest is a mask that never holds its last value.

use grid_kit::Pos;
use itertools::Itertools;

use super::cell::Cell;
use super::fields::{fields, is_empty};
use super::lines::lines;
use super::sheet::Sheet;
use crate::error::{Error, Remedy, Result};
use crate::reading::Note;

/// Refuses a table with such a line, unless the caller has said what to do with it. Among costs or labels a
/// short one is likely enough, so outside a mask it gets only a note.
pub(super) fn check(sheet: &Sheet<'_>, is_mask: bool) -> Result<Vec<Note>> {
    let mut notes = Vec::new();
    let (Some(separator), [skip_rows, skip_cols]) = (sheet.syntax.separator(), sheet.skip) else {
        return Ok(notes);
    };
    let cells = |line| {
        fields(line, separator).skip(skip_cols.unwrap_or(0)).filter(|field| !is_empty(field))
    };
    let top = lines(sheet.body).take(1).flat_map(cells);
    let Some(corner) = top.clone().next() else { return Ok(notes) };
    let left = lines(sheet.body).filter_map(|line| cells(line).next());
    let suspects = [
        (count_up(top).filter(|_| skip_rows.is_none()), ["row", "column"], Remedy::FirstRow),
        (count_up(left).filter(|_| skip_cols.is_none()), ["column", "row"], Remedy::FirstColumn),
    ];
    for (count, [line, across], remedy) in suspects {
        let Some((len, last)) = count else { continue };
        let mut inner = Vec::new();
        sheet.scan(|Pos { row, col }, text| {
            if row > 0 && col > 0 && inner.len() < 3 && !inner.contains(&Cell::parse(text)) {
                inner.push(Cell::parse(text));
            }
            Ok(())
        })?;
        // Letters that are left over numbers were named as cells.
        let is_numbers = last.number().is_some();
        let is_alike =
            is_numbers || (len > 2 && inner.iter().flatten().all(|cell| cell.number().is_none()));
        let is_mask_inside = is_alike && inner.len() <= 2 && !inner.contains(&Some(last));
        let is_long = len >= 6 && is_numbers;
        if !inner.is_empty() && (is_mask_inside || is_long) {
            let cause = format!(
                "the first {line} counts up, so it may be a header of {across} numbers or it may be cells"
            );
            if is_mask || is_long {
                return Err(Error::ambiguous(cause).with(remedy).at(sheet.text, corner));
            }
            notes.push(Note::new(
                format!("the first {line} counts up, and was taken as cells"),
                remedy,
            ));
        }
    }
    Ok(notes)
}

/// Refuses a table whose only row looks like the names of its columns: `x,y,z`, or pandas' `0,1,2`.
pub(super) fn check_lone_row(sheet: &Sheet<'_>) -> Result<()> {
    let (Some(separator), [None, _]) = (sheet.syntax.separator(), sheet.skip) else {
        return Ok(());
    };
    let Ok(line) = lines(sheet.body).exactly_one() else { return Ok(()) };
    let cells = fields(line, separator).filter(|field| !is_empty(field));
    let symbols = cells.clone().map(|cell| Cell::parse(cell).and_then(Cell::symbol));
    let is_letters = symbols.clone().all(|symbol| symbol.is_some_and(char::is_alphabetic))
        && symbols.clone().all_unique()
        && symbols.flatten().any(|letter| !"XOSExo".contains(letter));
    let is_numbering = count_up(cells.clone()).is_some_and(|(len, _)| len > 2);
    if separator != b' ' && (is_letters || is_numbering) {
        let cause = "the table has only one row, which may be a header with no cells under it";
        return Err(Error::ambiguous(cause).with(Remedy::LastRow).at(sheet.text, line));
    }
    Ok(())
}

/// The length and the last cell of a line that goes 0, 1, 2 or 1, 2, 3 or A, B, C, perhaps after a corner that is 0.
#[expect(clippy::float_cmp, reason = "small whole numbers are exact")]
fn count_up<'a>(cells: impl Iterator<Item = &'a str>) -> Option<(usize, Cell)> {
    let (mut len, mut rank, mut last) = (0, 0.0, None);
    for cell in cells.map(Cell::parse) {
        let letter = || cell?.symbol()?.to_digit(36).map(|digit| f64::from(digit) - 9.0);
        let next = cell?.number().or_else(letter)?;
        if next != rank + 1.0 && (next != 0.0 || len >= 2) {
            return None;
        }
        (len, rank, last) = (len + 1, next, cell);
    }
    last.filter(|_| rank >= 2.0).map(|last| (len, last))
}
