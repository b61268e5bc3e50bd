//! The steps by which a mask is cleaned.

use std::num::IntErrorKind;
use std::str::FromStr;

use grid_kit::{BitGrid, Element};

use crate::error::{Error, STEPS};

/// One step of a cleaning. It parses from the words that the `grid-kit morph` command takes, such as `close=2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// `dilate=R`, `erode=R`, `open=R` or `close=R`, by a footprint of this radius.
    Round(Operation, usize),
    /// The same with `=ROWS,COLS`, by a rectangle that reaches so many rows and columns from its centre.
    Rectangle(Operation, usize, usize),
    /// `min-area=N` keeps the objects of so many cells or more.
    MinArea(usize),
    /// `max-area=N` keeps the objects of so many cells or fewer.
    MaxArea(usize),
    /// `largest` keeps the largest object.
    Largest,
    /// `clear-border` drops the objects that touch the border.
    ClearBorder,
    /// `fill` fills every hole, and `fill=N` those of up to so many cells.
    Fill(Option<usize>),
    /// `thin` leaves a skeleton one cell wide.
    Thin,
    /// `prune=N` removes a skeleton's branches of up to so many cells.
    Prune(usize),
    /// `split` parts round objects that touch, and `split=N` keeps their centres so many cells apart.
    Split(usize),
}

/// An operation of morphology.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    /// Grows.
    Dilate,
    /// Shrinks.
    Erode,
    /// Shrinks, then grows.
    Open,
    /// Grows, then shrinks.
    Close,
}

/// The shape that a [`Step::Round`] works with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "element")]
pub enum Footprint {
    /// As [`Element::square`].
    #[default]
    Square,
    /// As [`Element::diamond`].
    Diamond,
    /// As [`Element::disk`].
    Disk,
}

impl Step {
    /// The forms that parse, in words.
    pub const FORMS: &str = STEPS;

    /// Whether it keeps, drops or parts objects, and so depends on which cells are one object.
    #[must_use]
    pub fn takes_whole_objects(&self) -> bool {
        matches!(
            self,
            Self::MinArea(_)
                | Self::MaxArea(_)
                | Self::Largest
                | Self::ClearBorder
                | Self::Split(_)
        )
    }
}

impl Operation {
    pub(crate) fn apply(self, mask: &BitGrid, element: &Element) -> BitGrid {
        match self {
            Self::Dilate => mask.dilated(element),
            Self::Erode => mask.eroded(element),
            Self::Open => mask.opened(element),
            Self::Close => mask.closed(element),
        }
    }
}

impl Footprint {
    pub(crate) fn element(self, radius: usize) -> Element {
        match self {
            Self::Square => Element::square(radius),
            Self::Diamond => Element::diamond(radius),
            Self::Disk => Element::disk(radius),
        }
    }
}

impl FromStr for Step {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let number = |text: &str| match text.parse::<usize>() {
            // Any number past the grid's size does the same.
            Err(error) if *error.kind() == IntErrorKind::PosOverflow => Ok(usize::MAX),
            number => number.map_err(|_| Error::Step),
        };
        let (name, values) =
            text.split_once('=').map_or((text, None), |(name, values)| (name, Some(values)));
        let numbers = values.into_iter().flat_map(|values| values.split(',')).map(number);
        let operation = match name {
            "dilate" => Some(Operation::Dilate),
            "erode" => Some(Operation::Erode),
            "open" => Some(Operation::Open),
            "close" => Some(Operation::Close),
            _ => None,
        };
        Ok(match (name, operation, &numbers.collect::<Result<Vec<_>, _>>()?[..]) {
            (_, Some(operation), &[radius]) => Self::Round(operation, radius),
            (_, Some(operation), &[rows, cols]) => Self::Rectangle(operation, rows, cols),
            ("min-area", _, &[least]) => Self::MinArea(least),
            ("max-area", _, &[most]) => Self::MaxArea(most),
            ("largest", _, []) => Self::Largest,
            ("clear-border", _, []) => Self::ClearBorder,
            ("fill", _, most @ ([] | [_])) => Self::Fill(most.first().copied()),
            ("thin", _, []) => Self::Thin,
            ("prune", _, &[longest]) => Self::Prune(longest),
            ("split", _, least @ ([] | [_])) => Self::Split(least.first().copied().unwrap_or(0)),
            _ => return Err(Error::Step),
        })
    }
}
