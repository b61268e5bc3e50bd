//! A table, as a spreadsheet or a script writes one.
//!
//! The top of a file may be a title or a header, so the separator is learnt from the bottom. Then
//! the lines above the first that looks like cells are skipped, and the summary says so.

use anyhow::Result;
use itertools::Itertools;

use super::fault;
use super::rows::Rows;
use super::sheet::{Form, Sheet};
use super::titles::MAX_TITLES;
use super::value::{Value, unquoted};

/// A semicolon comes before a comma, which may then be a decimal mark.
const SEPARATORS: [u8; 4] = *b"\t;,|";

/// How many fields of a line are enough to judge it by.
const SAMPLE: usize = 1000;

/// Sets the form and trims the body, if the sheet is a table.
pub(super) fn recognise(sheet: &mut Sheet<'_>) -> Option<Result<()>> {
    if sheet.layout.spaces_are_cells {
        let has_two = |line, separator| fields(line, separator).nth(1).is_some();
        let last = sheet.lines().rfind(|line| !line.is_empty())?;
        let separator = SEPARATORS.into_iter().find(|&separator| has_two(last, separator))?;
        sheet.form = Form::Table(separator);
        sheet.trim(str::is_empty);
        return Some(Ok(()));
    }
    let separator = separator(sheet)?;
    sheet.form = Form::Table(separator);
    let is_blank = |line: &str| fields(line, separator).all(is_empty);
    sheet.trim(is_blank);
    if sheet.layout.skip_rows.is_some() {
        return Some(Ok(()));
    }
    let last = Line::of(sheet.lines().next_back()?, separator);
    let mut header = None;
    for _ in 0..MAX_TITLES {
        let first = sheet.lines().next()?;
        if !sheet.body.contains('\n') || !is_title(first, separator, &last) {
            break;
        }
        header = Some(first);
        sheet.skip_title();
        sheet.trim(is_blank);
    }
    // A header with an empty corner, as pandas and R write one, stands over a column of labels.
    let first = sheet.lines().next()?;
    let is_labelled =
        header.is_some_and(|header| Line::of(header, separator).is_over_labels(&last));
    if is_labelled && sheet.layout.skip_cols.is_none() {
        let cause = "the first column has no heading, so it looks like row labels; \
                     give --skip-cols 1 to drop it, or --skip-cols 0 to keep it";
        return Some(Err(fault(sheet.text, first, cause)));
    }
    Some(Ok(()))
}

pub(super) fn scan<'a>(
    sheet: &Sheet<'a>,
    separator: u8,
    rows: &mut Rows<'a, impl FnMut(&'a str) -> Result<(), String>>,
) -> Result<()> {
    let Sheet { layout, text, .. } = *sheet;
    let is_gap =
        |field: &str| if layout.spaces_are_cells { field.is_empty() } else { is_empty(field) };
    // Empty columns before and after the cells are a spreadsheet's margins.
    let margin = |line| fields(line, separator).take_while(|field| is_gap(field)).count();
    let margin =
        if layout.skip_cols.is_some() { 0 } else { sheet.lines().map(margin).min().unwrap_or(0) };
    for line in sheet.lines() {
        let mut gap = None;
        for (col, field) in fields(line, separator).skip(margin).enumerate() {
            if is_gap(field) && col >= layout.skip_cols.unwrap_or(0) {
                gap = gap.or(Some(field));
            } else if let Some(gap) = gap {
                return Err(fault(text, gap, "an empty cell; expected a value, such as 0"));
            } else {
                rows.cell(field)?;
            }
        }
        rows.end(line)?;
    }
    Ok(())
}

fn separator(sheet: &Sheet<'_>) -> Option<u8> {
    let has_cells =
        |line: &&str| line.contains(|c: char| !c.is_whitespace() && !",;\"".contains(c));
    let mut lines = sheet.lines().rev().filter(has_cells);
    let last = lines.next()?;
    let is_word = |c: char| c.is_alphanumeric() || " .:,;-\"".contains(c);
    separator_of(last)
        // A short last row or a footer is an error in a table, and no reason to see a picture.
        .or_else(|| lines.next().filter(|_| last.chars().all(is_word)).and_then(separator_of))
        .or_else(|| is_spaced_out(sheet).then_some(b' '))
        .or_else(|| is_spelled_out(last).then_some(b','))
}

fn separator_of(line: &str) -> Option<u8> {
    SEPARATORS.into_iter().chain([b' ']).find(|&separator| {
        let line = Line::of(line, separator);
        // Spaces and bars are as common in pictures, so only numbers vouch for them.
        let is_tidy =
            !b" |".contains(&separator) && line.words + line.symbols + line.numbers == line.width;
        line.width >= 2 && (is_tidy || line.numbers * 2 > line.width)
    })
}

