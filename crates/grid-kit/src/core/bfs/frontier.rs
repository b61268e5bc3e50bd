//! Breadth-first search on a table of bytes, a whole distance at a time.
//!
//! The plain algorithm: for each cell at distance d, give each open, unseen neighbour d + 1 and put
//! it in the next frontier. A framed table of bytes says which cells are open and unseen, so a neighbour
//! costs one load and no edge test. That is all in a corridor and on open ground, where the processor
//! predicts whether a neighbour is new. Elsewhere:
//!
//! 1. Nothing branches on it. Every neighbour is written to a list whose length grows only for a new one.
//! 2. In a wide frontier, a batch of cells looks in one direction at a time. No two of them can then find
//!    the same cell, so all the loads come first, and none waits for a store.

use alloc::vec;
use alloc::vec::Vec;
use core::hint::select_unpredictable;

use crate::core::bits::unpack_row;
use crate::core::framed::Framed;
use crate::core::{BitGrid, Moves, Pos, narrow};

/// A frontier of fewer cells than this is a corridor.
const CORRIDOR: usize = 4;
/// A frontier of this many cells or more goes in batches.
const WIDE: usize = 64;
/// The spare slots at the end of the queue, which a batch may write to.
const ROOM: usize = 256;

/// The byte of an open cell that has not been reached. A wall's is 0.
pub(crate) const UNSEEN: u8 = 1;

/// The byte of a cell that was reached in that many steps. It is enough to tell which of the cell's
/// neighbours are nearer, and it is even.
#[inline(always)]
pub(crate) fn mark(steps: u32) -> u8 {
    (steps % 4 + 1).to_le_bytes()[0] * 2
}

/// Numbers the cells from 1 by distance, and gives a distance that none reaches. The edges must be clipped.
#[track_caller]
pub(super) fn number(open: &BitGrid, starts: &[Pos], moves: Moves) -> (Framed<u32>, u32) {
    let (mut marks, mut table) = (Framed::of_walls(open.shape()), Framed::of_walls(open.shape()));
    marks.rows_mut().zip(open.word_rows()).for_each(|(marks, words)| unpack_row(words, 0, marks));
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
    let (down, marks) = (marks.stride, &mut marks.cells);
    match moves {
        Moves::Four => spread_by::<4, true>(marks, starts, down, note, is_enough),
        Moves::Eight => spread_by::<8, true>(marks, starts, down, note, is_enough),
        _ => spread_by::<8, false>(marks, starts, down, note, is_enough),
    }
}

/// The rows and columns from the cell above and to the left of a cell to each of its neighbours.
const AROUND: [(usize, usize); 8] =
    [(0, 1), (1, 0), (1, 2), (2, 1), (0, 0), (0, 2), (2, 0), (2, 2)];

#[inline(never)]
fn spread_by<const N: usize, const CUTS_CORNERS: bool>(
    marks: &mut [u8],
    starts: &[u32],
    down: usize,
    mut note: impl FnMut(usize, u32),
    is_enough: impl Fn(&[u8], u32) -> bool,
) -> u32 {
    // 1 if a step from the middle of the 3 x 3 cells at `corner` leads to a new cell, and else 0.
    let is_new = |marks: &[u8], corner: usize, (row, col): (usize, usize)| {
        let at = |row: usize, col: usize| marks[corner + row * down + col];
        let is_clear =
            CUTS_CORNERS || row == 1 || col == 1 || (at(row, 1) != 0) & (at(1, col) != 0);
        at(row, col) & UNSEEN & u8::from(is_clear)
    };
    // The frontier is `head..end`, and the next one `end..tail`.
    let (mut queue, mut head, mut tail) = (vec![0; starts.len() + 2 * ROOM], 0, 0);
    for &start in starts {
        if marks[start as usize] != mark(0) {
            (marks[start as usize], queue[tail], tail) = (mark(0), start, tail + 1);
            note(start as usize, 0);
        }
    }
    let (mut distance, mut last_lens) = (0, [0; 3]);
    while head < tail && !is_enough(marks, distance) {
        distance += 1;
        let (len, mark) = (tail - head, mark(distance));
        let most_found = (len * N).min(marks.len());
        if tail + most_found + ROOM > queue.len() {
            queue.copy_within(head..tail, 0);
            (head, tail) = (0, len);
            queue.resize(queue.len().max(2 * most_found + ROOM), 0);
        }
        let (frontier, next) = queue.split_at_mut(tail);
        let (frontier, mut found) = (&frontier[head..], 0);
        // On open ground the frontier grows evenly, and the processor predicts each test.
        let [a, b, c] = last_lens;
        let is_even = (len + b, c + a) == (2 * c, 2 * b) && (len != c || len >= WIDE / 2);
        if len < CORRIDOR || is_even {
            for &from in frontier {
                let corner = from as usize - down - 1;
                let square = &mut marks[corner..][..2 * down + 3];
                macro_rules! visit {
                    ($($index:literal)*) => {$(
                        let (row, col) = AROUND[$index];
                        let to = row * down + col;
                        if $index < N && square[to] == UNSEEN && is_new(square, 0, (row, col)) == 1 {
                            (square[to], next[found]) = (mark, narrow(corner + to));
                            note(corner + to, distance);
                            found += 1;
                        }
                    )*};
                }
                visit!(0 1 2 3 4 5 6 7);
            }
        } else if len < WIDE {
            for &from in frontier {
                let corner = from as usize - down - 1;
                let square = &mut marks[corner..][..2 * down + 3];
                let (next, mut count) = (&mut next[found..][..N], 0);
                for &(row, col) in &AROUND[..N] {
                    let (to, is_new) = (row * down + col, is_new(square, 0, (row, col)));
                    square[to] = select_unpredictable(is_new == 1, mark, square[to]);
                    next[count % N] = narrow(corner + to);
                    count += usize::from(is_new);
                }
                found += count;
            }
            next[..found].iter().for_each(|&to| note(to as usize, distance));
        } else {
            for batch in frontier.chunks(ROOM - 1) {
                for &(row, col) in &AROUND[..N] {
                    // A `u8` cannot index past `next`, so the compiler drops the bounds check.
                    let (next, mut count) = (&mut next[found..][..ROOM], 0_u8);
                    for &from in batch {
                        let corner = (from as usize).wrapping_sub(down + 1);
                        next[usize::from(count)] = narrow(corner + row * down + col);
                        count += is_new(marks, corner, (row, col));
                    }
                    for &to in &next[..count.into()] {
                        marks[to as usize] = mark;
                        note(to as usize, distance);
                    }
                    found += usize::from(count);
                }
            }
        }
        (head, tail) = (tail, tail + found);
        last_lens = [b, c, len];
    }
    distance
}
