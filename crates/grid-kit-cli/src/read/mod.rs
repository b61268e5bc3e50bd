//! Everything that reads users' files. It needs nothing else of this crate, so the fuzz targets
//! can build it alone.
//!
//! ```text
//! source -+-> bitmap ---------------------------------------------------------+-> cells
//!         +-> encoding -> sheet (literal, map, table, art) -> survey -> rule -+
//! ```
//!
//! Text is never copied. Each cell is a slice of it, which is how an error finds its line.

mod art;
mod bitmap;
pub(crate) mod cells;
pub(crate) mod encoding;
mod literal;
mod map;
pub(crate) mod notation;
mod numbering;
mod rows;
mod rule;
pub(crate) mod sheet;
pub(crate) mod source;
mod survey;
mod table;
mod titles;
pub(crate) mod value;

use std::fmt::Display;

use anyhow::{Error, Result, anyhow, ensure};
use grid_kit::Shape;

/// Rows are padded to whole words, so a thin grid costs more than its cells.
const MAX_SIDE: usize = 1 << 24;

/// The shape, if it is within the limits.
pub(crate) fn checked_shape(rows: usize, cols: usize) -> Result<Shape> {
    let shape = Shape::new(rows, cols)?;
    ensure!(rows.max(cols) <= MAX_SIDE, "a grid of {shape} is past the limit of {MAX_SIDE} a side");
    Ok(shape)
}

/// Where `part`, a slice of `text`, starts in it.
pub(crate) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The line of `text`, from 1, on which its slice `part` starts.
fn line_of(text: &str, part: &str) -> usize {
    text[..offset(text, part)].matches('\n').count() + 1
}

/// An error at `part`, a slice of `text`. Columns count characters from 1.
#[cold]
pub(crate) fn fault(text: &str, part: &str, cause: impl Display) -> Error {
    let before = text[..offset(text, part)].rsplit('\n').next().unwrap_or_default();
    anyhow!("line {}, column {}: {cause}", line_of(text, part), before.chars().count() + 1)
}

/// The start of `text` in quotes, short enough for a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("`{}`...", &text[..end]),
        None => format!("`{text}`"),
    }
}

/// "1 row" or "2 rows".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
