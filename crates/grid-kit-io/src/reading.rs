//! A grid that has been read, with what was assumed on the way.

use std::fmt;

use crate::error::Remedy;

/// The cells of a file, and how they were arrived at.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reading<T> {
    /// The mask or the grid.
    pub cells: T,
    /// What the cells are, in words. For a mask it says which are on: `all but 0`.
    pub rule: String,
    /// What was left out or is in doubt. Show these to whoever chose the file.
    pub notes: Vec<Note>,
}

impl<T> Reading<T> {
    pub(crate) fn new(cells: T, rule: impl Into<String>) -> Self {
        Self { cells, rule: rule.into(), notes: Vec::new() }
    }
}

/// Something that a reader assumed. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    text: String,
    remedy: Option<Remedy>,
}

impl Note {
    /// What would give another reading.
    #[must_use]
    pub fn remedy(&self) -> Option<Remedy> {
        self.remedy
    }

    pub(crate) fn new(text: impl Into<String>, remedy: impl Into<Option<Remedy>>) -> Self {
        Self { text: text.into(), remedy: remedy.into() }
    }

    /// For numbers that may not be meant as a mask, if they are such.
    pub(crate) fn on_values(has_several: bool, has_negative: bool) -> Option<Self> {
        if has_negative {
            let text = "some values are negative, and all but 0 were taken as on";
            return Some(Self::new(text, Remedy::LabelsOrThreshold));
        }
        let text = "there are several values other than 0, and all of them were taken as on";
        has_several.then(|| Self::new(text, Remedy::LabelsOrThreshold))
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
