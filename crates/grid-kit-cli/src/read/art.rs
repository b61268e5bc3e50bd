//! A picture in characters, one for each cell. The hard part is whether its spaces are cells.

use anyhow::Result;
use itertools::Itertools;

use super::fault;
use super::literal::string_row;
use super::rows::Rows;
use super::sheet::{Form, Sheet};
use super::titles::MAX_TITLES;
use super::value::unquoted;

/// Sets the form and trims the body.
pub(super) fn recognise(sheet: &mut Sheet<'_>) -> Result<()> {
    refuse_buried_literal(sheet)?;
    let is_blank = |line: &str| line.trim().is_empty();
    let mut whole = sheet.body;
    sheet.trim(is_blank);
    if sheet.layout.skip_rows.is_none() && !sheet.layout.spaces_are_cells {
        for _ in 0..count_titles(sheet) {
            sheet.skip_title();
            whole = sheet.body;
            sheet.trim(is_blank);
        }
    }
    let spaces_are_cells = sheet.layout.spaces_are_cells || uses_spaces(sheet);
    sheet.form = Form::Art { spaces_are_cells };
    if spaces_are_cells {
        // A row may be all spaces. Only its length tells it from a blank line.
        let width =
            sheet.lines().next().map(|line| line.chars().count()).filter(|&width| width > 0);
        sheet.body = whole;
        sheet.trim(|line| {
            line.is_empty() || (is_blank(line) && width.is_some_and(|width| line.len() != width))
        });
    }
    Ok(())
}

/// Code around a literal would make a fine picture of brackets and commas.
fn refuse_buried_literal(sheet: &Sheet<'_>) -> Result<()> {
    let head = &sheet.body.as_bytes()[..sheet.body.len().min(4096)];
    let is_start = |bytes: &[u8]| matches!(bytes, [b'[' | b'{', b'[' | b'{', b'0'..=b'9' | b'"']);
    match head.windows(3).position(is_start) {
        Some(at) => Err(fault(
            sheet.text,
            &sheet.body[at..],
            "a matrix literal after other text; expected it alone",
        )),
        None => Ok(()),
    }
}

pub(super) fn scan<'a>(
    sheet: &Sheet<'a>,
    spaces_are_cells: bool,
    rows: &mut Rows<'a, impl FnMut(&'a str) -> Result<(), String>>,
) -> Result<()> {
    let string = |line: &'a str| line.trim().trim_end_matches(',');
    let is_quoted = sheet.lines().all(|line| unquoted(string(line)).is_some());
    for line in sheet.lines() {
        if is_quoted {
            string_row(sheet.text, string(line), rows)?;
        } else {
            rows.characters(if spaces_are_cells { line } else { line.trim() })?;
        }
        rows.end(line)?;
    }
    Ok(())
}

/// Spaces are mere padding when they stand only around the rows, and the rows are indented alike.
/// But a picture of nothing except `#` has no other way to show a gap.
fn uses_spaces(sheet: &Sheet<'_>) -> bool {
    let lines = sheet.lines().filter(|line| !line.trim().is_empty());
    let indent = |line: &str| line.len() - line.trim_start().len();
    let only =
        |allowed: fn(char) -> bool| sheet.body.chars().all(|c| c.is_whitespace() || allowed(c));
    sheet.body.contains(' ')
        && (lines.clone().any(|line| line.trim().contains(' '))
            || only(|c| "#SE".contains(c))
            || (!lines.map(indent).all_equal()
                && !only(|c| c.is_ascii_digit() || "XOxo".contains(c))))
}

/// How many lines at the top are words, above a picture that is plainly not made of letters.
fn count_titles(sheet: &Sheet<'_>) -> usize {
    let is_foreign = |c: char| c.is_alphabetic() && !"XOSExo".contains(c);
    let has_word = |line: &str| {
        let mut words = line.split(|c: char| !c.is_alphabetic());
        words.any(|word| word.chars().nth(2).is_some() && word.contains(is_foreign))
            && !line.trim_start_matches("# ").contains('#')
    };
    let lines = sheet.lines().map(str::trim).filter(|line| !line.is_empty());
    let titles = lines.clone().take(MAX_TITLES).take_while(|line| has_word(line)).count();
    let picture = lines.clone().skip(titles);
    let Some(first) = picture.clone().next().filter(|_| titles > 0) else { return 0 };

    let only = |allowed: fn(char) -> bool| picture.clone().flat_map(str::chars).all(allowed);
    let is_known = only(|c| c.is_ascii_digit())
        || only(|c| "XOxo".contains(c))
        || picture.clone().any(|line| line.contains('#'));
    let is_misfit = lines.take(titles).all(|line| line.chars().count() != first.chars().count());
    let has_letters = picture.clone().any(|line| line.contains(is_foreign));
    if !has_letters && (is_known || is_misfit) { titles } else { 0 }
}
