//! Keep only the coordinates of the live cells.
//!
//! A cell with no live neighbour is dead in the next generation, so only the neighbours of live
//! cells need a look.
//!
//! 1. Each live cell adds one to the tally of each of its eight neighbours.
//! 2. Each tally is now that cell's number of live neighbours; apply the rule to it.
//!
//! O(live) expected time and space, however far apart the cells are, which is why this answers the
//! infinite board. A bounded board is scanned into a set, and births outside it are dropped.

use std::collections::HashSet;
use std::hash::BuildHasher;

use grid_kit::Grid;
use itertools::{Itertools, iproduct};
use life_kernel::Rule;

/// The next generation of the `(row, column)` cells in `live`, on a board with no border.
///
/// Coordinates wrap round at the ends of `i64`.
///
/// ```
/// use std::collections::HashSet;
/// use game_of_life::{Rule, step_live_set};
///
/// let blinker = HashSet::from([(0, -1), (0, 0), (0, 1)]);
/// assert_eq!(step_live_set(&blinker, Rule::LIFE), HashSet::from([(-1, 0), (0, 0), (1, 0)]));
/// ```
#[must_use]
pub fn step_live_set<S: BuildHasher + Default>(
    live: &HashSet<(i64, i64), S>,
    rule: Rule,
) -> HashSet<(i64, i64), S> {
    // A cell tallies itself too, or one with no neighbours would be missed by a rule with S0.
    let square = |&(row, col): &(i64, i64)| {
        iproduct!(-1..=1, -1..=1).map(move |(r, c)| (row.wrapping_add(r), col.wrapping_add(c)))
    };
    let lives = |(cell, total): &((i64, i64), usize)| {
        let alive = live.contains(cell);
        u8::try_from(total - usize::from(alive)).is_ok_and(|count| rule.next_state(alive, count))
    };
    live.iter().flat_map(square).counts().into_iter().filter(lives).map(|(cell, _)| cell).collect()
}

pub(crate) fn step(board: &mut Grid<u8>) {
    let cells = iproduct!((0..).take(board.rows()), (0..).take(board.cols()));
    let live: HashSet<_> =
        cells.clone().zip(board.iter()).filter(|(_, cell)| **cell != 0).map(|(at, _)| at).collect();
    let next = step_live_set(&live, Rule::LIFE);
    for (at, cell) in cells.zip(board.iter_mut()) {
        *cell = next.contains(&at).into();
    }
}
