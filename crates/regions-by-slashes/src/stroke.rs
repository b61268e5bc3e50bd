//! The cells of the puzzle, and reading them from text.

use std::fmt;

use grid_kit::Grid;

/// What one cell holds. It displays as its character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Stroke {
    /// A space.
    #[default]
    Blank,
    /// `/`
    Slash,
    /// `\`
    Backslash,
}

impl Stroke {
    /// The stroke that `c` stands for, if it is `/`, `\` or a space.
    #[must_use]
    pub const fn from_char(c: char) -> Option<Self> {
        match c {
            ' ' => Some(Self::Blank),
            '/' => Some(Self::Slash),
            '\\' => Some(Self::Backslash),
            _ => None,
        }
    }
}

impl fmt::Display for Stroke {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Blank => " ",
            Self::Slash => "/",
            Self::Backslash => "\\",
        })
    }
}

/// Why rows of text are not a grid of strokes. Rows and columns count from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A character is not a stroke.
    #[error("row {row}, column {col}: expected '/', '\\' or a space, found {found:?}")]
    #[non_exhaustive]
    BadStroke {
        /// The character's row.
        row: usize,
        /// Its place in the row.
        col: usize,
        /// The character.
        found: char,
    },
    /// The rows are ragged, or too many.
    #[error(transparent)]
    Shape(#[from] grid_kit::Error),
}

/// Reads one row from each string. For a block of text, pass `text.lines()`.
///
/// # Errors
/// [`Error::BadStroke`] or [`Error::Shape`].
pub fn parse(rows: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Grid<Stroke>, Error> {
    let strokes = |(row, text): (usize, &str)| -> Result<Vec<Stroke>, Error> {
        let stroke =
            |(col, found)| Stroke::from_char(found).ok_or(Error::BadStroke { row, col, found });
        text.chars().enumerate().map(stroke).collect()
    };
    let rows = rows.into_iter().enumerate().map(|(row, text)| strokes((row, text.as_ref())));
    Ok(Grid::from_rows(rows.collect::<Result<Vec<_>, _>>()?)?)
}
