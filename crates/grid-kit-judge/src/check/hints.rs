//! Hints that come of how a solution behaves, in any language. Some are tested on other cases first.

use grid_kit_cases::{Argument, Case};
use itertools::Itertools;
use serde_json::Value;

use super::failure::{Cause, Failure, Resource};
use super::judge::{Judge, Sample};
use super::runner::Runner;
use crate::error::Error;

/// Up to this size, no right solution is slow or recurses deeply.
const SMALL: usize = 100;
/// How many other cases a guess is tried on, at most.
const PROBES: usize = 30;

const LEAKED_STATE: &str = "Run alone, this input does not fail so. Look for a global or static variable that \
    keeps its value from one case to the next.";
const NOT_IN_PLACE: &str = "The board never changes. Change it in place: a new board that is returned, or \
    assigned to the parameter, does not reach the caller.";
const SWAPPED_SIDES: &str =
    "Every square grid that was tried passes. Are rows and columns swapped somewhere?";
const SWAPPED_ANSWER: &str = "Rows and columns are swapped in your answer. The row comes first.";
const ENDLESS_RECURSION: &str = "The recursion never ends, even on this small input. Check its base case, and \
    that nothing is visited twice.";
const DEEP_RECURSION: &str =
    "The recursion limit is reached. Keep a stack or a queue of your own instead.";
const ENDLESS_LOOP: &str = "This input is small, so look for a loop that never ends.";

impl<R: Runner> Judge<'_, R> {
    /// The hint that the solution's behaviour suggests, in any language.
    pub(super) async fn diagnose(
        &mut self,
        failure: &Failure,
        fails_alone: bool,
        cases: &[Case],
    ) -> Result<Option<&'static str>, Error> {
        let is_small = failure.case.size() <= SMALL;
        Ok(if !fails_alone {
            Some(LEAKED_STATE)
        } else if matches!(failure.cause, Cause::TimedOut(_)) {
            is_small.then_some(ENDLESS_LOOP)
        } else if failure.cause.exhausted() == Some(Resource::Stack) {
            Some(if is_small { ENDLESS_RECURSION } else { DEEP_RECURSION })
        } else if self.never_changes_the_board(failure, cases).await? {
            Some(NOT_IN_PLACE)
        } else if self.has_swapped_answer(failure)? {
            Some(SWAPPED_ANSWER)
        } else if self.passes_only_squares(failure, cases).await? {
            Some(SWAPPED_SIDES)
        } else {
            None
        })
    }

    async fn never_changes_the_board(
        &mut self,
        failure: &Failure,
        cases: &[Case],
    ) -> Result<bool, Error> {
        let (problem, signature) = (self.problem, self.signature());
        let board = |case: &Case| signature.values(case).swap_remove(0);
        let is_unchanged = |case: &Case, got: &str| {
            serde_json::from_str(got).is_ok_and(|it: Value| it == board(case))
        };
        if signature.returns.is_some()
            || !failure.cause.got().is_some_and(|got| is_unchanged(&failure.case, got))
        {
            return Ok(false);
        }
        let should_change =
            |case: &&Case| problem.answer(case).is_ok_and(|answer| !is_unchanged(case, &answer));
        let probes = cases.iter().rev().filter(|case| case.size() <= SMALL).filter(should_change);
        let probes = probes.take(PROBES).cloned().collect_vec();
        let mut count = 0;
        self.sample(&probes, |Sample { index, answer, .. }| {
            count += usize::from(is_unchanged(&probes[index], answer));
            count > index
        })
        .await?;
        Ok(count == probes.len())
    }

    /// Whether the right answer has a cell for each cell of the input's grid.
    pub(super) fn answers_with_a_board(&self, failure: &Failure) -> Result<bool, Error> {
        let Some(shape) = failure.case.0.iter().find_map(Argument::shape) else { return Ok(false) };
        let rows = serde_json::from_str::<Vec<Vec<Value>>>(&self.problem.answer(&failure.case)?);
        Ok(rows.is_ok_and(|rows| {
            rows.len() == shape.rows() && rows.iter().all(|row| row.len() == shape.cols())
        }))
    }

    /// Whether a board comes back transposed, or a list of cells starts at (column, row).
    fn has_swapped_answer(&self, failure: &Failure) -> Result<bool, Error> {
        let table = |json: &str| serde_json::from_str::<Vec<Vec<Value>>>(json).ok();
        let expected = table(&self.problem.answer(&failure.case)?);
        let Some((expected, got)) = expected.zip(failure.cause.got().and_then(table)) else {
            return Ok(false);
        };
        Ok(if self.answers_with_a_board(failure)? {
            let columns = (0..expected[0].len())
                .map(|col| expected.iter().map(|row| row[col].clone()).collect_vec());
            // A square may equal its transpose by chance.
            expected.len() != expected[0].len() && columns.eq(got)
        } else {
            got.first().zip(expected.first()).is_some_and(|(cell, right)| {
                right.len() == 2 && cell != right && cell.iter().rev().eq(right)
            })
        })
    }

    async fn passes_only_squares(
        &mut self,
        failure: &Failure,
        cases: &[Case],
    ) -> Result<bool, Error> {
        let signature = self.signature();
        let sides = |case: &Case| signature.shape(case).map(|shape| (shape.rows(), shape.cols()));
        let Some((rows, cols)) = sides(&failure.case).filter(|(rows, cols)| rows != cols) else {
            return Ok(false);
        };
        let longest = rows.max(cols).max(8);
        let is_probe =
            |case: &&Case| sides(case).is_some_and(|(rows, cols)| rows == cols && rows <= longest);
        let squares = cases.iter().filter(is_probe).cloned().collect_vec();
        let reaches_that_size = squares.iter().any(|case| sides(case) >= Some((rows.max(cols), 0)));
        Ok(reaches_that_size && self.run(&squares).await?.failure.is_none())
    }
}
