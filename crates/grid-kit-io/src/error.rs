//! What can be wrong with a file, where, and what would help.

use std::{fmt, io};

use grid_kit::Pos;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a grid could not be read or written. It displays as its place and its cause.
#[derive(Clone, Debug, PartialEq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq)]
struct Details {
    kind: ErrorKind,
    place: Option<Place>,
    cause: String,
    remedy: Option<Remedy>,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The reader or the writer failed.
    Io(io::ErrorKind),
    /// The file breaks its format's rules, or a cell is not what was asked for.
    Malformed,
    /// The file can be read in two ways, and the message names both.
    Ambiguous,
    /// The format is not one of ours, or does not go with these options or values.
    Unsupported,
    /// The file or its grid is past a limit.
    TooLarge,
    /// The cells are characters, and nothing says which of them are on.
    NotAMask,
}

/// Where in a file an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Place {
    /// A character of a text.
    Text {
        /// From 1.
        line: usize,
        /// In characters, from 1.
        column: usize,
    },
    /// A cell of an image or an array.
    Cell(Pos),
}

/// What the caller could change to settle an [`Error`] or a [`Note`](crate::Note). A program can put
/// it in terms of its own flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Remedy {
    /// Call [`with_on`](crate::Options::with_on).
    On,
    /// Call [`with_threshold`](crate::Options::with_threshold).
    Threshold,
    /// Call [`with_on`](crate::Options::with_on) with `light` or `dark`.
    LightOrDark,
    /// Call [`with_on`](crate::Options::with_on) with `dark`.
    Dark,
    /// Call [`with_page`](crate::Options::with_page).
    Page,
    /// Call [`with_channel`](crate::Options::with_channel).
    Channel,
    /// Call [`with_form`](crate::Options::with_form).
    Form,
    /// Call [`with_skip_rows`](crate::Options::with_skip_rows) with 1 or 0, to drop or keep the first row.
    FirstRow,
    /// Call [`with_skip_rows`](crate::Options::with_skip_rows) with 0, to keep the last row.
    LastRow,
    /// Call [`with_skip_cols`](crate::Options::with_skip_cols) likewise.
    FirstColumn,
    /// Skip the rows and columns that are headers and labels.
    Skip,
}

impl Error {
    /// What kind of error it is.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Where it is, unless it concerns the whole file.
    #[must_use]
    pub fn place(&self) -> Option<Place> {
        self.0.place
    }

    /// What might help, short of changing the file.
    #[must_use]
    pub fn remedy(&self) -> Option<Remedy> {
        self.0.remedy
    }

    #[cold]
    pub(crate) fn new(kind: ErrorKind, cause: impl fmt::Display) -> Self {
        Self(Box::new(Details { kind, place: None, cause: cause.to_string(), remedy: None }))
    }

    pub(crate) fn malformed(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Malformed, cause)
    }

    pub(crate) fn unsupported(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Unsupported, cause)
    }

    pub(crate) fn ambiguous(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Ambiguous, cause)
    }

    pub(crate) fn with(mut self, remedy: impl Into<Option<Remedy>>) -> Self {
        self.0.remedy = remedy.into();
        self
    }

    pub(crate) fn at_cell(mut self, pos: Pos) -> Self {
        self.0.place = Some(Place::Cell(pos));
        self
    }

    /// Places it at the start of `part`, a slice of `text`.
    #[cold]
    pub(crate) fn at(mut self, text: impl AsRef<[u8]>, part: impl AsRef<[u8]>) -> Self {
        let text = text.as_ref();
        let mut lines = text[..part.as_ref().as_ptr().addr() - text.as_ptr().addr()]
            .rsplit(|&byte| byte == b'\n');
        let column = String::from_utf8_lossy(lines.next().unwrap_or_default()).chars().count() + 1;
        self.0.place = Some(Place::Text { line: lines.count() + 1, column });
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.place {
            Some(Place::Text { line, column }) => write!(f, "line {line}, column {column}: ")?,
            Some(Place::Cell(Pos { row, col })) => write!(f, "cell {row},{col}: ")?,
            None => {}
        }
        f.write_str(&self.0.cause)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::new(ErrorKind::Io(error.kind()), error)
    }
}
