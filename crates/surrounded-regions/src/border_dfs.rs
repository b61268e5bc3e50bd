//! Search depth first from the border to find what is safe, and capture the rest.
//!
//! A region is safe exactly when it holds a border cell. So instead of asking of each region whether it
//! escapes, start at the border and go inwards. It is usually written with recursion:
//!
//! ```text
//! mark(cell):
//!     if cell is on the board and holds O:
//!         write SAFE there
//!         mark each of its four neighbours
//!
//! mark each cell of the border
//! turn each O to X, and each SAFE back to O
//! ```
//!
//! A winding corridor makes that recursion as deep as the board has cells. The site allows it, but a
//! large board would overflow the stack, so here the calls that are still to be made wait in a `Vec`.
//!
//! Time O(mn), since each cell is marked once and then pushes four neighbours. The stack takes O(mn).

use grid_kit::{Connectivity::Four, Grid, Pos};

/// The third state: a noncharacter, which Unicode keeps for a program's own use.
const SAFE: char = char::MAX;

pub(crate) fn capture(board: &mut Grid<char>) -> usize {
    let mut stack: Vec<Pos> = board.shape().border().collect();
    while let Some(pos) = stack.pop() {
        if board[pos] == 'O' {
            board[pos] = SAFE;
            stack.extend(board.neighbours(pos, Four));
        }
    }

    let mut captured = 0;
    for cell in board {
        if *cell == 'O' {
            *cell = 'X';
            captured += 1;
        } else if *cell == SAFE {
            *cell = 'O';
        }
    }
    captured
}
