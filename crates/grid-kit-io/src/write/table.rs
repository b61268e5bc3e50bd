//! Grids as text.

use std::io::Write;

use grid_kit::{BitGrid, Grid};
use itertools::Itertools;

use super::number::Number;
use crate::error::Result;

pub(super) fn digits(out: &mut dyn Write, mask: &BitGrid, separator: &str) -> Result<()> {
    let mut line = (std::iter::repeat_n('0', mask.cols()).join(separator) + "\n").into_bytes();
    for row in 0..mask.rows() {
        for (col, digit) in
            line.iter_mut().step_by(separator.len() + 1).take(mask.cols()).enumerate()
        {
            *digit = b'0' + u8::from(mask[(row, col)]);
        }
        out.write_all(&line)?;
    }
    Ok(())
}

pub(super) fn numbers<T: Number>(
    out: &mut dyn Write,
    grid: &Grid<T>,
    separator: &str,
) -> Result<()> {
    let mut line = Vec::new();
    for row in grid.iter_rows() {
        line.clear();
        for number in row {
            write!(line, "{number}{separator}")?;
        }
        line.truncate(line.len() - separator.len());
        // With no point, one column of whole numbers would read as a picture of digits.
        let is_like_digits = row.len() == 1 && line.iter().all(u8::is_ascii_digit);
        line.extend(if is_like_digits { ".0\n" } else { "\n" }.bytes());
        out.write_all(&line)?;
    }
    Ok(())
}

pub(super) fn chars(out: &mut dyn Write, grid: &Grid<char>, separator: &str) -> Result<()> {
    let field = |&c: &char| match c {
        _ if separator.is_empty() => c.to_string(),
        '"' => r#""""""#.into(),
        ',' | ';' => format!("\"{c}\""),
        _ if c.is_whitespace() => format!("\"{c}\""),
        _ => c.to_string(),
    };
    grid.iter_rows()
        .try_for_each(|row| Ok(writeln!(out, "{}", row.iter().map(field).format(separator))?))
}
