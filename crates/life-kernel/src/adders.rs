//! The next state of a whole vector of cells, from adders.
//!
//! ```text
//! for each cell:  total = live cells in its 3x3 square;  next = rule(alive, total)
//! ```
//!
//! 1. Each row adds its west, own and east bits, giving a two-bit [`Sum`] for each cell. This is
//!    done once a row and serves three rows.
//! 2. One adder totals the low bits of three such sums and another the high bits.
//! 3. A [`Decide`] turns those four bits and the cell into the next state.
//!
//! With AVX-512's three-input gates Conway's rule costs 2 + 4 + 3 gates a vector.

use crate::Rule;
use crate::lanes::{Lanes, Sum};

/// A rule as logic on vectors.
pub(crate) trait Decide<L: Lanes> {
    /// The next state of cells whose 3x3 squares hold `ones + 2 * twos` live cells.
    fn decide(
        &self,
        simd: L,
        alive: L::Vector,
        ones: Sum<L::Vector>,
        twos: Sum<L::Vector>,
    ) -> L::Vector;

    /// The next state of cells, from the sums of the row above, their own and the one below.
    #[inline(always)]
    fn next(&self, simd: L, alive: L::Vector, [a, b, c]: [Sum<L::Vector>; 3]) -> L::Vector {
        self.decide(simd, alive, simd.add(a.low, b.low, c.low), simd.add(a.high, b.high, c.high))
    }
}

/// `B3/S23`, which has a circuit of its own.
pub(crate) struct Conway;

impl<L: Lanes> Decide<L> for Conway {
    #[inline(always)]
    fn decide(
        &self,
        simd: L,
        alive: L::Vector,
        ones: Sum<L::Vector>,
        twos: Sum<L::Vector>,
    ) -> L::Vector {
        simd.conway(alive, ones, twos)
    }
}

/// Any rule: its answers for each total, dead and alive, looked up by a tree of selections.
pub(crate) struct Table<L: Lanes>([[L::Vector; 2]; 10]);

impl<L: Lanes> Table<L> {
    #[inline(always)]
    pub(crate) fn new(simd: L, rule: Rule) -> Self {
        let mut answers = [[simd.splat(0); 2]; 10];
        for neighbours in 0..=8 {
            for alive in [false, true] {
                let own = usize::from(alive);
                let answer = u64::from(rule.next_state(alive, neighbours)).wrapping_neg();
                answers[usize::from(neighbours) + own][own] = simd.splat(answer);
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

impl<L: Lanes> Decide<L> for Table<L> {
    #[inline(always)]
    fn decide(
        &self,
        simd: L,
        alive: L::Vector,
        ones: Sum<L::Vector>,
        twos: Sum<L::Vector>,
    ) -> L::Vector {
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
