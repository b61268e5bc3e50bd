//! A grid that has been read, with what was assumed on the way.

use std::fmt;

use grid_kit::BitGrid;

use crate::error::Remedy;
use crate::options::Side;

/// The cells of a file, and how they were arrived at.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reading<T> {
    /// The mask or the grid.
    pub cells: T,
    /// What the cells are, in words. For a mask it says which are on: `all but 0`.
    pub rule: String,
    /// Whether the cells come from a label image, whose objects [`labels`](crate::GridFile::labels) keeps apart.
    pub is_labels: bool,
    /// Whether a mask was made of labels that are so few that each may stand for a class of objects.
    pub may_be_classes: bool,
    /// The stored value of a label image's ground. Among the labels the ground is always 0, so an object that
    /// is stored as 0 has this label.
    pub ground: i64,
    /// The side that is on, if nothing but the pixels said so. The images of one series should agree on it.
    pub polarity: Option<Side>,
    /// What was left out or is in doubt. Show these to whoever chose the file.
    pub notes: Vec<Note>,
}

impl<T> Reading<T> {
    pub(crate) fn new(cells: T, rule: impl Into<String>) -> Self {
        let (rule, notes) = (rule.into(), Vec::new());
        Self {
            cells,
            rule,
            is_labels: false,
            may_be_classes: false,
            ground: 0,
            polarity: None,
            notes,
        }
    }

    /// The same account of what `change` makes of the cells.
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Reading<U> {
        let Self { cells, rule, is_labels, may_be_classes, ground, polarity, notes } = self;
        Reading { cells: change(cells), rule, is_labels, may_be_classes, ground, polarity, notes }
    }

    /// The account and the cells, apart.
    pub fn parts(self) -> (Reading<()>, T) {
        let Self { cells, rule, is_labels, may_be_classes, ground, polarity, notes } = self;
        (Reading { cells: (), rule, is_labels, may_be_classes, ground, polarity, notes }, cells)
    }
}

/// A mask, with what is needed to write it back.
pub(crate) struct Choice {
    pub(crate) reading: Reading<BitGrid>,
    pub(crate) kind: Kind,
    /// How the cells that are on look.
    pub(crate) side: Side,
}

/// What a mask was made from.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Mask,
    Labels {
        ground: i64,
        may_be_classes: bool,
    },
    /// Anything with more in it than a mask or labels hold.
    Picture,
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
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
