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
    let (mut strokes, mut lengths) = (Vec::new(), Vec::new());
    for (row, text) in rows.into_iter().enumerate() {
        let text = text.as_ref();
        // Looking for a bad byte first leaves two loops with no branch, which are vector code.
        let is_stroke = |byte: u8| byte == b' ' || byte == b'/' || byte == b'\\';
        if !text.bytes().fold(true, |all, byte| all & is_stroke(byte))
            && let Some((col, found)) =
                text.char_indices().find(|&(_, c)| Stroke::from_char(c).is_none())
        {
            return Err(Error::BadStroke { row, col, found });
        }
        strokes.extend(text.bytes().map(|byte| Stroke::from_char(byte.into()).unwrap_or_default()));
        lengths.push(text.len());
    }
    // The kit names a ragged row.
    let blank = Grid::from_rows(lengths.into_iter().map(|len| vec![(); len]))?;
    Ok(Grid::from_vec(blank.rows(), blank.cols(), strokes)?)
}
