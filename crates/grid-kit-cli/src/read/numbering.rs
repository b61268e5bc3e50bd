//! A first row or column that counts up, as spreadsheets and pandas number them.
//!
//! Such a line would join the mask as cells that are on, and nothing would look wrong. It is
//! suspect when it is long, or when the rest is a mask that never holds its last number.

use anyhow::Result;
use grid_kit::{Pos, Shape};

use super::fault;
use super::sheet::{Form, Sheet};
use super::value::Value;

/// Refuses a table with such a line, unless a flag says what to do with it.
pub(super) fn refuse_numbering(sheet: &Sheet<'_>, shape: Shape) -> Result<()> {
    if !matches!(sheet.form, Form::Table(_)) {
        return Ok(());
    }
    let (mut top, mut left) = (Counting::default(), Counting::default());
    let (mut levels, mut corner, mut pos) = (Vec::new(), None, Pos::new(0, 0));
    sheet.scan(|cell| {
        let number = Value::of(cell).number();
        corner.get_or_insert(cell);
        match (pos.row, pos.col) {
            (0, 0) => {
                top.push(number);
                left.push(number);
            }
            (0, _) => top.push(number),
            (_, 0) => left.push(number),
            _ if levels.len() < 3 && !levels.contains(&number) => levels.push(number),
            _ => {}
        }
        pos = if pos.col + 1 == shape.cols() {
            Pos::new(pos.row + 1, 0)
        } else {
            Pos::new(pos.row, pos.col + 1)
        };
        Ok(())
    })?;
    let lines = [
        (top, sheet.layout.skip_rows, "row", "rows"),
        (left, sheet.layout.skip_cols, "column", "cols"),
    ];
    for (line, skip, noun, flag) in lines {
        let is_mask_inside = (1..=2).contains(&levels.len()) && !levels.contains(&line.last);
        let is_suspect =
            line.counts_up() && (is_mask_inside || (line.len >= 6 && !levels.is_empty()));
        if let Some(corner) = corner.filter(|_| is_suspect && skip.is_none()) {
            let cause = format!(
                "the first {noun} counts up, so it may be a header of {} numbers or it may be cells; \
                 give --skip-{flag} 1 to drop it, or --skip-{flag} 0 to keep it",
                if noun == "row" { "column" } else { "row" }
            );
            return Err(fault(sheet.text, corner, cause));
        }
    }
    Ok(())
}

/// Whether a line goes 0, 1, 2 or 1, 2, 3, perhaps after a corner that is 0.
#[derive(Default)]
struct Counting {
    len: usize,
    last: Option<f64>,
    is_broken: bool,
}

impl Counting {
    fn push(&mut self, number: Option<f64>) {
        let follows = number.is_some() && number == self.last.map(|last| last + 1.0);
        let starts = number == Some(0.0) || (self.len == 0 && number == Some(1.0));
        self.is_broken |= !(follows || (starts && self.len < 2));
        (self.len, self.last) = (self.len + 1, number);
    }

    fn counts_up(&self) -> bool {
        !self.is_broken && self.last >= Some(2.0)
    }
}
