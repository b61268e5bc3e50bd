//! Writing an answer as the site shows it.
#![expect(clippy::missing_errors_doc, reason = "each fails only if the writer does")]

use std::io::{self, Write};

use grid_kit::Grid;
use serde_core::{Serialize, Serializer};

/// A number, a boolean, or a list of them.
pub fn value(answer: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    Ok(serde_json::to_writer(out, answer)?)
}

/// A string that may come from the input. JSON would leave some control characters raw, and the marks that
/// reorder a line, which a terminal obeys.
pub fn text(text: &str, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_string(text)?.chars().try_for_each(|c| match c {
        '\u{7f}'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
            write!(out, "\\u{:04x}", u32::from(c))
        }
        _ => write!(out, "{c}"),
    })
}

/// A list, without holding it.
pub fn list(items: impl Iterator<Item: Serialize>, out: &mut dyn Write) -> io::Result<()> {
    // The serialiser writes a few bytes at a time, which through a `dyn` would be slow.
    let mut out = io::BufWriter::new(out);
    serde_json::Serializer::new(&mut out).collect_seq(items)?;
    out.into_inner().map(drop).map_err(io::IntoInnerError::into_error)
}

/// A list for each row.
pub fn grid(grid: &Grid<impl Serialize>, out: &mut dyn Write) -> io::Result<()> {
    list((0..grid.rows()).map(|row| grid.row(row)), out)
}
