//! HashLife: each distinct square's future is worked out once.
//!
//! Nothing travels faster than a cell a generation, so a square `4n` wide determines its middle, `2n`
//! wide, for `n` generations. That middle is the square's *result*:
//!
//! ```text
//! result(square):
//!     if it is remembered, return it
//!     if the square is 64x64, step it in the kernel
//!     nine = the results of nine overlapping half-size squares       n / 2 generations on
//!     four = the results of the four squares that those make up      n generations on
//!     remember and return the square made of four
//! ```
//!
//! For a step of fewer than `n` generations, `nine` are plain middles and only `four` move in time.
//! Any number of generations is a sum of such steps.
//!
//! This file chooses the steps, and `search` holds the recursion.

use num_bigint::BigUint;

use super::advance::{Advance, Work};
use super::search::{self, Halt};
use crate::Error;
use crate::body::Body;
use crate::tree::Tree;

pub(super) fn run(body: &mut Body, run: &mut Advance) -> Result<(), Error> {
    let tree = body.tree_mut(run.max_memory)?;
    let mut steps = Steps::new(tree, run);
    while let Some(exponent) = steps.next(run) {
        steps.take(tree, run, exponent, Work::MAX)?;
    }
    Ok(())
}

/// The sizes of a run's steps. They double, so that there is progress to report and to keep.
pub(super) struct Steps {
    first: u64,
    taken: u64,
}

impl Steps {
    /// The first step is about 1/512 of the run, but at most the pattern's width or 4096, whichever is more.
    /// Starting smaller would waste time, since even a short step walks the whole depth of the tree.
    pub(super) fn new(tree: &Tree, run: &Advance) -> Self {
        Self::doubling(9, tree, run)
    }

    fn doubling(times: u64, tree: &Tree, run: &Advance) -> Self {
        let longest = tree.level.max(12).into();
        Self { first: run.left().bits().saturating_sub(times).clamp(4, longest), taken: 0 }
    }

    /// The exponent of the next step: 1, 1, 2, 4, ... times the first, and never past the end.
    pub(super) fn next(&mut self, run: &Advance) -> Option<u32> {
        // If space blinks, first get to a generation where it is dead. Longer steps then share their results.
        if run.is_space_lit() && !run.is_finished() {
            return Some(0);
        }
        let exponent =
            (self.first + self.taken.saturating_sub(1)).min(run.left().bits().checked_sub(1)?);
        self.taken += 1;
        exponent.try_into().ok()
    }

    /// Advances by `2^exponent` generations, or plans longer steps instead. `false` if `budget` runs out first.
    pub(super) fn take(
        &mut self,
        tree: &mut Tree,
        run: &mut Advance,
        exponent: u32,
        budget: Work,
    ) -> Result<bool, Error> {
        // The pattern must start in the middle quarter and have no time to leave the middle half.
        tree.grow_to((tree.level + 2).max(exponent + 3))?;
        let outcome = search::result(tree, run, exponent, budget).map(|result| {
            (tree.root, tree.level) = (result, tree.level - 1);
            run.done += BigUint::ONE << exponent;
        });
        tree.trim()?;
        match outcome {
            Ok(()) => {}
            Err(Halt::StepTooShort) => {
                *self = Self::doubling(2, tree, run);
                self.first = self.first.max(exponent.into());
            }
            Err(Halt::OverBudget | Halt::Streams(_)) => return Ok(false),
            Err(Halt::Full) => return Err(Error::OutOfMemory),
            Err(Halt::Cancelled) => return Err(Error::Cancelled),
        }
        Ok(true)
    }
}
