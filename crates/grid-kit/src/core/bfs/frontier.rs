//! Breadth-first search on a table of bytes, a whole distance at a time.
//!
//! The plain algorithm: for each cell at distance d, give each open, unseen neighbour d + 1 and put
//! it in the next frontier. That is how a corridor is walked. For a wider frontier:
//!
//! 1. A framed table of bytes says which cells are open and unseen, so a neighbour costs one load
//!    and no edge test.
//! 2. The processor cannot predict whether a neighbour is new, so nothing branches on it.
//!    Every neighbour is written to a list whose length grows only for a new one.
//! 3. A batch of cells looks in one direction at a time. No two of them can then find the same cell,
//!    so all the loads come first, and none waits for a store.

use alloc::vec::Vec;
use core::mem;

use crate::core::framed::Framed;
use crate::core::{BitGrid, Moves, Pos, narrow};

/// A frontier of fewer cells than this is a corridor.
const CORRIDOR: usize = 4;

/// The byte of an open cell that has not been reached. A wall's is 0.
pub(crate) const UNSEEN: u8 = 1;

/// The byte of a cell that was reached in that many steps. It is enough to tell which of the cell's
/// neighbours are nearer, and it is even.
#[inline(always)]
pub(crate) fn mark(steps: u32) -> u8 {
    (steps % 4 + 1).to_le_bytes()[0] * 2
}

/// Numbers the cells from 1 by distance, and gives a distance that none exceeds. The edges must be clipped.
#[track_caller]
pub(super) fn number(open: &BitGrid, starts: &[Pos], moves: Moves) -> (Framed<u32>, u32) {
    let (mut marks, mut table) = (Framed::new(open, UNSEEN), Framed::of_walls(open.shape()));
    let starts: Vec<u32> = starts.iter().map(|&pos| narrow(table.index_of(pos))).collect();
    let numbers = &mut table.cells[..marks.cells.len()];
    let note = |cell: usize, steps| numbers[cell] = steps + 1;
    let farthest = spread(&mut marks, &starts, moves, note, |_, _| false);
    (table, farthest)
}

/// Gives its [`mark`] to each cell that `starts` reach, and tells `note`. It stops early at a distance
/// that `is_enough`, and returns the last that it tried.
#[inline(always)]
pub(crate) fn spread(
    marks: &mut Framed<u8>,
    starts: &[u32],
    moves: Moves,
    note: impl FnMut(usize, u32),
    is_enough: impl Fn(&[u8], u32) -> bool,
) -> u32 {
    // A step up or left is a negative number, held as the `u32` that adds the same with wrapping.
    let (down, left) = (narrow(marks.stride), u32::MAX);
    let up = down.wrapping_neg();
    let four = [(up, 0), (0, left), (0, 1), (down, 0)];
    let eight =
        [(up, left), (up, 0), (up, 1), (0, left), (0, 1), (down, left), (down, 0), (down, 1)];
    let marks = &mut marks.cells;
    match moves {
        Moves::Four => spread_by::<4, true>(marks, starts, four, note, is_enough),
        Moves::Eight => spread_by::<8, true>(marks, starts, eight, note, is_enough),
        _ => spread_by::<8, false>(marks, starts, eight, note, is_enough),
    }
}

/// Each of `steps` is its upright part and its sideways part.
#[inline(never)]
fn spread_by<const N: usize, const CUTS_CORNERS: bool>(
    marks: &mut [u8],
    starts: &[u32],
    steps: [(u32, u32); N],
    mut note: impl FnMut(usize, u32),
    is_enough: impl Fn(&[u8], u32) -> bool,
) -> u32 {
    let mut claim = |marks: &mut [u8], cell: u32, distance| {
        marks[cell as usize] = mark(distance);
        note(cell as usize, distance);
        cell
    };
    // 1 if a step leads to a new cell, and else 0.
    let is_new = |marks: &[u8], from: u32, (upright, sideways): (u32, u32)| {
        let at = |step: u32| marks[from.wrapping_add(step) as usize];
        let is_clear = CUTS_CORNERS || (at(upright) != 0) & (at(sideways) != 0);
        at(upright.wrapping_add(sideways)) & UNSEEN & u8::from(is_clear)
    };
    let room = (marks.len() / 2).min(200);
    let (mut frontier, mut next) = (Vec::with_capacity(room), Vec::with_capacity(room));
    for &start in starts {
        if marks[start as usize] != mark(0) {
            frontier.push(claim(marks, start, 0));
        }
    }
    let (mut found, mut distance) = ([0; 256], 0);
    while !frontier.is_empty() && !is_enough(marks, distance) {
        distance += 1;
        if frontier.len() < CORRIDOR {
            for &from in &frontier {
                for step in steps {
                    if is_new(marks, from, step) != 0 {
                        let to = from.wrapping_add(step.0.wrapping_add(step.1));
                        next.push(claim(marks, to, distance));
                    }
                }
            }
        } else {
            for batch in frontier.chunks(u8::MAX.into()) {
                for step in steps {
                    // A `u8` cannot index past `found`, so the compiler drops the bounds check.
                    let mut count = 0_u8;
                    for &from in batch {
                        found[usize::from(count)] = from.wrapping_add(step.0.wrapping_add(step.1));
                        count += is_new(marks, from, step);
                    }
                    let found = &found[..count.into()];
                    next.extend(found.iter().map(|&to| claim(marks, to, distance)));
                }
            }
        }
        mem::swap(&mut frontier, &mut next);
        next.clear();
    }
    distance
}
