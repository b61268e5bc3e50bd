//! The next state of a whole vector of cells, from adders.
//!
//! ```text
//! for each cell:  total = live cells in its 3x3 square;  next = rule(alive, total)
//! ```
//!
//! 1. Each row adds its west, own and east bits, giving a two-bit [`Sum`] for each cell. This is
//!    done once a row and serves three rows.
//! 2. A [`Decide`] turns three such sums and the cell into the next state.
//! 3. Rows are stepped in pairs. Both squares hold the pair's own two rows, so the gates that read
//!    only those are shared.
//!
//! Conway's rule costs 5 + 12 gates a vector, or 2 + 7 of AVX-512's three-input gates.

use crate::lanes::{Lanes, Sum};

/// A rule as logic on vectors.
pub(crate) trait Decide<L: Lanes> {
    /// The next state of cells, from the sums of their own row and the two beside it, in any order.
    fn next(&self, simd: L, alive: L::Vector, sums: [Sum<L::Vector>; 3]) -> L::Vector;

    /// The next state of two rows, from the sums of four: the one above, theirs, and the one below.
    #[inline(always)]
    fn next_pair(
        &self,
        simd: L,
        [upper, lower]: [L::Vector; 2],
        [north, b, c, south]: [Sum<L::Vector>; 4],
    ) -> [L::Vector; 2] {
        [self.next(simd, upper, [north, b, c]), self.next(simd, lower, [south, b, c])]
    }
}

/// `B3/S23`, which has a circuit of its own.
pub(crate) struct Conway;

impl<L: Lanes> Decide<L> for Conway {
    #[inline(always)]
    fn next(&self, simd: L, alive: L::Vector, sums: [Sum<L::Vector>; 3]) -> L::Vector {
        simd.conway(alive, sums)
    }
}

/// Any outer-totalistic rule: its answers for each total, dead and alive, looked up by a tree of selections.
pub(crate) struct ByTotal<L: Lanes>([[L::Vector; 2]; 10]);

impl<L: Lanes> ByTotal<L> {
    #[inline(always)]
    pub(crate) fn new(simd: L, counts: [u16; 2]) -> Self {
        let mut answers = [[simd.splat(0); 2]; 10];
        for neighbours in 0..9 {
            for own in 0..2 {
                let answer = u64::from(counts[own] >> neighbours & 1).wrapping_neg();
                answers[neighbours + own][own] = simd.splat(answer);
            }
        }
        Self(answers)
    }

    /// The answer for a total of `2 * pairs + odd`.
    #[inline(always)]
    fn answer(&self, simd: L, alive: L::Vector, odd: L::Vector, pairs: usize) -> L::Vector {
        let ([a, b], [c, d]) = (self.0[2 * pairs], self.0[2 * pairs + 1]);
        simd.select(odd, simd.select(alive, d, c), simd.select(alive, b, a))
    }
}

impl<L: Lanes> Decide<L> for ByTotal<L> {
    #[inline(always)]
    fn next(&self, simd: L, alive: L::Vector, sums: [Sum<L::Vector>; 3]) -> L::Vector {
        let [ones, twos] = simd.total(sums);
        let carry = simd.and(ones.high, twos.low);
        let two = simd.xor(ones.high, twos.low);
        let four = simd.xor(twos.high, carry);
        let eight = simd.and(twos.high, carry);
        let odd = ones.low;
        let under_four =
            simd.select(two, self.answer(simd, alive, odd, 1), self.answer(simd, alive, odd, 0));
        let under_eight =
            simd.select(two, self.answer(simd, alive, odd, 3), self.answer(simd, alive, odd, 2));
        let small = simd.select(four, under_eight, under_four);
        simd.select(eight, self.answer(simd, alive, odd, 4), small)
    }
}
