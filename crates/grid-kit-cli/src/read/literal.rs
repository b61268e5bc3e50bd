//! A matrix literal: a list of lists of cells, or a list of strings with a character for each cell.

use anyhow::Result;

use super::notation::Cursor;
use super::rows::Rows;
use super::sheet::Sheet;
use super::value::{QUOTES, unquoted};
use super::{fault, offset};

/// The text from the literal's first bracket, if it is a literal.
pub(super) fn start(text: &str) -> Option<&str> {
    let mut rest = without_name(text).trim_start();
    for wrapper in ["np.", "numpy.", "array(", "vec!"] {
        rest = rest.strip_prefix(wrapper).unwrap_or(rest).trim_start();
    }
    // A picture may start with a bracket too, but not go on as a list does.
    let inside = rest.strip_prefix(['[', '{', '('])?.trim_start();
    let is_list = match inside.strip_prefix([']', '}', ')']) {
        Some(after) => Cursor::new(after, after).finish().is_ok(),
        None => {
            inside.starts_with(|c: char| {
                c.is_ascii_alphanumeric() || "[{(-".contains(c) || QUOTES.contains(&c)
            }) || inside.is_empty()
        }
    };
    is_list.then_some(rest)
}

/// `text` after `grid =` or a declaration such as `int[][] grid =`.
pub(super) fn without_name(text: &str) -> &str {
    let name = text.trim_start();
    let rest = name.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || " _[]<>".contains(c));
    let value = rest.strip_prefix('=').filter(|value| {
        let line = value.trim_start_matches([' ', '\t']);
        line.is_empty() || line.starts_with(['[', '{', '(', '\r', '\n']) || line.contains("array(")
    });
    value.filter(|_| name.starts_with(char::is_alphabetic)).unwrap_or(text)
}

pub(super) fn scan<'a>(
    sheet: &Sheet<'a>,
    rows: &mut Rows<'a, impl FnMut(&'a str) -> Result<(), String>>,
) -> Result<()> {
    let mut cursor = Cursor::new(sheet.text, sheet.body);
    let mut row = |cursor: &mut Cursor<'a>| {
        let start = cursor.rest();
        if start.starts_with(QUOTES) {
            string_row(sheet.text, cursor.token("a row")?, rows)?;
        } else if cursor.at_list() {
            cursor.list(|cursor| rows.cell(cursor.token("a cell")?))?;
        } else {
            return Err(cursor.expected("a row in brackets or quotes"));
        }
        rows.end(start)
    };
    if lacks_outer_brackets(cursor.clone()) {
        while cursor.at_list() {
            row(&mut cursor)?;
            cursor.eat(b',');
        }
    } else {
        cursor.list(row)?;
    }
    // The end of NumPy's `array(..., dtype=uint8)`.
    if sheet.text[..offset(sheet.text, sheet.body)].trim_end().ends_with("array(") {
        cursor.eat(b',');
        if cursor.rest().starts_with("dtype") {
            cursor.line();
        }
        cursor.eat(b')');
    }
    cursor.finish()
}

/// Whether the first list is a row, with another after it.
fn lacks_outer_brackets(mut cursor: Cursor<'_>) -> bool {
    let is_flat = cursor.list(|cursor| cursor.token("").map(drop)).is_ok();
    cursor.eat(b',');
    is_flat && cursor.at_list()
}

/// Each character of a quoted string as a cell. An escape is one cell of two characters.
pub(super) fn string_row<'a>(
    text: &'a str,
    string: &'a str,
    rows: &mut Rows<'a, impl FnMut(&'a str) -> Result<(), String>>,
) -> Result<()> {
    let mut rest =
        unquoted(string).ok_or_else(|| fault(text, string, "expected a row in quotes"))?;
    while let Some(at) = rest.find('\\') {
        let (plain, escape) = rest.split_at(at);
        rows.characters(plain)?;
        // JSON reads `\/` as one stroke and a person means two, so neither is assumed.
        if !escape[1..].starts_with(['\\', '"', '\'']) {
            return Err(fault(text, escape, r"a lone backslash; inside quotes, write it as \\"));
        }
        rows.cell(&escape[..2])?;
        rest = &escape[2..];
    }
    rows.characters(rest)
}
