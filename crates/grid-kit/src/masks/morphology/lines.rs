//! Dilation by a column and by a short row, in few passes over a mask's words.

use alloc::vec::Vec;
use core::iter::zip;
use core::mem;
use core::ops::{Range, Shl, Shr};

use super::element::Reach;
use crate::core::bits::WORD;
use crate::core::machine::dispatch;

/// The `wanted` rows of the dilation by a column: of the mask in `from`, or if `invert`, of its background.
///
/// Each is the union of a window of rows. The windows start one row high, and each pass joins four of them.
pub(super) fn join_rows<'a>(
    from: &[u64],
    cols: usize,
    wanted: Range<usize>,
    reach: Reach,
    invert: bool,
    [joined, spare]: &'a mut [Vec<u64>; 2],
) -> &'a [u64] {
    let stride = cols.div_ceil(WORD);
    let rows = from.len() / stride;
    let [up, down] = [reach.before, reach.after].map(|reach| reach.min(rows - 1));
    let read = wanted.start.saturating_sub(down)..rows.min(wanted.end + up);
    let mut from = &from[read.start * stride..read.end * stride];
    // Past the edges go rows that add nothing, so that no window needs clipping.
    let (above, below) = (down - (wanted.start - read.start), wanted.end + up - read.end);
    if above + below > 0 {
        let nothing = if invert { !0 } else { 0 };
        spare.clear();
        spare.reserve(from.len() + (above + below) * stride);
        spare.resize(above * stride, nothing);
        spare.extend_from_slice(from);
        spare.resize(spare.len() + below * stride, nothing);
        from = spare;
    }
    let goal = up + down + 1;
    let mut height = if invert {
        join_windows(from, joined, stride, 1, goal, |[a, b, c, d]| !(a & b & c & d))
    } else {
        join_windows(from, joined, stride, 1, goal, union)
    };
    while height < goal {
        mem::swap(joined, spare);
        height = join_windows(spare, joined, stride, height, goal, union);
    }
    if invert {
        joined.chunks_exact_mut(stride).for_each(|row| row[stride - 1] &= in_last_word(cols));
    }
    joined
}

/// Writes to `to` the `wanted` rows of the dilation by a cross of five cells, or of the erosion. It is the commonest
/// element, and is a row joined with a column.
pub(super) fn step_by_cross(
    from: &[u64],
    to: &mut [u64],
    cols: usize,
    wanted: Range<usize>,
    is_erosion: bool,
    spare: &mut [Vec<u64>; 2],
) {
    let own = if is_erosion {
        join_rows(from, cols, wanted.clone(), Reach::default(), true, spare)
    } else {
        &from[wanted.start * cols.div_ceil(WORD)..][..to.len()]
    };
    spread_words(own, to, cols, Reach::both(1), is_erosion);
    let column = join_rows(from, cols, wanted, Reach::both(1), is_erosion, spare);
    dispatch(
        #[inline(always)]
        move |_| {
            for (word, column) in zip(to, column) {
                *word = if is_erosion { *word & !column } else { *word | column };
            }
        },
    );
}

/// From windows of one `height`, makes those of up to four times that, and returns their height.
fn join_windows(
    from: &[u64],
    to: &mut Vec<u64>,
    stride: usize,
    height: usize,
    goal: usize,
    join: impl Fn([u64; 4]) -> u64,
) -> usize {
    let growth = (3 * height).min(goal - height);
    let len = from.len() - growth * stride;
    let [a, b, c, d] = [0, 1, 2, 3].map(|n| &from[(n * height).min(growth) * stride..][..len]);
    to.resize(len, 0);
    dispatch(
        #[inline(always)]
        |_| {
            for (word, ((&a, &b), (&c, &d))) in zip(to, zip(zip(a, b), zip(c, d))) {
                *word = join([a, b, c, d]);
            }
        },
    );
    height + growth
}

#[inline(always)]
fn union([a, b, c, d]: [u64; 4]) -> u64 {
    a | b | c | d
}

