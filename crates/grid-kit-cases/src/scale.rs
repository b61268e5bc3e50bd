//! Inputs of growing size, on which a solution is timed.

use crate::case::Case;

/// The sides, in hundredths of the longest. Each case is about twice the size of the one before.
const SIDES: [usize; 5] = [25, 35, 50, 71, 100];

/// One kind of input, hard for slow approaches, from a sixteenth of the largest size up.
#[derive(Debug)]
pub struct Scale {
    /// What a size counts.
    pub unit: &'static str,
    is_square: bool,
    longest: usize,
    /// Takes a side or a length.
    case: fn(usize) -> Case,
}

impl Scale {
    /// `case` makes a square grid from its side, which is at most `longest`.
    #[must_use]
    pub const fn of_squares(longest: usize, case: fn(usize) -> Case) -> Self {
        Self { unit: "cells", is_square: true, longest, case }
    }

    /// `case` makes a list from its length, which is at most `longest`. `unit` names its items.
    #[must_use]
    pub const fn of_lists(unit: &'static str, longest: usize, case: fn(usize) -> Case) -> Self {
        Self { unit, is_square: false, longest, case }
    }

    /// Each with its size, the smallest first.
    pub fn cases(&self) -> impl Iterator<Item = (usize, Case)> {
        SIDES.into_iter().map(|share| {
            if self.is_square {
                let side = (self.longest * share / 100).max(1);
                (side * side, (self.case)(side))
            } else {
                let length = (self.longest * share * share / 10_000).max(1);
                (length, (self.case)(length))
            }
        })
    }
}
