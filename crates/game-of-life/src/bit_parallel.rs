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
//! `step` is that, for one generation. For many, or another rule, `life-kernel` runs it on the widest
//! vectors the processor has. A generation takes O(mn / w) for
//! w-bit words, in place but for a band of scratch rows. Packing and unpacking a board of bytes take
//! longer than that, so they are done once for any number of generations.

use grid_kit::Grid;
use life_kernel::Stepper;

pub(crate) fn step(board: &mut Grid<u8>) {
    // The low and the high bit of the sum of three bits.
    let add = |a: u64, b: u64, c: u64| (a ^ b ^ c, a & b | c & (a ^ b));
    let next =
        board.mask(|&cell| cell != 0).map_neighbourhoods(|own, [n, ne, e, se, s, sw, w, nw]| {
            let (above, level, below) = (add(nw, n, ne), add(w, own, e), add(sw, s, se));
            let (ones, carry) = add(above.0, level.0, below.0);
            let (twos, fours) = add(above.1, level.1, below.1);
            let is_three = ones & (carry ^ twos) & !fours;
            let is_four = !ones & !(carry ^ twos) & (carry ^ fours);
            is_three | is_four & own
        });
    next.write_bytes(board.as_mut_slice());
}

/// Advances `board` by any number of generations, with the rule, edges and threads of `stepper`.
///
/// Any cell but 0 is alive. Afterwards every cell is 0 or 1.
pub fn advance(board: &mut Grid<u8>, stepper: &Stepper, generations: u64) {
    let mut bits = board.mask(|&cell| cell != 0);
    stepper.advance(&mut bits, generations);
    bits.write_bytes(board.as_mut_slice());
}
