//! The states of Golly's `LifeHistory`, which is Life with marks: where cells have been, and where they began.

use super::Facts;
use super::lines::Line;
use crate::Error;

/// It kills its neighbours, so no two-state rule behaves as it does.
const BOUNDARY: u32 = 6;

/// The rule without `History`, if it has that, and with any grid that follows.
pub(super) fn plain_rule(text: &str) -> Option<String> {
    let (rule, grid) = text.split_at(text.find(':').unwrap_or(text.len()));
    let rule = rule.trim_end();
    let (plain, suffix) = rule.split_at_checked(rule.len().checked_sub("History".len())?)?;
    suffix.eq_ignore_ascii_case("History").then(|| format!("{plain}{grid}"))
}

impl Facts<'_> {
    /// Whether a cell in this state, written as `part` of `line`, is alive.
    pub(super) fn is_alive(&self, state: u32, line: &Line, part: &str) -> Result<bool, Error> {
        match state {
            0 | 1 => Ok(state == 1),
            ..BOUNDARY if self.is_history => Ok(state % 2 == 1),
            BOUNDARY if self.is_history => Err(line
                .error_at(part, "a boundary cell of LifeHistory (state 6) cannot be run as Life")),
            _ => Err(line.error_at(
                part,
                format_args!("found state {state}; more than two states are not supported"),
            )),
        }
    }
}