/// Whether the lines are like `X O X`. With one symbol only, the spaces are the other cells.
fn is_spaced_out(sheet: &Sheet<'_>) -> bool {
    let lines = sheet.lines().map(str::trim).filter(|line| !line.is_empty());
    let alternates = |line: &str| {
        line.contains(' ') && line.chars().enumerate().all(|(at, c)| (c == ' ') == (at % 2 == 1))
    };
    let symbols = || lines.clone().flat_map(|line| line.chars().step_by(2));
    lines.clone().all(alternates)
        && (!symbols().all_equal() || symbols().all(char::is_alphanumeric))
}

/// Whether a whole line is one cell, such as `1.0` or `TRUE`: a table of one column.
fn is_spelled_out(line: &str) -> bool {
    let cell = line.trim().trim_end_matches([',', ';']);
    let cell = unquoted(cell).unwrap_or(cell);
    let is_decimal = cell.get(1..3) == Some(".0");
    (is_decimal || cell.starts_with(char::is_alphabetic)) && Value::of(cell).number().is_some()
}

fn is_title(text: &str, separator: u8, last: &Line) -> bool {
    let line = Line::of(text, separator);
    // Missing values are data, and are refused where they stand.
    let is_missing =
        |field: &str| ["nan", "na", "null"].iter().any(|word| word.eq_ignore_ascii_case(field));
    if last.numbers * 2 < last.width {
        // Above symbols, a header is words, or else a spreadsheet's own A, B, C.
        let mut lettered = fields(text, separator).zip('a'..);
        let is_lettered = line.width > 2
            && last.letters == 0
            && lettered
                .all(|(field, letter)| Value::of(&field.to_lowercase()) == Value::Symbol(letter));
        return last.symbols > 0 && (line.symbols + line.numbers == 0 || is_lettered);
    }
    // pandas numbers the columns after an empty corner.
    let mut numbered = fields(text, separator).skip(1).zip(0..);
    if line.is_over_labels(last) && numbered.all(|(field, col)| field.parse() == Ok(col)) {
        return true;
    }
    let starts_with_number =
        fields(text, separator).find(|field| !is_empty(field)).is_some_and(is_number);
    let is_prose =
        !starts_with_number && line.width != last.width && line.numbers * 2 <= line.width;
    (line.numbers == 0 || is_prose || text.starts_with("# "))
        && !fields(text, separator).any(is_missing)
}

/// What kinds of field the start of a line has.
#[derive(Default)]
struct Line {
    /// The empty fields before the first that is not.
    margin: usize,
    /// The fields that are not empty.
    width: usize,
    numbers: usize,
    symbols: usize,
    /// The symbols that are letters other than X and O.
    letters: usize,
    words: usize,
}

impl Line {
    fn of(text: &str, separator: u8) -> Self {
        let mut line = Self::default();
        for (index, field) in fields(text, separator).enumerate() {
            if is_empty(field) {
                line.margin += usize::from(line.width == 0);
                continue;
            }
            line.width += 1;
            let word = unquoted(field).unwrap_or(field);
            match Value::of(field) {
                value if value.number().is_some() => line.numbers += 1,
                Value::Symbol(symbol) => {
                    line.symbols += 1;
                    line.letters += usize::from(symbol.is_alphabetic() && !"XOxo".contains(symbol));
                }
                _ if word.starts_with(char::is_alphanumeric) => line.words += 1,
                _ => {}
            }
            if index >= SAMPLE {
                break;
            }
        }
        line
    }

    /// Whether it spans the same columns as `row`, less the first.
    fn is_over_labels(&self, row: &Self) -> bool {
        self.margin == row.margin + 1 && self.width + 1 == row.width
    }
}

fn is_number(field: &str) -> bool {
    Value::of(field).number().is_some()
}

#[inline]
fn is_empty(field: &str) -> bool {
    matches!(field, "" | " " | "\"\"")
}

/// The fields of a line, with their quotes and without padding. One of blanks is a single blank.
fn fields(line: &str, separator: u8) -> impl Iterator<Item = &str> {
    let mut rest = Some(if separator == b' ' { line.trim() } else { line });
    std::iter::from_fn(move || {
        let text = rest?;
        // Most cells are one character, and huge tables are read at the pace of this test.
        if let [b'#'..=b'~', next, b'#'..=b'~', ..] = *text.as_bytes()
            && next == separator
            && text.as_bytes()[0] != separator
        {
            rest = Some(&text[2..]);
            return Some(&text[..1]);
        }
        let mut in_quotes = false;
        let end = text.bytes().position(|byte| {
            in_quotes ^= byte == b'"';
            !in_quotes && (byte == separator || (separator == b' ' && byte == b'\t'))
        });
        rest = end.map(|end| &text[end + 1..]);
        if separator == b' ' {
            rest = rest.map(str::trim_start);
        }
        let field = &text[..end.unwrap_or(text.len())];
        Some(match field.trim() {
            "" if field.starts_with(' ') => &field[..1],
            trimmed => trimmed,
        })
    })
}
