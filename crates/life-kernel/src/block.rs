//! A 64x64 block stepped for many generations without leaving the registers.
//!
//! A row is one lane, so west and east are plain shifts. Rows are dealt out so that north and south
//! are free too: with eight lanes, lane `l` of vector `v` holds row `8l + v`.
//!
//! ```text
//! vector 0:  rows 0   8  16 ... 56      north of these: vector 7, moved by one lane
//! vector 1:  rows 1   9  17 ... 57      north: vector 0    south: vector 2
//!   ...
//! vector 7:  rows 7  15  23 ... 63      south of these: vector 0, moved by one lane
//! ```
//!
//! Nothing is done about the block's edges. Their error creeps inwards by one cell a generation.
//!
//! Many blocks hold only a glider or two. While all live cells are inside a *slice* of 16 or 32
//! rows, only
//! that slice is stepped.

use crate::adders::Decide;
use crate::backend::Job;
use crate::circuit::{self, Circuit};
use crate::lanes::{Lanes, Sum};
use crate::logic::Logic;

/// A square of 64x64 cells: bit `c` of word `r` is row `r`, column `c`.
pub type Block = [u64; 64];

/// A slice is worth trying if it leaves this many dead rows to grow into.
const ROOM: usize = 4;

/// A vector that lay across two cache lines would take twice as long to load or store.
#[repr(align(64))]
struct Aligned(Block);

pub(crate) struct BlockJob<I, O> {
    pub(crate) generations: u32,
    pub(crate) input: I,
    pub(crate) output: O,
}

impl<I: FnOnce() -> Block, O: FnOnce(&Block) -> R, R> Job for BlockJob<I, O> {
    type Output = R;

    #[inline(always)]
    fn run<L: Lanes>(self, simd: L, rules: &[impl Logic<L>; 2]) -> R {
        let mut aligned = Aligned((self.input)());
        let block = &mut aligned.0;
        match L::LANES {
            8 => advance::<L, 8, 4, 2>(simd, rules, block, self.generations),
            4 => advance::<L, 16, 8, 4>(simd, rules, block, self.generations),
            _ => advance::<L, 64, 32, 16>(simd, rules, block, self.generations),
        }
        (self.output)(block)
    }
}

/// Advances a block that fills `N` vectors.
#[inline(always)]
fn advance<L: Lanes, const N: usize, const HALF: usize, const QUARTER: usize>(
    simd: L,
    rules: &[impl Logic<L>; 2],
    block: &mut Block,
    generations: u32,
) {
    // For one generation, looking for a slice costs more than it saves.
    let mut live = u64::MAX;
    if generations > 1 {
        for v in 0..N {
            live ^= simd.zero_lanes(simd.load(&block[v * L::LANES..])) << (v * L::LANES);
        }
    }
    if live == 0 {
        return;
    }
    let (first, last) = (live.trailing_zeros() as usize, live.ilog2() as usize);
    let done = if last - first < 16 - ROOM {
        advance_slice::<L, QUARTER>(simd, rules, block, first.midpoint(last), generations)
    } else if last - first < 32 - ROOM {
        advance_slice::<L, HALF>(simd, rules, block, first.midpoint(last), generations)
    } else {
        0
    };
    if done < generations {
        let mut rows = deal::<L, N>(simd, block);
        for turn in done..generations {
            rules[turn as usize % 2].step_rows(simd, &mut rows);
        }
        collect(simd, rows, block);
    }
}

/// Steps only the `N` vectors of rows round `middle`, while that is enough. Returns for how many generations.
#[inline(always)]
fn advance_slice<L: Lanes, const N: usize>(
    simd: L,
    rules: &[impl Logic<L>; 2],
    block: &mut Block,
    middle: usize,
    generations: u32,
) -> u32 {
    let height = N * L::LANES;
    let top = middle.saturating_sub(height / 2 - 1).min(64 - height);
    let slice = &mut block[top..top + height];
    let (mut rows, mut done) = (deal::<L, N>(simd, slice), 0);
    // The rows beyond stay dead as long as the end rows are, and beyond the block none matter.
    while done < generations
        && (top == 0 || simd.zero_lanes(rows[0]) & 1 == 1)
        && (top == 64 - height || simd.zero_lanes(rows[N - 1]) >> (L::LANES - 1) == 1)
    {
        rules[done as usize % 2].step_rows(simd, &mut rows);
        done += 1;
    }
    collect(simd, rows, slice);
    done
}

