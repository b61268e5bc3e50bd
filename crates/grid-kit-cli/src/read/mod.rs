//! Everything that reads users' files. It needs nothing else of this crate, so the fuzz targets
//! can build it alone.

pub(crate) mod encoding;
pub(crate) mod source;

/// "line 3, column 5" for a byte offset into `text`. Both count from 1, and columns are characters.
pub(crate) fn place(text: &str, offset: usize) -> String {
    let before = &text[..offset];
    let line = before.matches('\n').count() + 1;
    let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
    format!("line {line}, column {column}")
}

/// The start of `text` in quotes, short enough for a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
