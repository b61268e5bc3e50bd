//! Writing characters so that they can be read again.

use std::io::Write;

use grid_kit::Grid;

use super::GridFile;
use crate::error::{Error, Result};
use crate::format::Format;
use crate::options::Options;
use crate::write;

/// Writes characters as a picture or a table, which [`GridFile::chars`] reads back as the same grid.
///
/// # Errors
/// If writing fails, the grid has no cells, one is a control character, or the format is not a text. Also, with
/// nothing written, if the text would be read as another grid, as a picture whose rows are `a,b` would.
pub fn write_chars(mut out: impl Write, format: Format, grid: &Grid<char>) -> Result<()> {
    let mut text = Vec::new();
    write::chars(&mut text, format, grid)?;
    let read = GridFile::from_bytes(&text, &Options::default()).and_then(|file| file.chars());
    if !read.is_ok_and(|read| read.cells == *grid) {
        let other = if format == Format::Text { "; a table may hold them" } else { "" };
        return Err(Error::ambiguous(format!(
            "in this format the characters would not be read back as the same grid{other}"
        )));
    }
    out.write_all(&text)?;
    Ok(out.flush()?)
}
