//! One bit a cell, and adders in place of counting.
//!
//! Shift a packed row one place each way and every cell lines up with its west and east neighbours:
//!
//! ```text
//! west    0 0 1 1 1 0
//! own     0 1 1 1 0 0
//! east    1 1 1 0 0 0
//!         -----------
//! low     1 0 1 0 1 0     west ^ own ^ east
//! high    0 1 1 1 0 0     set where at least two are
//! ```
//!
//! That is a full adder, and since bitwise operations keep columns apart, it adds for every cell of
//! the word at once. Two more adders total the three rows, and a few gates test the total of the 3x3
//! square: a cell lives if that is three, or four and the cell is alive.
//!
//! `life-kernel` runs this on the widest vectors the processor has. A generation takes O(mn / w) for
//! w-bit words, in place but for a band of scratch rows. Packing and unpacking a board of bytes take
//! longer than that, so they are done once for any number of generations.

use grid_kit::Grid;
use life_kernel::Stepper;

/// Advances `board` by any number of generations, with the rule, edges and threads of `stepper`.
///
/// Any cell but 0 is alive. Afterwards every cell is 0 or 1.
pub fn advance(board: &mut Grid<u8>, stepper: &Stepper, generations: u64) {
    let mut bits = board.mask(|&cell| cell != 0);
    stepper.advance(&mut bits, generations);
    board.as_mut_slice().fill(0);
    bits.paint(board, 1);
}
