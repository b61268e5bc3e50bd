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
//! rows, only that slice is stepped. If they also keep within 32 columns, a lane holds two rows.

use std::ops::Range;

use crate::lanes::Lanes;
use crate::logic::{Logic, above_first, below_last};
use crate::memo::{Cells, Entry, Memo, Setting};

/// A square of 64x64 cells: bit `c` of word `r` is row `r`, column `c`.
pub type Block = [u64; 64];

/// A slice is worth trying if it leaves this many dead rows to grow into.
const ROOM: usize = 4;

/// Advances a block for as long as its live cells keep to a slice, and returns the generations done. The parameters
/// are the vectors that these parts of a block fill.
#[inline(always)]
pub(crate) fn advance_sparse<
    L: Lanes,
    const HALF: usize,
    const QUARTER: usize,
    const EIGHTH: usize,
>(
    simd: L,
    rules: &[impl Logic<L>; 2],
    memo: &mut Memo,
    block: &mut Block,
    generations: u32,
) -> u32 {
    let mut live = u64::MAX;
    for v in 0..2 * HALF {
        live ^= simd.zero_lanes(simd.load(&block[v * L::LANES..])) << (v * L::LANES);
    }
    if live == 0 {
        return generations;
    }
    let (first, last) = (live.trailing_zeros() as usize, live.ilog2() as usize);
    if last - first < 16 - ROOM {
        advance_slice::<L, QUARTER, EIGHTH>(
            simd,
            rules,
            memo,
            block,
            first.midpoint(last),
            generations,
        )
    } else if last - first < 32 - ROOM {
        advance_slice::<L, HALF, 0>(simd, rules, memo, block, first.midpoint(last), generations)
    } else {
        0
    }
}

/// Advances the whole of a block, which fills `N` vectors, through these generations.
#[inline(always)]
pub(crate) fn advance_whole<L: Lanes, const N: usize>(
    simd: L,
    rules: &[impl Logic<L>; 2],
    block: &mut Block,
    generations: Range<u32>,
) {
    let mut rows = deal::<L, N>(simd, block);
    for turn in generations {
        rules[turn as usize % 2].step_rows::<N, false>(simd, &mut rows);
    }
    collect(simd, rows, block);
}

/// Steps only the `N` vectors of rows round `middle`, until live cells reach their edge. Returns the
/// generations done. `PACKED` is half of `N`, or 0 if the slice is not to be narrowed.
#[inline(always)]
fn advance_slice<L: Lanes, const N: usize, const PACKED: usize>(
    simd: L,
    rules: &[impl Logic<L>; 2],
    memo: &mut Memo,
    block: &mut Block,
    middle: usize,
    generations: u32,
) -> u32 {
    let height = N * L::LANES;
    let top = middle.saturating_sub(height / 2 - 1).min(64 - height);
    let slice = &mut block[top..top + height];
    // Nothing is born outside the slice while its end rows are dead. An end at the block's edge needs no check.
    let ends = [top > 0, top < 64 - height];
    let mut rows = deal::<L, N>(simd, slice);
    let columns = if PACKED > 0 { slice.iter().fold(0, |columns, row| columns | row) } else { 1 };
    let (west, east) = (columns.trailing_zeros(), columns.ilog2());
    let done = if PACKED > 0 && east - west + 2 * generations < 30 {
        // The shifts that put the live cells in the middle of 32 columns.
        let middle = west.midpoint(east);
        let (up, down) = (15u32.saturating_sub(middle), middle.saturating_sub(15));
        let mut packed = [simd.splat(0); PACKED];
        for v in 0..PACKED {
            packed[v] = simd.shl(
                simd.or(simd.shr(rows[v], down), simd.shl(simd.shr(rows[v + PACKED], down), 32)),
                up,
            );
        }
        let done = step_narrow(simd, rules, memo, &mut packed, ends, generations);
        for v in 0..PACKED {
            rows[v] =
                simd.shl(simd.shr(simd.and(packed[v], simd.splat(u32::MAX.into())), up), down);
            rows[v + PACKED] = simd.shl(simd.shr(packed[v], 32 + up), down);
        }
        done
    } else {
        step_within::<L, N, false>(simd, rules, &mut rows, ends, generations)
    };
    collect(simd, rows, slice);
    done
}

/// [`step_within`] for a slice of 32 columns, which may be remembered.
#[inline(always)]
fn step_narrow<L: Lanes, R: Logic<L>, const N: usize>(
    simd: L,
    rules: &[R; 2],
    memo: &mut Memo,
    rows: &mut [L::Vector; N],
    ends: [bool; 2],
    generations: u32,
) -> u32 {
    if !R::IS_CONWAY {
        return step_within::<L, N, true>(simd, rules, rows, ends, generations);
    }
    let before = words_of(simd, rows);
    let setting = Setting { lanes: L::LANES, ends, generations };
    let slot = memo.slot(&before);
    let mut differs = simd.splat((slot.setting != setting).into());
    for (v, &row) in rows.iter().enumerate() {
        differs = simd.or(differs, simd.xor(row, simd.load(&slot.before[v * L::LANES..])));
    }
    if simd.zero_lanes(differs) == (1 << L::LANES) - 1 {
        for (v, row) in rows.iter_mut().enumerate() {
            *row = simd.load(&slot.after[v * L::LANES..]);
        }
    } else {
        let done = step_within::<L, N, true>(simd, rules, rows, ends, generations);
        *slot = Entry { before, after: words_of(simd, rows), setting, done };
    }
    slot.done
}

#[inline(always)]
fn words_of<L: Lanes, const N: usize>(simd: L, rows: &[L::Vector; N]) -> Cells {
    let mut words = [0; 8];
    for v in 0..N {
        simd.store(&mut words[v * L::LANES..], rows[v]);
    }
    words
}

/// Steps until there is a live cell in the first or the last row, if `ends` says to watch it. Returns the
/// generations done.
#[inline(always)]
fn step_within<L: Lanes, const N: usize, const NARROW: bool>(
    simd: L,
    rules: &[impl Logic<L>; 2],
    rows: &mut [L::Vector; N],
    ends: [bool; 2],
    generations: u32,
) -> u32 {
    let all = simd.splat(u64::MAX);
    let first = simd.without(
        simd.splat(u64::from(ends[0]).wrapping_neg()),
        above_first::<L, NARROW>(simd, all),
    );
    let last = simd
        .without(simd.splat(u64::from(ends[1]).wrapping_neg()), below_last::<L, NARROW>(simd, all));
    let mut done = 0;
    while done < generations
        && simd.zero_lanes(simd.or(simd.and(rows[0], first), simd.and(rows[N - 1], last)))
            == (1 << L::LANES) - 1
    {
        rules[done as usize % 2].step_rows::<N, NARROW>(simd, rows);
        done += 1;
    }
    done
}

/// Deals consecutive rows out as in the drawing above.
#[inline(always)]
fn deal<L: Lanes, const N: usize>(simd: L, words: &[u64]) -> [L::Vector; N] {
    let mut rows = [simd.splat(0); N];
    for v in 0..N {
        rows[v] = simd.load(&words[v * L::LANES..]);
    }
    riffle(simd, rows)
}

/// Each round is a riffle shuffle, which moves one more of a word number's high bits into the lane number. As many
/// vectors as lanes are thus transposed.
#[inline(always)]
pub(crate) fn riffle<L: Lanes, const N: usize>(
    simd: L,
    mut rows: [L::Vector; N],
) -> [L::Vector; N] {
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
