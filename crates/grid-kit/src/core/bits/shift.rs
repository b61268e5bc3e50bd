//! Moving bits across the boundaries of words.

use alloc::vec::Vec;
use core::iter::zip;

use super::WORD;
use crate::core::machine::dispatch;
use crate::core::{BitGrid, Offset};

/// The 64 cells from column `skip` of two words that lie side by side. `skip` is under 64.
#[inline(always)]
pub(crate) fn straddling(left: u64, right: u64, skip: usize) -> u64 {
    // In two steps, because a shift by 64 is not allowed.
    left >> skip | right << 1 << (WORD - 1 - skip)
}

/// The cells of `word` one column to the right, filled in from the word to its `left`.
#[inline(always)]
pub(crate) fn moved_right(left: u64, word: u64) -> u64 {
    straddling(left, word, WORD - 1)
}

/// Sets each word of `to` to `merge(old, new)`, where the new words are the bits of `from` from bit
/// `start` on. Bits outside `from` are 0, and a word that gets only those may be passed over.
#[inline(always)]
pub(super) fn merge_shifted(
    to: &mut [u64],
    from: &[u64],
    start: isize,
    merge: impl Fn(u64, u64) -> u64,
) {
    let (first, shift) = (start >> WORD.ilog2(), start.cast_unsigned() % WORD);
    let straddling = |low, high| straddling(low, high, shift);
    let from = from.get(first.max(0).unsigned_abs()..).unwrap_or_default();
    let (Some(&head), Some(&tail)) = (from.first(), from.last()) else { return };
    let skipped = first.min(0).unsigned_abs();
    if let Some(word) = to.get_mut(skipped.wrapping_sub(1)) {
        *word = merge(*word, straddling(0, head));
    }
    let to = to.get_mut(skipped..).unwrap_or_default();
    for ((word, &low), &high) in to.iter_mut().zip(from).zip(&from[1..]) {
        *word = merge(*word, straddling(low, high));
    }
    if let Some(word) = to.get_mut(from.len() - 1) {
        *word = merge(*word, straddling(tail, 0));
    }
}

impl BitGrid {
    /// The mask that `rule` makes of each cell and its eight neighbours, 64 cells at a time. `rule` gets a
    /// word of cells, and a word for each of their neighbours, clockwise from north. Outside the grid
    /// counts as clear.
    ///
    /// ```
    /// let mask: grid_kit::BitGrid = "##.\n#.#".parse()?;
    /// let has_east = mask.map_neighbourhoods(|own, [_, _, east, ..]| own & east);
    /// assert_eq!(has_east.to_string(), "#..\n...");
    /// # Ok::<(), grid_kit::Error>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn map_neighbourhoods(&self, rule: impl Fn(u64, [u64; 8]) -> u64) -> Self {
        let (stride, len) = (self.words_per_row(), self.words.len());
        // A clear row and a word go at each end, and then all the rows are taken as one, which vectorises.
        let mut framed = Vec::with_capacity(len + 2 * stride + 2);
        framed.resize(stride + 1, 0);
        framed.extend_from_slice(&self.words);
        framed.resize(len + 2 * stride + 2, 0);
        let mut mapped = Self::new(self.rows(), self.cols());
        mapped.edit_words(|words| {
            dispatch(
                #[inline(always)]
                |_| {
                    map_words(
                        &framed,
                        &mut words[..len],
                        stride,
                        self.cols().is_multiple_of(WORD),
                        rule,
                    );
                },
            );
        });
        mapped
    }

    /// Sets the cells of `other.shifted(by)`. The two masks have one shape.
    pub(crate) fn add_shifted(&mut self, other: &Self, by: Offset) {
        let (rows, cols) = (by.rows.unsigned_abs(), by.cols.unsigned_abs());
        if rows >= self.rows() || cols >= self.cols() {
            return;
        }
        let stride = self.words_per_row();
        let (to_start, from_start) =
            if by.rows < 0 { (0, rows * stride) } else { (rows * stride, 0) };
        let (left, right) = if by.cols < 0 { (cols, 0) } else { (0, cols) };
        self.edit_words(|words| {
            let (to, from) = (&mut words[to_start..], &other.words[from_start..]);
            dispatch(
                #[inline(always)]
                |_| {
                    if cols == 0 || stride == 1 {
                        // No bit passes from one word to another.
                        for (word, new) in zip(to, from) {
                            *word |= new >> left << right;
                        }
                    } else {
                        for (to, from) in
                            zip(to.chunks_exact_mut(stride), from.chunks_exact(stride))
                        {
                            merge_shifted(to, from, -by.cols, |old, new| old | new);
                        }
                    }
                },
            );
        });
    }
}

/// Writes what `rule` makes of each word of `framed`. Unless the rows `are_full`, a row's spare bits keep
/// it apart from the next.
#[inline(always)]
fn map_words(
    framed: &[u64],
    words: &mut [u64],
    stride: usize,
    are_full: bool,
    rule: impl Fn(u64, [u64; 8]) -> u64,
) {
    let len = words.len();
    let line = |row: usize| &framed[row * stride..][..len + 2];
    let (above, here, below) = (line(0), line(1), line(2));
    // `has_left` and `has_right` are all ones, or 0 at that end of a row.
    macro_rules! map {
        ($index:expr, $has_left:expr, $has_right:expr) => {{
            let west = |line: &[u64]| moved_right(line[$index] & $has_left, line[$index + 1]);
            let east =
                |line: &[u64]| straddling(line[$index + 1], line[$index + 2] & $has_right, 1);
            let [north, own, south] = [above[$index + 1], here[$index + 1], below[$index + 1]];
            rule(
                own,
                [
                    north,
                    east(above),
                    east(here),
                    east(below),
                    south,
                    west(below),
                    west(here),
                    west(above),
                ],
            )
        }};
    }
    for (index, word) in zip(0..len, &mut *words) {
        *word = map!(index, !0, !0);
    }
    if are_full {
        let is_wide = u64::from(stride > 1).wrapping_neg();
        for first in (0..len).step_by(stride.max(1)) {
            words[first] = map!(first, 0, is_wide);
            words[first + stride - 1] = map!(first + stride - 1, is_wide, 0);
        }
    }
}
