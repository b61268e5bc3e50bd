//! Find what is safe, and capture the rest.
//!
//! Asking of each region whether it escapes is awkward. Turned round, it is one search: a region is
//! safe exactly when it holds a border cell, so a flood from the border's `O` cells finds them all.
//!
//! 1. Mark each `O` on the border as safe, and queue it.
//! 2. Mark and queue each `O` next to a queued cell. The mark keeps a cell from being queued twice.
//! 3. Rewrite the board: an `O` that is left was never reached, and a safe cell is an `O` again.
//!
//! Time O(mn), since each cell is queued at most once. The queue takes O(mn) at worst.

use std::collections::VecDeque;

use grid_kit::{Connectivity::Four, Grid};

/// The third state: a noncharacter, which Unicode keeps for a program's own use.
const SAFE: char = char::MAX;

pub(crate) fn capture(board: &mut Grid<char>) -> usize {
    let mut queue: VecDeque<_> = board.shape().border().filter(|&pos| board[pos] == 'O').collect();
    for &pos in &queue {
        board[pos] = SAFE;
    }
    while let Some(pos) = queue.pop_front() {
        for next in board.neighbours(pos, Four) {
            if board[next] == 'O' {
                board[next] = SAFE;
                queue.push_back(next);
            }
        }
    }

    let mut captured = 0;
    for cell in board {
        captured += usize::from(*cell == 'O');
        *cell = match *cell {
            'O' => 'X',
            SAFE => 'O',
            wall => wall,
        };
    }
    captured
}
