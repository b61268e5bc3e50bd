//! What joins the ways to compute a rule (`adders`, `circuit`) to the layouts of cells (`band`, `batch`, `block`).

use crate::lanes::Lanes;

/// One generation of a rule, in each layout.
pub(crate) trait Logic<L: Lanes> {
    /// Only the results of Conway's rule are kept in the `memo`.
    const IS_CONWAY: bool = false;
    /// The rows that must follow a column, so that it can be stepped in whole groups. At most 16.
    const SPARE_ROWS: usize = 0;

    /// Steps rows `1..height - 1`, which have a block in each lane. `height` is even, and the rows after the
    /// stepped ones may be spoilt.
    fn step_column(&self, simd: L, rows: &mut [L::Vector], height: usize);

    /// Steps a block in which lane `l` of vector `v` holds row `N * l + v`. With `NARROW`, a lane is 32 bits.
    fn step_rows<const N: usize, const NARROW: bool>(&self, simd: L, rows: &mut [L::Vector; N]);

    /// Fills the vector at word `at` of each row of `new`. `old` has one more row at each end.
    fn step_strip(&self, simd: L, old: &[u64], new: &mut [u64], stride: usize, at: usize);
}

/// Work that is written once, and compiled for every back end and kind of rule.
pub(crate) trait Job {
    /// The two rules take turns, starting with the first.
    fn run<L: Lanes>(self, simd: L, rules: &[impl Logic<L>; 2]);
}

/// The rows that lie above those of a block's first vector, given its last.
#[inline(always)]
pub(crate) fn above_first<L: Lanes, const NARROW: bool>(simd: L, last: L::Vector) -> L::Vector {
    if NARROW { simd.previous_half(last) } else { simd.previous_lane(last) }
}

/// The rows that lie below those of a block's last vector, given its first.
#[inline(always)]
pub(crate) fn below_last<L: Lanes, const NARROW: bool>(simd: L, first: L::Vector) -> L::Vector {
    if NARROW { simd.next_half(first) } else { simd.next_lane(first) }
}

/// The vector after `words[at]`, between the cells to its west and those to its east.
#[inline(always)]
pub(crate) fn with_neighbours<L: Lanes>(simd: L, words: &[u64], at: usize) -> [L::Vector; 3] {
    let words = &words[at..][..L::LANES + 2];
    let own = simd.load(&words[1..]);
    let west = simd.or(simd.shl(own, 1), simd.shr(simd.load(words), 63));
    let east = simd.or(simd.shr(own, 1), simd.shl(simd.load(&words[2..]), 63));
    [west, own, east]
}
