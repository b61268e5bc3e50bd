//! Breadth-first search with four moves, for open ground.
//!
//! A cell that was reached along its row need only look further along it: the cell above it is reached
//! as soon along the row above, and so is the cell below. That fails only at a *corner*, where the row
//! above or below has just begun. So most cells look at one neighbour and not four, as in jump point
//! search. Corners also look up and down, and so do cells that were reached from above or below.

use alloc::vec::Vec;
use core::mem;

use crate::core::bits::WORD;
use crate::core::framed::Framed;
use crate::core::machine::{dispatch, flags};
use crate::core::{BitGrid, Dir, Pos, narrow};

// What an open cell holds until it has its number.
const UNSEEN: u32 = 1 << 31;
const CORNER_GOING_EAST: u32 = 1;
const CORNER_GOING_WEST: u32 = 2;

/// Whether the runs of open cells are long enough for this search to be the faster.
pub(super) fn suits(open: &BitGrid) -> bool {
    /// On fewer cells, finding the corners takes longer than it saves.
    const FEWEST_CELLS: usize = 2048;
    let (mut runs, mut cells) = (0, 0);
    dispatch(
        #[inline(always)]
        |_| {
            for word in open.words().iter().filter(|_| open.shape().area() >= FEWEST_CELLS) {
                (runs, cells) =
                    (runs + (word & !(word << 1)).count_ones(), cells + word.count_ones());
            }
        },
    );
    runs < cells / 8
}

/// Numbers the cells from 1 by distance, and gives a distance that none reaches.
#[track_caller]
pub(super) fn number(open: &BitGrid, starts: &[Pos]) -> (Framed<u32>, u32) {
    let mut table = dispatch(
        #[inline(always)]
        |_| unseen_table(open),
    );
    let mut upright: Vec<u32> = starts.iter().map(|&pos| narrow(table.index_of(pos))).collect();
    let (down, cells) = (narrow(table.stride), table.cells.as_mut_slice());
    upright.retain(|&start| mem::replace(&mut cells[start as usize], 1) != 1);

    // A *runner* is the front of the search in one row, and moves one cell in each round. To save
    // updating it, we store where it would have been in round 0: one going east at cell 50 in round 8 is
    // stored as 42. `upright` has the cells that must look up and down in the next round.
    let mut eastward: Vec<u32> = upright.iter().map(|start| start - 1).collect();
    let mut westward: Vec<u32> = upright.iter().map(|start| start + 1).collect();
    let (mut next, mut number) = (Vec::new(), 1);
    while upright.len() + eastward.len() + westward.len() > 0 {
        number += 1;
        advance(&mut eastward, number, CORNER_GOING_EAST, cells, number, &mut next);
        advance(&mut westward, number.wrapping_neg(), CORNER_GOING_WEST, cells, number, &mut next);
        for from in upright.drain(..) {
            for to in [from - down, from + down] {
                if claim(cells, to, number) {
                    next.push(to);
                    if cells[to as usize + 1] >= UNSEEN {
                        eastward.push(to.wrapping_sub(number));
                    }
                    if cells[to as usize - 1] >= UNSEEN {
                        westward.push(to.wrapping_add(number));
                    }
                }
            }
        }
        mem::swap(&mut upright, &mut next);
    }
    (table, number)
}

/// Numbers the cell that each runner has come to, which is its stored cell plus `offset`. A runner that
/// meets a wall or a numbered cell is dropped.
#[inline(always)]
fn advance(
    runners: &mut Vec<u32>,
    offset: u32,
    corner: u32,
    cells: &mut [u32],
    number: u32,
    corners: &mut Vec<u32>,
) {
    let mut left = runners.len();
    loop {
        let stops_or_turns = |origin: &u32| {
            let cell = &mut cells[origin.wrapping_add(offset) as usize];
            let is_plain = *cell & (UNSEEN | corner) == UNSEEN;
            if is_plain {
                *cell = number;
            }
            !is_plain
        };
        let Some(index) = runners[..left].iter().rposition(stops_or_turns) else { return };
        let cell = runners[index].wrapping_add(offset);
        if claim(cells, cell, number) {
            corners.push(cell);
        } else {
            runners.swap_remove(index);
        }
        left = index;
    }
}

/// Gives `cell` its number, if it is open and has none.
#[inline(always)]
fn claim(cells: &mut [u32], cell: u32, number: u32) -> bool {
    let is_new = cells[cell as usize] >= UNSEEN;
    if is_new {
        cells[cell as usize] = number;
    }
    is_new
}

#[inline(always)]
fn unseen_table(open: &BitGrid) -> Framed<u32> {
    let corners_going = |dir: Dir| {
        let run_starts = open - open.shifted(dir);
        (run_starts.shifted(Dir::North) | run_starts.shifted(Dir::South)) & open
    };
    let (east, west) = (corners_going(Dir::East), corners_going(Dir::West));
    let mut table = Framed::of_walls(open.shape());
    let masks = open.word_rows().zip(east.word_rows()).zip(west.word_rows());
    for (row, ((open, east), west)) in masks.enumerate() {
        // A row is written eight cells at a time and may overrun. The next row then writes over that.
        let cells = table.cells[(row + 1) * table.stride + 1..].as_chunks_mut::<8>().0;
        for (index, cells) in cells.chunks_mut(WORD / 8).take(open.len()).enumerate() {
            let [open, east, west] = [open[index], east[index], west[index]];
            for (byte, cells) in cells.iter_mut().enumerate().take_while(|_| open != 0) {
                let spread = |word: u64| u64::from_le_bytes(flags(word.to_le_bytes()[byte]));
                let eight = (spread(open) << 7 | spread(west) << 1 | spread(east)).to_le_bytes();
                // Widening with the sign turns a byte's top bit into `UNSEEN`.
                *cells = eight.map(|byte| i32::from(byte.cast_signed()).cast_unsigned());
            }
        }
    }
    table
}
