//! The signals that a rule's program may read: a cell's neighbours, and a few facts that are cheap to derive.
//!
//! ```text
//! each row:   ones, twos, fours, eights, own,   west, east, west XOR east, west AND east
//! ```
//!
//! The first four are the bits of the count of neighbours. They are for the row above, which this row completes.

use arrayvec::ArrayVec;

use crate::lanes::{Lanes, Sum};

/// The most rows that are stepped at once.
pub(super) const ROWS: usize = 16;
/// A row's signals for a rule that only counts. Storing the rest would take a fifth of its time.
pub(super) const FEW: usize = 5;
pub(super) const ALL: usize = 9;

/// The first `WIDTH` signals of some rows, and of one more row above and below.
pub(super) type Window<V, const WIDTH: usize> = ArrayVec<[V; WIDTH], { ROWS + 2 }>;

/// `row` gives the cells of a row between those to their west and east. Only `neighbours` are counted.
#[inline(always)]
pub(super) fn fill<L: Lanes, const WIDTH: usize>(
    simd: L,
    window: &mut Window<L::Vector, WIDTH>,
    neighbours: u16,
    height: usize,
    row: impl Fn(usize) -> [L::Vector; 3],
) {
    let (above, first, no_count) = (row(0), row(1), [simd.splat(0); 4]);
    let mut north = sum_of(simd, above, neighbours >> 6);
    let mut next_north = sum_of(simd, first, neighbours >> 6);
    push(simd, window, no_count, above);
    let mut sides = push(simd, window, no_count, first);
    // Four rows at a time are few enough for the compiler to unroll. The height is 1, 2 or a multiple of 4.
    for top in (2..height + 2).step_by(4) {
        for index in top..top + height.min(4) {
            let cells = row(index);
            let [low, high] = simd.total([sum_of(simd, cells, neighbours), north, sides]);
            let (twos, carry) = (simd.xor(low.high, high.low), simd.and(low.high, high.low));
            let count = [low.low, twos, simd.xor(high.high, carry), simd.and(high.high, carry)];
            sides = push(simd, window, count, cells);
            (north, next_north) = (next_north, sum_of(simd, cells, neighbours >> 6));
        }
    }
}

/// Returns the sum of west and east.
#[inline(always)]
fn push<L: Lanes, const WIDTH: usize>(
    simd: L,
    window: &mut Window<L::Vector, WIDTH>,
    [ones, twos, fours, eights]: [L::Vector; 4],
    [west, own, east]: [L::Vector; 3],
) -> Sum<L::Vector> {
    let sides = Sum { low: simd.xor(west, east), high: simd.and(west, east) };
    let all: [_; ALL] = [ones, twos, fours, eights, own, west, east, sides.low, sides.high];
    window.push(*all.first_chunk().expect("a row has no more signals"));
    sides
}

/// Adds a cell to those beside it that are `counted`: west if bit 2 is set, and east if bit 0 is.
#[inline(always)]
fn sum_of<L: Lanes>(simd: L, [west, own, east]: [L::Vector; 3], counted: u16) -> Sum<L::Vector> {
    let mask = |bit: u16| u64::from(counted >> bit & 1).wrapping_neg();
    simd.add(simd.and(west, simd.splat(mask(2))), simd.and(east, simd.splat(mask(0))), own)
}