/// The bits of a row's last word that are cells.
fn in_last_word(cols: usize) -> u64 {
    !0 >> (cols.next_multiple_of(WORD) - cols)
}

/// Writes to `to` the dilation by a row whose `reach` is under 64, or if `invert`, the background of that.
pub(super) fn spread_words(from: &[u64], to: &mut [u64], cols: usize, reach: Reach, invert: bool) {
    let is_even = reach.before.abs_diff(reach.after) <= 1 && reach.before * reach.after > 0;
    let flip = if invert { !0 } else { 0 };
    // Each arm is compiled with its own number of shifts.
    match reach.before.max(reach.after) {
        0 => map_words(from, to, cols, move |[_, word, _]| flip ^ word),
        1 if is_even => {
            map_words(from, to, cols, move |words| flip ^ evenly::<1>(words, Reach::both(1)));
        }
        1..8 if is_even => map_words(from, to, cols, move |words| flip ^ evenly::<3>(words, reach)),
        _ if is_even => map_words(from, to, cols, move |words| flip ^ evenly::<6>(words, reach)),
        1..8 => map_words(from, to, cols, move |words| flip ^ unevenly::<3>(words, reach)),
        _ => map_words(from, to, cols, move |words| flip ^ unevenly::<6>(words, reach)),
    }
}

/// Makes each word from the word to its left, itself and the word to its right.
fn map_words(from: &[u64], to: &mut [u64], cols: usize, map: impl Fn([u64; 3]) -> u64) {
    let (stride, in_last_word) = (cols.div_ceil(WORD), in_last_word(cols));
    dispatch(
        #[inline(always)]
        move |_| {
            if stride == 1 {
                for (to, &word) in zip(to, from) {
                    *to = map([0, word, 0]) & in_last_word;
                }
                return;
            }
            // All the rows are taken as one, which vectorises. Then the words where two rows meet are redone.
            for (word, &words) in zip(&mut to[1..], from.array_windows()) {
                *word = map(words);
            }
            for (to, from) in zip(to.chunks_exact_mut(stride), from.chunks_exact(stride)) {
                to[0] = map([0, from[0], from[1]]);
                to[stride - 1] = map([from[stride - 2], from[stride - 1], 0]) & in_last_word;
            }
        },
    );
}

/// The middle word of three, dilated by a `reach` under 2^`SHIFTS`.
///
/// A cell of the left word covers the middle one up to some column. So it is moved to that column, and
/// spread leftwards from there. The right word is the mirror image.
#[inline(always)]
fn unevenly<const SHIFTS: usize>([left, word, right]: [u64; 3], reach: Reach) -> u64 {
    let Reach { before, after } = reach;
    smeared::<SHIFTS>(word, before, u64::shr)
        | smeared::<SHIFTS>(word, after, u64::shl)
        | smeared::<SHIFTS>(left >> 1 >> (WORD - 1 - after), after, u64::shr)
        | smeared::<SHIFTS>(right << 1 << (WORD - 1 - before), before, u64::shl)
}

/// The same in half the time, where it reaches both ways and equally to within a cell. Then the
/// neighbours' cells can spread together with the word's own.
#[inline(always)]
fn evenly<const SHIFTS: usize>([left, word, right]: [u64; 3], reach: Reach) -> u64 {
    let Reach { before, after } = reach;
    smeared::<SHIFTS>(word | left >> (WORD - after), before, u64::shr)
        | smeared::<SHIFTS>(word | right << (WORD - before), after, u64::shl)
}

/// The union of `word` shifted by 0 to `length` cells. Each shift doubles the length so far.
#[inline(always)]
fn smeared<const SHIFTS: usize>(
    mut word: u64,
    length: usize,
    shift: impl Fn(u64, usize) -> u64,
) -> u64 {
    for doubling in 0..SHIFTS {
        let reached = (1 << doubling) - 1;
        word |= shift(word, length.saturating_sub(reached).min(reached + 1));
    }
    word
}
