//! Compact JSON, written as it goes: an answer may have millions of items.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::Result;
use grid_kit::{Grid, Pos};

use crate::terminal::{Stdout, is_control};

pub(crate) fn number(number: impl Display, out: &mut Stdout) -> Result<()> {
    Ok(write!(out, "{number}")?)
}

/// JSON lets some control characters stand raw, and a terminal would obey them.
pub(crate) fn string(text: &str, out: &mut Stdout) -> Result<()> {
    for c in serde_json::to_string(text)?.chars() {
        if is_control(c) { write!(out, "\\u{:04x}", u32::from(c)) } else { write!(out, "{c}") }?;
    }
    Ok(())
}

pub(crate) fn matrix<T, const N: usize>(
    grid: &Grid<T>,
    out: &mut Stdout,
    spell: impl Fn(&T) -> [u8; N],
) -> Result<()> {
    Ok(list(0..grid.rows(), out, |row, out| {
        list(grid.row(row), out, |cell, out| out.write_all(&spell(cell)))
    })?)
}

pub(crate) fn positions(cells: impl IntoIterator<Item = Pos>, out: &mut Stdout) -> Result<()> {
    let mut digits = itoa::Buffer::new();
    Ok(list(cells, out, |pos, out| {
        list([pos.row, pos.col], out, |n, out| out.write_all(digits.format(n).as_bytes()))
    })?)
}

/// `[a,b,c]`, where `write` writes each item.
pub(crate) fn list<T>(
    items: impl IntoIterator<Item = T>,
    out: &mut Stdout,
    mut write: impl FnMut(T, &mut Stdout) -> io::Result<()>,
) -> io::Result<()> {
    out.write_all(b"[")?;
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            out.write_all(b",")?;
        }
        write(item, out)?;
    }
    out.write_all(b"]")
}

/// `{"a":1,"b":2}`, for keys that need no escaping.
pub(crate) fn object<const N: usize>(
    fields: [(&str, usize); N],
    out: &mut Stdout,
) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    for (index, (key, value)) in fields.into_iter().enumerate() {
        out.write_all(if index == 0 { b"{\"" } else { b",\"" })?;
        out.write_all(key.as_bytes())?;
        out.write_all(b"\":")?;
        out.write_all(digits.format(value).as_bytes())?;
    }
    out.write_all(b"}")
}
