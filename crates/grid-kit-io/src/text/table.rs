//! A table, as a spreadsheet or a script writes one.

use super::fields::{fields, is_empty};
use super::lines::lines;
use super::rows::{Rows, Visitor};
use crate::error::Result;
use crate::wording::error_at;

#[inline]
pub(super) fn scan<'a>(
    body: &'a str,
    separator: u8,
    spaces_are_cells: bool,
    skip_cols: Option<usize>,
    rows: &mut Rows<'a, impl Visitor<'a>>,
) -> Result<()> {
    let is_gap = |field: &str| if spaces_are_cells { field.is_empty() } else { is_empty(field) };
    // Empty columns before and after the cells are a spreadsheet's margins.
    let margins =
        lines(body).map(|line| fields(line, separator).take_while(|field| is_gap(field)).count());
    let has_margin = skip_cols.is_none() && margins.clone().next() > Some(0);
    let margin = if has_margin { margins.min().unwrap_or(0) } else { 0 };
    for line in lines(body) {
        let mut fields = fields(line, separator);
        fields.by_ref().take(margin).for_each(drop);
        fields.by_ref().take(skip_cols.unwrap_or(0)).try_for_each(|field| rows.cell(field))?;
        while let Some(field) = fields.next() {
            if !is_gap(field) {
                rows.cell(field)?;
            } else if !fields.by_ref().all(is_gap) {
                return Err(error_at(
                    rows.text,
                    field,
                    "an empty cell; expected a value, such as 0",
                ));
            }
        }
        rows.end(line)?;
    }
    Ok(())
}
