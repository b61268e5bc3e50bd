//! A first pass over a sheet: which symbols and numbers it holds, to choose the cells that are on.

use anyhow::Result;
use grid_kit::Shape;

use super::excerpt;
use super::sheet::Sheet;
use super::value::Value;

pub(super) struct Survey<'a> {
    pub(super) shape: Shape,
    /// For each ASCII character, how often it occurs.
    ascii: [usize; 128],
    pub(super) other_symbols: usize,
    /// Those of the other symbols that are blank, such as a no-break space.
    other_spaces: usize,
    /// The first cell that is a number but not a digit.
    pub(super) long_number: Option<&'a str>,
    long_numbers: usize,
}

impl<'a> Survey<'a> {
    /// Also refuses the cells that can mean nothing, whatever the flags.
    pub(super) fn of(sheet: &Sheet<'a>) -> Result<Self> {
        let (mut ascii, mut other_symbols, mut other_spaces) = ([0; 128], 0, 0);
        let (mut long_number, mut long_numbers) = (None, 0);
        let shape = sheet.scan(|cell| {
            match Value::of(cell) {
                Value::Symbol(symbol @ ' '..='~') => ascii[symbol as usize] += 1,
                Value::Symbol(symbol) if !symbol.is_control() => {
                    other_symbols += 1;
                    other_spaces += usize::from(symbol.is_whitespace());
                }
                Value::Number(_) => {
                    long_number.get_or_insert(cell);
                    long_numbers += 1;
                }
                _ => return Err(not_a_cell(cell)),
            }
            Ok(())
        })?;
        Ok(Self { shape, ascii, other_symbols, other_spaces, long_number, long_numbers })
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
}

#[cold]
fn not_a_cell(cell: &str) -> String {
    format!(
        "{} is not a cell; expected a number or one visible character \
         (--skip-rows and --skip-cols drop headers and labels)",
        excerpt(cell)
    )
}
