//! Conway's rule for a whole vector of cells, from adders.
//!
//! ```text
//! for each cell:  total = live cells in its 3x3 square;  next = rule(alive, total)
//! ```
//!
//! 1. Each row adds its west, own and east bits, giving a two-bit [`Sum`] for each cell. This is
//!    done once a row and serves three rows.
//! 2. [`Lanes::conway`] turns three such sums and the cell into the next state.
//! 3. Rows are stepped in pairs. Both squares hold the pair's own two rows, so the gates that read
//!    only those are shared.
//!
//! That costs 5 + 12 gates a vector, or 2 + 7 of AVX-512's three-input gates.

use crate::lanes::{Lanes, Sum};
use crate::logic::{Logic, above_first, below_last, with_neighbours};

/// `B3/S23`, which has a circuit of its own.
pub(crate) struct Conway;

impl<L: Lanes> Logic<L> for Conway {
    const IS_CONWAY: bool = true;

    #[inline(always)]
    fn step_column(&self, simd: L, rows: &mut [L::Vector], height: usize) {
        let (mut north, mut upper) = (row_sum(simd, rows[0]), row_sum(simd, rows[1]));
        let mut rest = &mut rows[1..height];
        while let [first, second, below @ ..] = rest
            && let Some(&third) = below.first()
        {
            let (lower, south) = (row_sum(simd, *second), row_sum(simd, third));
            [*first, *second] = next_pair(simd, [*first, *second], [north, upper, lower, south]);
            (north, upper, rest) = (lower, south, below);
        }
    }

    /// The first pair is stepped late, because it needs the last row, which the generation before finished last.
    #[inline(always)]
    fn step_rows<const N: usize, const NARROW: bool>(&self, simd: L, rows: &mut [L::Vector; N]) {
        let first = row_sum(simd, rows[0]);
        let below = Sum {
            low: below_last::<L, NARROW>(simd, first.low),
            high: below_last::<L, NARROW>(simd, first.high),
        };
        if N == 1 {
            rows[0] = simd.conway(rows[0], [sum_above::<L, NARROW>(simd, first), first, below]);
            return;
        }
        let second = row_sum(simd, rows[1]);
        let third = if N > 2 { row_sum(simd, rows[2]) } else { below };
        let (mut north, mut upper) = (second, third);
        for v in (2..N - 2).step_by(2) {
            let (lower, south) = (row_sum(simd, rows[v + 1]), row_sum(simd, rows[v + 2]));
            [rows[v], rows[v + 1]] =
                next_pair(simd, [rows[v], rows[v + 1]], [north, upper, lower, south]);
            (north, upper) = (lower, south);
        }
        let last = row_sum(simd, rows[N - 1]);
        [rows[0], rows[1]] = next_pair(
            simd,
            [rows[0], rows[1]],
            [sum_above::<L, NARROW>(simd, last), first, second, third],
        );
        if N > 2 {
            [rows[N - 2], rows[N - 1]] =
                next_pair(simd, [rows[N - 2], rows[N - 1]], [north, upper, last, below]);
        }
    }

    #[inline(always)]
    fn step_strip(&self, simd: L, old: &[u64], mut new: &mut [u64], stride: usize, at: usize) {
        // Checked once here, the loop needs no bounds checks.
        assert!(at > 0 && at < stride && stride - at > L::LANES);
        let (_, mut north) = read(simd, old, at - 1);
        let (mut upper, mut upper_sum) = read(simd, &old[stride..], at - 1);
        let mut old = &old[2 * stride..];
        while new.len() > stride {
            let (a, b, x, y);
            (a, old) = old.split_at(stride);
            (b, old) = old.split_at(stride);
            (x, new) = new.split_at_mut(stride);
            (y, new) = new.split_at_mut(stride);
            let (lower, lower_sum) = read(simd, a, at - 1);
            let (below, south) = read(simd, b, at - 1);
            let next = next_pair(simd, [upper, lower], [north, upper_sum, lower_sum, south]);
            simd.store(&mut x[at..], next[0]);
            simd.store(&mut y[at..], next[1]);
            (north, upper, upper_sum) = (lower_sum, below, south);
        }
        if !new.is_empty() {
            let (_, south) = read(simd, old, at - 1);
            simd.store(&mut new[at..], simd.conway(upper, [north, upper_sum, south]));
        }
    }
}

/// The next state of two rows, from the sums of four: the one above, theirs, and the one below.
#[inline(always)]
fn next_pair<L: Lanes>(
    simd: L,
    [upper, lower]: [L::Vector; 2],
    [north, b, c, south]: [Sum<L::Vector>; 4],
) -> [L::Vector; 2] {
    [simd.conway(upper, [north, b, c]), simd.conway(lower, [south, b, c])]
}

#[inline(always)]
fn sum_above<L: Lanes, const NARROW: bool>(simd: L, last: Sum<L::Vector>) -> Sum<L::Vector> {
    Sum {
        low: above_first::<L, NARROW>(simd, last.low),
        high: above_first::<L, NARROW>(simd, last.high),
    }
}

#[inline(always)]
fn row_sum<L: Lanes>(simd: L, row: L::Vector) -> Sum<L::Vector> {
    simd.add(simd.shl(row, 1), simd.shr(row, 1), row)
}

/// The vector after `words[at]`, and the sum of each of its cells with those to the west and east.
#[inline(always)]
fn read<L: Lanes>(simd: L, words: &[u64], at: usize) -> (L::Vector, Sum<L::Vector>) {
    let [west, own, east] = with_neighbours(simd, words, at);
    (own, simd.add(west, east, own))
}
