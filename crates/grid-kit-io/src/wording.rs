//! The parts that messages are made of.

use std::fmt::Display;

use crate::error::Error;

/// Where `part`, a slice of `text`, starts in it.
#[inline]
#[must_use]
pub fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// An error at `part`, a slice of `text`.
#[cold]
pub fn error_at(text: &str, part: &str, cause: impl Display) -> Error {
    Error::malformed(cause).at(text, part)
}

/// The start of `text` in quotes, short enough for a message.
#[must_use]
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("`{}`...", &text[..end]),
        None => format!("`{text}`"),
    }
}

/// "1 row" or "2 rows".
#[must_use]
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
