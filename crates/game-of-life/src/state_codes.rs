//! The old and the new state share a cell.
//!
//! A cell cannot simply be overwritten, because its later neighbours still need its old state. But a
//! state is one bit and a cell has room for more:
//!
//! ```text
//! 00 stays dead    01 dies    10 is born    11 survives
//! ```
//!
//! 1. Each live cell is made 1. The first pass then reads only bit 0 and writes only bit 1, so every
//!    count sees the old board.
//! 2. The second pass shifts the old state out.
//!
//! O(mn) time and O(1) extra space.

use grid_kit::Connectivity::Eight;
use grid_kit::Grid;

const OLD: u8 = 0b01;
const NEW: u8 = 0b10;

pub(crate) fn step(board: &mut Grid<u8>) {
    for cell in board.iter_mut() {
        *cell = OLD.min(*cell);
    }
    for pos in board.positions() {
        let neighbours: u8 = board.neighbours(pos, Eight).map(|next| board[next] & OLD).sum();
        if matches!((board[pos], neighbours), (_, 3) | (OLD, 2)) {
            board[pos] |= NEW;
        }
    }
    for cell in board.iter_mut() {
        *cell >>= 1;
    }
}
