//! A first pass over a sheet: which symbols and numbers it holds, to choose the cells that are on.

use anyhow::Result;
use grid_kit::{Pos, Shape};

use super::sheet::{Form, Sheet};
use super::value::Value;
use super::{excerpt, fault};

pub(super) struct Survey<'a> {
    pub(super) shape: Shape,
    /// For each ASCII character, how often it occurs.
    ascii: [usize; 128],
    pub(super) other_symbols: usize,
    /// The first cell that is a number but not a digit.
    pub(super) long_number: Option<&'a str>,
    long_numbers: usize,
}

impl<'a> Survey<'a> {
    /// Also refuses the cells that can mean nothing, whatever the flags.
    pub(super) fn of(sheet: &Sheet<'a>) -> Result<Self> {
        let (mut ascii, mut other_symbols) = ([0; 128], 0);
        let (mut long_number, mut long_numbers) = (None, 0);
        let shape = sheet.scan(|cell| {
            match Value::of(cell) {
                Value::Symbol(symbol @ ' '..='~') => ascii[symbol as usize] += 1,
                Value::Symbol(symbol) if !symbol.is_control() => other_symbols += 1,
                Value::Number(_) => {
                    long_number.get_or_insert(cell);
                    long_numbers += 1;
                }
                _ => return Err(not_a_cell(cell)),
            }
            Ok(())
        })?;
        Ok(Self { shape, ascii, other_symbols, long_number, long_numbers })
    }

    /// How many cells hold one of these ASCII characters.
    pub(super) fn count(&self, symbols: &str) -> usize {
        symbols.bytes().map(|byte| self.ascii[usize::from(byte)]).sum()
    }

    pub(super) fn numbers(&self) -> usize {
        self.count("0123456789") + self.long_numbers
    }
}

#[cold]
fn not_a_cell(cell: &str) -> String {
    format!(
        "{} is not a cell; expected a number or one visible character \
         (--skip-rows and --skip-cols drop headers and labels)",
        excerpt(cell)
    )
}

/// Refuses a table whose first row or column counts up, as spreadsheets and pandas number them.
/// Such a line would join the mask as cells that are on, and nothing would look wrong.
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
