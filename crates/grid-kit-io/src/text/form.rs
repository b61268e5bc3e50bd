//! The rule that tells the forms of text apart. `docs/formats.md` has the same list.
//!
//! It sees the text only after `surroundings` has dropped titles, comments, footers and a fence, so
//! none of those can change the form. The first of these that fits is taken:
//!
//! 1. A map, if the text opens with a map's header.
//! 2. A literal, if it opens a list.
//! 3. A table, if its last line is cells with a separator between them, or if every line is single
//!    characters with the same gap between them.
//! 4. A table of one column, if every line is a number and some are not just digits.
//! 5. A picture.
//!
//! A table that would make as good a picture is refused, unless the caller says which it is.

use grid_kit::Shape;
use itertools::Itertools;

use super::cell::is_number;
use super::fields::{Tally, fields, is_empty};
use super::lines::{filled_lines, is_blank, lines, trimmed};
use super::{literal, map, picture};
use crate::error::{Error, Remedy, Result};
use crate::options::{Form, Options};
use crate::wording::error_at;

/// A semicolon comes before a comma, which may then be a decimal mark.
const SEPARATORS: [u8; 5] = *b"\t;,| ";

/// What is known of a text before it is looked at.
#[derive(Clone, Copy)]
pub(super) struct Hints<'a> {
    pub(super) options: &'a Options,
    /// Spaces are cells for certain, and never padding or separators.
    pub(super) spaces_are_cells: bool,
}

/// A [`Form`], with what its reader must know.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Syntax {
    /// With the shape that its header gives.
    Map(Shape),
    Literal,
    Table {
        separator: u8,
        spaces_are_cells: bool,
    },
    Picture {
        spaces_are_cells: bool,
    },
}

impl Syntax {
    pub(super) fn separator(self) -> Option<u8> {
        if let Self::Table { separator, .. } = self { Some(separator) } else { None }
    }
}

/// The syntax of `body`, a slice of `text`, and the part of it that holds the rows.
pub(super) fn choose<'a>(
    text: &'a str,
    body: &'a str,
    hints: Hints<'_>,
) -> Result<(Syntax, &'a str)> {
    let form = hints.options.form;
    let is = |candidate, seems_so: bool| form.map_or(seems_so, |form| form == candidate);
    if is(Form::Map, map::opens(body)) {
        return map::header(text, body).map(|(shape, rows)| (Syntax::Map(shape), rows));
    }
    if is(Form::Literal, literal::opens(body)) {
        return Ok((Syntax::Literal, body));
    }
    let separator = match form {
        Some(Form::Picture) => None,
        Some(_) => Some(separator(body, hints).unwrap_or_else(|| any_separator(body))),
        None => {
            unambiguous_separator(body, hints).map_err(|error| error.at(text, body.trim_start()))?
        }
    };
    if let Some(separator) = separator {
        let Hints { spaces_are_cells, .. } = hints;
        let is_margin = |line: &str| {
            if spaces_are_cells { line.is_empty() } else { fields(line, separator).all(is_empty) }
        };
        return Ok((Syntax::Table { separator, spaces_are_cells }, trimmed(body, is_margin)));
    }
    if let Some(literal) = literal::buried_in(body).filter(|_| form.is_none()) {
        return Err(error_at(
            text,
            literal,
            "a matrix literal after other text; expected it alone",
        ));
    }
    let spaces_are_cells = hints.spaces_are_cells || picture::uses_spaces(body);
    let rows =
        if spaces_are_cells { picture::rows_with_spaces(body) } else { trimmed(body, is_blank) };
    Ok((Syntax::Picture { spaces_are_cells }, rows))
}

/// Steps 3 and 4 of the rule, less the tables that could be pictures.
fn unambiguous_separator(body: &str, hints: Hints<'_>) -> Result<Option<u8>> {
    let Some(separator) = separator(body, hints) else { return Ok(None) };
    let (lines, on) = (filled_lines(body), hints.options.on.as_deref().unwrap_or_default());
    // In the middle of the characters that are on, it may only be separating them.
    let mark = char::from(separator);
    if on.starts_with(mark) || on.ends_with(mark) || (on.contains('.') && is_column(body)) {
        return Ok(None);
    }
    let readings = if separator == b' '
        && body.chars().filter(|c| !c.is_whitespace()).all_equal()
        && !lines.clone().map(|line| line.split_whitespace().collect_vec()).all_equal()
    {
        "a table split by spaces, or a picture in which spaces are cells"
    } else if is_column(body)
        && lines.clone().all(|line| line.chars().all(|c| c.is_ascii_digit() || c == '.'))
        && lines.clone().map(str::len).all_equal()
        && !lines.map(|line| line.find('.')).all_equal()
    {
        "a table of one column, or a picture in digits and dots"
    } else {
        return Ok(Some(separator));
    };
    if on.is_empty() {
        Err(Error::ambiguous(format!("this may be {readings}")).with(Remedy::Form))
    } else {
        Ok(None)
    }
}