/// A perfect shuffle rotates a row's index by one bit, bringing its top bit into the lane number.
#[inline(always)]
fn deal<L: Lanes, const N: usize>(simd: L, words: &[u64]) -> [L::Vector; N] {
    let mut rows = [simd.splat(0); N];
    for v in 0..N {
        rows[v] = simd.load(&words[v * L::LANES..]);
    }
    for _ in 0..L::LANES.ilog2() {
        let old = rows;
        for v in 0..N / 2 {
            [rows[2 * v], rows[2 * v + 1]] = simd.zip(old[v], old[v + N / 2]);
        }
    }
    rows
}

/// Undoes [`deal`].
#[inline(always)]
fn collect<L: Lanes, const N: usize>(simd: L, mut rows: [L::Vector; N], words: &mut [u64]) {
    for _ in 0..L::LANES.ilog2() {
        let old = rows;
        for v in 0..N / 2 {
            [rows[v], rows[v + N / 2]] = simd.unzip(old[2 * v], old[2 * v + 1]);
        }
    }
    for v in 0..N {
        simd.store(&mut words[v * L::LANES..], rows[v]);
    }
}

/// The first pair waits for the last row, which the generation before gave last. So it comes late.
#[inline(always)]
pub(crate) fn generation<L: Lanes, const N: usize>(
    simd: L,
    rule: &impl Decide<L>,
    rows: &mut [L::Vector; N],
) {
    let (first, second) = (row_sum(simd, rows[0]), row_sum(simd, rows[1]));
    let below = Sum { low: simd.next_lane(first.low), high: simd.next_lane(first.high) };
    let third = if N > 2 { row_sum(simd, rows[2]) } else { below };
    let (mut north, mut upper) = (second, third);
    for v in (2..N - 2).step_by(2) {
        let (lower, south) = (row_sum(simd, rows[v + 1]), row_sum(simd, rows[v + 2]));
        [rows[v], rows[v + 1]] =
            rule.next_pair(simd, [rows[v], rows[v + 1]], [north, upper, lower, south]);
        (north, upper) = (lower, south);
    }
    let last = row_sum(simd, rows[N - 1]);
    let above = Sum { low: simd.previous_lane(last.low), high: simd.previous_lane(last.high) };
    [rows[0], rows[1]] = rule.next_pair(simd, [rows[0], rows[1]], [above, first, second, third]);
    if N > 2 {
        [rows[N - 2], rows[N - 1]] =
            rule.next_pair(simd, [rows[N - 2], rows[N - 1]], [north, upper, last, below]);
    }
}

#[inline(always)]
fn row_sum<L: Lanes>(simd: L, row: L::Vector) -> Sum<L::Vector> {
    simd.add(simd.shl(row, 1), simd.shr(row, 1), row)
}

#[inline(always)]
pub(crate) fn general_generation<L: Lanes, const N: usize>(
    simd: L,
    rule: &Circuit,
    rows: &mut [L::Vector; N],
) {
    const ROWS: usize = circuit::ROWS;
    let (mut above, below) = (simd.previous_lane(rows[N - 1]), simd.next_lane(rows[0]));
    let height = N.min(ROWS);
    for top in (0..N).step_by(ROWS) {
        let mut window = [[above; 3]; ROWS + 2];
        for (index, three) in window[..height + 2].iter_mut().enumerate() {
            let row = if index == 0 {
                above
            } else {
                rows.get(top + index - 1).copied().unwrap_or(below)
            };
            *three = [simd.shl(row, 1), row, simd.shr(row, 1)];
        }
        above = rows[top + height - 1];
        if N < ROWS {
            *rows = rule.step::<L, N>(simd, &window);
        } else {
            rows[top..top + ROWS].copy_from_slice(&rule.step::<L, ROWS>(simd, &window));
        }
    }
}
