//! Telling the forms of text apart, once the remarks are gone. `docs/formats.md` has the rule.

use grid_kit::Shape;
use itertools::Itertools;

use super::cell::{is_number, is_spelled_number};
use super::fields::{SEPARATORS, fields, is_empty};
use super::lines::{filled_lines, is_blank, trimmed};
use super::remarks::Body;
use super::{literal, map, picture};
use crate::error::{Error, Remedy, Result};
use crate::options::{Form, Options};
use crate::wording::error_at;

/// A [`Form`], with what its reader must know. Where spaces are cells, they are never padding or separators.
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

/// The syntax of `body`, and the part of it that holds the rows.
pub(super) fn choose<'a>(
    mut body: Body<'a, '_>,
    options: &Options,
    spaces_are_cells: bool,
) -> Result<(Syntax, &'a str)> {
    let separator = body.strip(options, spaces_are_cells)?;
    let Body { text, rows, .. } = body;
    let is = |candidate, seems_so: bool| options.form.map_or(seems_so, |form| form == candidate);
    if is(Form::Map, map::opens(rows)) {
        return map::header(text, rows).map(|(shape, rows)| (Syntax::Map(shape), rows));
    }
    if is(Form::Literal, literal::opens(rows)) {
        return Ok((Syntax::Literal, rows));
    }
    let unspaced =
        || even_gap(rows).or(is_column(rows).then_some(b',')).filter(|_| !spaces_are_cells);
    let present = || SEPARATORS.into_iter().find(|&mark| rows.trim().contains(char::from(mark)));
    let separator = match (options.form, separator.or_else(unspaced)) {
        (Some(Form::Table), found) => found.or_else(present).or(Some(b',')),
        (None, Some(found)) => unless_picture(rows, found, options)
            .map_err(|error| error.at(text, rows.trim_start()))?,
        _ => None,
    };
    if let Some(separator) = separator {
        let is_margin = |line: &str| {
            if spaces_are_cells { line.is_empty() } else { fields(line, separator).all(is_empty) }
        };
        return Ok((Syntax::Table { separator, spaces_are_cells }, trimmed(rows, is_margin)));
    }
    if let Some(literal) = literal::buried_in(rows).filter(|_| options.form.is_none()) {
        return Err(error_at(
            text,
            literal,
            "a matrix literal after other text; expected it alone",
        ));
    }
    if options.expects_table && options.form.is_none() && may_be_column(rows) {
        let cause = "this may be a table of one column, or a picture with a cell in each character";
        return Err(Error::ambiguous(cause).with(Remedy::Form).at(text, rows.trim_start()));
    }
    let spaces_are_cells = spaces_are_cells || picture::uses_spaces(rows);
    let rows =
        if spaces_are_cells { picture::rows_with_spaces(rows) } else { trimmed(rows, is_blank) };
    Ok((Syntax::Picture { spaces_are_cells }, rows))
}

/// A table that would make as good a picture is one if characters are named as on, and is otherwise refused.
fn unless_picture(rows: &str, separator: u8, options: &Options) -> Result<Option<u8>> {
    let (lines, named) = (filled_lines(rows), options.named().unwrap_or_default());
    let characters = if options.values().is_some() { "" } else { named };
    // In the middle of the characters that are on, it may only be separating them.
    let mark = char::from(separator);
    if characters.starts_with(mark)
        || characters.ends_with(mark)
        || (characters.contains('.') && is_column(rows))
    {
        return Ok(None);
    }
    let readings = if separator == b' '
        && rows.chars().filter(|c| !c.is_whitespace()).all_equal()
        && !lines.clone().map(|line| line.split_whitespace().collect_vec()).all_equal()
    {
        "a table split by spaces, or a picture in which spaces are cells"
    } else if is_column(rows)
        && lines.clone().all(|line| line.chars().all(|c| c.is_ascii_digit() || c == '.'))
        && lines.clone().map(str::len).all_equal()
        && !lines.map(|line| line.find('.')).all_equal()
    {
        "a table of one column, or a picture in digits and dots"
    } else {
        return Ok(Some(separator));
    };
    if named.is_empty() {
        Err(Error::ambiguous(format!("this may be {readings}")).with(Remedy::Form))
    } else {
        Ok(None)
    }
}

/// The separator of lines like `X O X` or `#|.|#`: single characters with the same gap between them.
fn even_gap(rows: &str) -> Option<u8> {
    let is_gap = |c: char| " |".contains(c);
    let lines = filled_lines(rows).map(|line| line.trim_matches(is_gap));
    let first = lines.clone().next()?;
    let gap = first.split(|c| !is_gap(c)).nth(1).filter(|gap| !gap.is_empty())?;
    let is_single = |cell: &str| cell.chars().exactly_one().is_ok_and(|c| !is_gap(c));
    if !lines.clone().all(|line| line.contains(gap) && line.split(gap).all(is_single)) {
        return None;
    }
    // With no floor drawn, wide gaps are the floor, and so is the gap in a lone row or corridor of walls.
    let symbols = lines.clone().flat_map(str::chars).filter(|&c| !is_gap(c));
    let has_floor = symbols.clone().all(char::is_alphanumeric) || symbols.clone().contains(&'.');
    let is_corridor =
        symbols.clone().all_equal() && (first.chars().count() == 3 || lines.count() == 1);
    match gap.trim() {
        "|" => Some(b'|'),
        "" => (has_floor || (gap.len() == 1 && !is_corridor)).then_some(b' '),
        _ => None,
    }
}

/// Whether every line is a number, and some are not just digits.
fn is_column(rows: &str) -> bool {
    let mut cells = filled_lines(rows).map(|line| line.trim_end_matches([',', ';']));
    // A column with a missing value is still one, and is refused where that stands.
    let is_cell = |cell: &str| {
        cell.eq_ignore_ascii_case("nan") || (is_number(cell) && cell.trim_matches('.') == cell)
    };
    cells.clone().all(is_cell) && cells.any(is_spelled_number)
}

/// Whether the lines of a picture could be a header, whole numbers, or one over the other, and so mean something else.
fn may_be_column(rows: &str) -> bool {
    let mut lines = filled_lines(rows).map(|line| line.trim().trim_matches('"')).peekable();
    let is_name = |line: &&str| {
        line.starts_with(char::is_alphabetic) && !line.chars().all(|c| "XOSE#.".contains(c))
    };
    let has_header = lines.next_if(is_name).is_some();
    let is_whole = |line: &str| {
        line.bytes().all(|byte| byte.is_ascii_digit()) && (line == "0" || !line.starts_with('0'))
    };
    lines.clone().all(is_whole) && (has_header || lines.any(|line| line.len() > 1))
}