fn separator(body: &str, hints: Hints<'_>) -> Option<u8> {
    if hints.spaces_are_cells {
        let last = lines(body).rfind(|line| !line.is_empty())?;
        return SEPARATORS
            .into_iter()
            .find(|&mark| mark != b' ' && last.contains(char::from(mark)));
    }
    let mut lines = lines(body).rev().filter(|line| has_cells(line));
    let last = lines.next()?;
    // A last row that is cut short is an error in a table, and no reason to see a picture.
    let is_stub = last.chars().all(|c| c.is_alphanumeric() || " .:,;-\"".contains(c));
    separator_of(last)
        .or_else(|| lines.next().filter(|_| is_stub).and_then(separator_of))
        .or_else(|| even_gap(body, " |").or_else(|| even_gap(body, " ")))
        .or_else(|| is_column(body).then_some(b','))
}

/// Whether a line is more than what a spreadsheet writes for an empty row.
pub(super) fn has_cells(line: &str) -> bool {
    line.contains(|c: char| !c.is_whitespace() && !",;\"".contains(c))
}

/// What splits `line` into two or more fields that could be a row or a header.
pub(super) fn separator_of(line: &str) -> Option<u8> {
    let present = SEPARATORS.into_iter().filter(|&mark| line.contains(char::from(mark)));
    let tallies =
        present.map(|mark| (mark, Tally::of(line, mark))).filter(|(_, row)| row.width >= 2);
    let fitting = tallies.filter(|(mark, row)| {
        // Spaces and bars are as common in pictures, so only numbers vouch for them.
        let is_tidy = !b" |".contains(mark) && row.words + row.symbols + row.numbers == row.width;
        is_tidy || row.numbers * 2 > row.width
    });
    // One that leaves nothing but numbers comes first, as the space does in `0,5 1,5`.
    fitting.min_by_key(|(_, row)| row.numbers < row.width).map(|(mark, _)| mark)
}

/// For a text that is known to be a table.
fn any_separator(body: &str) -> u8 {
    let last = filled_lines(body).next_back().unwrap_or_default();
    SEPARATORS.into_iter().find(|&mark| last.contains(char::from(mark))).unwrap_or(b',')
}

/// The separator of lines like `X O X` or `#|.|#`, whose gaps are made of `marks`.
fn even_gap(body: &str, marks: &str) -> Option<u8> {
    let is_gap = |c: char| marks.contains(c);
    let lines = filled_lines(body).map(|line| line.trim_matches(is_gap));
    let gap = lines.clone().next()?.split(|c| !is_gap(c)).nth(1).filter(|gap| !gap.is_empty())?;
    let is_single = |cell: &str| cell.chars().exactly_one().is_ok_and(|c| !is_gap(c));
    if !lines.clone().all(|line| line.contains(gap) && line.split(gap).all(is_single)) {
        return None;
    }
    // Walls alone, or with a start and an end between wide gaps, are a picture whose floor is spaces.
    let mut symbols = lines.flat_map(str::chars).filter(|&c| !is_gap(c));
    match gap.trim() {
        "|" => Some(b'|'),
        "" if marks != " " => None,
        "" if symbols.clone().all(char::is_alphanumeric) => Some(b' '),
        "" if gap.len() > 1 => symbols.contains(&'.').then_some(b' '),
        "" => (!symbols.all_equal()).then_some(b' '),
        _ => None,
    }
}

fn is_column(body: &str) -> bool {
    let mut cells = filled_lines(body).map(|line| line.trim_end_matches([',', ';']));
    // A column with a missing value is still one, and is refused where that stands.
    cells.clone().any(is_spelled_number)
        && cells.all(|cell| {
            let is_missing = cell.starts_with(char::is_alphabetic) && cell.parse::<f64>().is_ok();
            is_missing || (is_number(cell) && cell.trim_matches('.') == cell)
        })
}

/// Whether `text` is a number that no one would take for a row of digits, such as `0.5` or `TRUE`.
pub(super) fn is_spelled_number(text: &str) -> bool {
    let bare = super::cell::unquoted(text).unwrap_or(text);
    text.len() < 100
        && bare.ends_with(char::is_alphanumeric)
        && !bare.starts_with('.')
        && !bare.bytes().all(|byte| byte.is_ascii_digit())
        && is_number(text)
}
