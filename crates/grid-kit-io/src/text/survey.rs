//! One pass over a sheet: its mask under some rule, and which symbols and numbers it holds.

use std::array;

use grid_kit::BitGrid;

use super::cell::Cell;
use super::sheet::Sheet;
use crate::error::{Error, Remedy, Result};
use crate::wording::excerpt;

pub(super) struct Survey<'a> {
    pub(super) mask: BitGrid,
    /// For each ASCII character, how often it occurs.
    ascii: [usize; 128],
    /// The blank symbols that are not ASCII, such as a no-break space.
    other_spaces: usize,
    /// The first cell that is a number but not a digit.
    pub(super) long_number: Option<&'a str>,
    long_numbers: usize,
    /// The least and the greatest of those.
    long_range: (f64, f64),
}

impl<'a> Survey<'a> {
    /// Also refuses the cells that can mean nothing under any rule.
    pub(super) fn of(sheet: &Sheet<'a>, is_on: impl Fn(Cell) -> bool) -> Result<Self> {
        let mut symbols = '\0'..;
        let ascii_is_on: [bool; 128] =
            array::from_fn(|_| symbols.next().map(Cell::Symbol).is_some_and(&is_on));
        let (mut ascii, mut other_spaces, mut long_number, mut long_numbers) =
            ([0; 128], 0, None, 0);
        let (mut least, mut greatest) = (f64::INFINITY, f64::NEG_INFINITY);
        let mut words: Vec<u64> = Vec::new();
        let shape = sheet.scan(|pos, text| {
            let cell = Cell::parse(text).ok_or_else(|| not_a_cell(text))?;
            let is_on = match cell {
                Cell::Symbol(symbol) if symbol.is_ascii() => {
                    ascii[symbol as usize] += 1;
                    ascii_is_on[symbol as usize]
                }
                Cell::Symbol(symbol) => {
                    other_spaces += usize::from(symbol.is_whitespace());
                    is_on(cell)
                }
                Cell::Number(number) => {
                    long_number.get_or_insert(text);
                    long_numbers += 1;
                    (least, greatest) = (least.min(number), greatest.max(number));
                    is_on(cell)
                }
            };
            match words.last_mut() {
                Some(word) if pos.col % 64 > 0 => *word |= u64::from(is_on) << (pos.col % 64),
                _ => words.push(is_on.into()),
            }
            Ok(())
        })?;
        let mut mask = BitGrid::new(shape.rows(), shape.cols());
        mask.edit_words(|all| all.copy_from_slice(&words));
        Ok(Self {
            mask,
            ascii,
            other_spaces,
            long_number,
            long_numbers,
            long_range: (least, greatest),
        })
    }

    /// How many cells hold one of these ASCII characters.
    pub(super) fn count(&self, symbols: &str) -> usize {
        symbols.bytes().map(|byte| self.ascii[usize::from(byte)]).sum()
    }

    /// How many cells hold what would split the cells of a table.
    pub(super) fn separators(&self) -> usize {
        self.count(",;| ") + self.other_spaces
    }

    pub(super) fn numbers(&self) -> usize {
        self.count("0123456789") + self.long_numbers
    }

    /// Whether there are two or more numbers other than 0.
    pub(super) fn has_several_values(&self) -> bool {
        let digits =
            self.ascii[usize::from(b'1')..=usize::from(b'9')].iter().filter(|&&count| count > 0);
        self.long_range.0 < self.long_range.1 || digits.count() + self.long_numbers.min(1) > 1
    }

    pub(super) fn has_negative(&self) -> bool {
        self.long_range.0 < 0.0
    }
}

#[cold]
fn not_a_cell(text: &str) -> Error {
    let cause =
        format!("{} is not a cell; expected a number or one visible character", excerpt(text));
    Error::malformed(cause).with(Remedy::Skip)
}
