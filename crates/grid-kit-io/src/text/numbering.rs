//! A first row or column that counts up, as spreadsheets and pandas number them.
//!
//! Such a line would join the mask as cells that are on, and nothing would look wrong. It is
//! suspect when it is long, or when the rest is a mask that never holds its last number.

use grid_kit::Pos;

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
        let mut inner_values = Vec::new();
        sheet.scan(|Pos { row, col }, text| {
            if row > 0 && col > 0 && inner_values.len() < 3 && !inner_values.contains(&number(text))
            {
                inner_values.push(number(text));
            }
            Ok(())
        })?;
        let is_mask_inside = inner_values.len() <= 2 && !inner_values.contains(&Some(last));
        if !inner_values.is_empty() && (is_mask_inside || len >= 6) {
            let cause = format!(
                "the first {line} counts up, so it may be a header of {across} numbers or it may be cells"
            );
            if is_mask || len >= 6 {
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

fn number(text: &str) -> Option<f64> {
    Cell::parse(text)?.number()
}

/// The length and the last number of a line that goes 0, 1, 2 or 1, 2, 3, perhaps after a corner that is 0.
#[expect(clippy::float_cmp, reason = "small whole numbers are exact")]
fn count_up<'a>(cells: impl Iterator<Item = &'a str>) -> Option<(usize, f64)> {
    let counted = cells.map(number).try_fold((0, 0.0), |(len, last), next| {
        next.filter(|&next| next == last + 1.0 || (next == 0.0 && len < 2))
            .map(|next| (len + 1, next))
    });
    counted.filter(|&(_, last)| last >= 2.0)
}
