//! One pass over a sheet: its mask under some rule, and which symbols and numbers it holds.

use grid_kit::BitGrid;

use super::cell::{Cell, Content};
use super::sheet::Sheet;
use super::table;
use crate::error::{Error, Remedy, Result};
use crate::wording::{excerpt, offset};

pub(super) struct Survey<'a> {
    pub(super) mask: BitGrid,
    /// For each ASCII character, how often it occurs.
    ascii: [usize; 128],
    /// The blank symbols that are not ASCII, such as a no-break space.
    other_spaces: usize,
    /// The first cell that is a number but not a digit.
    pub(super) long_number: Option<&'a str>,
    long_numbers: usize,
    /// The first different numbers, up to three.
    pub(super) values: Vec<f64>,
    stops_at_measurements: bool,
}

impl<'a> Survey<'a> {
    /// Also refuses the cells that can mean nothing under any rule. If it `stops_at_measurements`, it fails with
    /// [`Remedy::Threshold`] as soon as it is plain that the cells are more than two numbers, or one is infinite.
    pub(super) fn of(
        sheet: &Sheet<'a>,
        is_on: &dyn Fn(Cell) -> bool,
        stops_at_measurements: bool,
    ) -> Result<Self> {
        let mut survey = Self {
            mask: BitGrid::default(),
            ascii: [0; 128],
            other_spaces: 0,
            long_number: None,
            long_numbers: 0,
            values: Vec::new(),
            stops_at_measurements,
        };
        let separator = sheet.syntax.separator().filter(|_| sheet.skip[1].unwrap_or(0) == 0);
        if let Some((digits, shape)) =
            separator.and_then(|mark| table::of_single_digits(sheet.body, mark))
        {
            let mut digit_is_on = [false; 256];
            for digit in b'0'..=b'9' {
                survey.ascii[usize::from(digit)] = memchr::memchr_iter(digit, &digits).count();
                digit_is_on[usize::from(digit)] = is_on(Cell::of_symbol(digit.into()));
            }
            let digits_met = (0..=9).filter(|&digit| survey.ascii[usize::from(b'0' + digit)] > 0);
            survey.values = digits_met.take(3).map(f64::from).collect();
            let mask = BitGrid::from_slice(shape.rows(), shape.cols(), &digits, |&digit| {
                digit_is_on[usize::from(digit)]
            });
            return Ok(Self { mask: mask.map_err(Error::malformed)?, ..survey });
        }
        // Most grids have few different cells, so each spelling is parsed once, and then only counted.
        let mut known =
            [Known { key: NO_KEY, cell: Cell::of_symbol('0'), is_on: false, repeats: 0 }; 256];
        let mut words: Vec<u64> = Vec::new();
        let shape = sheet.scan_inlined(
            #[inline(always)]
            |pos, text| {
                let key = key_of(sheet.text, text);
                let slot = &mut known
                    [usize::from(key.wrapping_mul(0x9E37_79B9_7F4A_7C15).to_be_bytes()[0])];
                if slot.key == key && key != NO_KEY {
                    slot.repeats += 1;
                } else {
                    survey.learn(slot, key, text, is_on)?;
                }
                match words.last_mut() {
                    Some(word) if pos.col % 64 > 0 => {
                        *word |= u64::from(slot.is_on) << (pos.col % 64);
                    }
                    _ => words.push(slot.is_on.into()),
                }
                Ok(())
            },
        )?;
        for slot in &known {
            survey.tally(slot);
        }
        survey.mask = BitGrid::new(shape.rows(), shape.cols());
        survey.mask.edit_words(|all| all.copy_from_slice(&words));
        Ok(survey)
    }

    /// Puts a new spelling in `slot`.
    #[inline(never)]
    fn learn(
        &mut self,
        slot: &mut Known,
        key: u64,
        text: &'a str,
        is_on: impl Fn(Cell) -> bool,
    ) -> Result<()> {
        let cell = Cell::parse(text).ok_or_else(|| not_a_cell(text))?;
        let is_infinite = cell.number().is_some_and(f64::is_infinite);
        if let Content::Number(_) = cell.0 {
            self.long_number.get_or_insert(text);
        }
        self.values.extend(
            cell.number().filter(|number| self.values.len() < 3 && !self.values.contains(number)),
        );
        if self.stops_at_measurements
            && (is_infinite || (self.values.len() > 2 && self.long_number.is_some()))
        {
            return Err(Error::ambiguous("the cells are measurements").with(Remedy::Threshold));
        }
        self.tally(slot);
        *slot = Known { key, cell, is_on: is_on(cell), repeats: 1 };
        Ok(())
    }

    #[inline]
    fn tally(&mut self, &Known { cell, repeats, .. }: &Known) {
        match cell.0 {
            Content::Symbol(symbol) if symbol.is_ascii() => self.ascii[symbol as usize] += repeats,
            Content::Symbol(symbol) => {
                self.other_spaces += repeats * usize::from(symbol.is_whitespace());
            }
            Content::Number(_) => self.long_numbers += repeats,
        }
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

/// A spelling that has been parsed, and how often it has been met.
#[derive(Clone, Copy)]
struct Known {
    key: u64,
    cell: Cell,
    is_on: bool,
    repeats: usize,
}

const NO_KEY: u64 = u64::MAX;

/// A short `cell`, a slice of `text`, as one number: its bytes, and then its length.
#[inline]
fn key_of(text: &str, cell: &str) -> u64 {
    match text.as_bytes().get(offset(text, cell)..).and_then(<[u8]>::first_chunk) {
        Some(&bytes) if cell.len() < 8 => {
            u64::from_le_bytes(bytes) & !(u64::MAX << (8 * cell.len())) | (cell.len() as u64) << 56
        }
        _ => NO_KEY,
    }
}

#[cold]
fn not_a_cell(text: &str) -> Error {
    if text.contains(char::REPLACEMENT_CHARACTER) {
        return Error::malformed("a character that is not UTF-8; save the file as UTF-8");
    }
    let cause =
        format!("{} is not a cell; expected a number or one visible character", excerpt(text));
    Error::malformed(cause).with(Remedy::Skip)
}
