//! From a label for each run to a label for each cell, or to a mask of some regions.
//!
//! The plain algorithm:
//!
//! ```text
//! for each cell, in raster order:
//!     if a run starts here: run += 1
//!     labels[cell] = run_labels[run] if the cell is set, else 0
//! ```
//!
//! Two things make it faster:
//!
//! 1. A set cell under a set cell is in the same region. So one row of labels is kept, and where a
//!    word of the mask equals the word above, its 64 labels are already right.
//! 2. Eight cells lie in at most eight runs, whose labels are next to each other in `run_labels`. One
//!    vector shuffle gives each cell the label of its own run.

use alloc::vec;
use core::ops::Range;

use super::forest::SLACK;
use super::runs::RunWord;
use super::{Region, Regions, STRIP};
use crate::core::bits::{WORD, set_bits};
use crate::core::machine::{Cpu, Strips, Writer, dispatch, flags, write_table};
use crate::core::{BitGrid, Grid};

/// In rows of up to so many words, keeping the labels of the row above costs more than it saves.
const SHORT_ROW: usize = 2;

/// For each byte, eight counts: how many of its bits are set before each.
static BITS_BEFORE: [u64; 256] = {
    let (mut table, mut byte) = ([0; 256], 1_usize);
    while byte < 256 {
        let ones_after_lowest = u64::from_le_bytes([1; 8]) << 8 << (8 * byte.trailing_zeros());
        table[byte] = table[byte & (byte - 1)] + ones_after_lowest;
        byte += 1;
    }
    table
};

impl Regions {
    /// The [`label`](Self::label) of every cell: 4 bytes a cell.
    #[doc(alias = "connectedComponents", alias = "label image")]
    #[must_use]
    pub fn labels(&self) -> Grid<u32> {
        let shape = self.shape();
        let labels = write_table(Strips::new(shape, STRIP), shape.cols(), |rows, labels| {
            dispatch(
                #[inline(always)]
                |cpu| self.write_rows(cpu, rows, labels),
            );
        });
        Grid::from_parts(shape, labels)
    }

    #[inline(always)]
    fn write_rows(&self, cpu: Cpu, rows: Range<usize>, labels: &mut Writer<'_, u32>) {
        let (cells, is_mask) = (&self.runs.cells, self.seams.equal_above.is_none());
        let stride = cells.words_per_row();
        if stride <= SHORT_ROW {
            let mut word = [0; WORD];
            for row in rows {
                for (index, left) in (0..stride).map(|index| (index, cells.cols() - index * WORD)) {
                    self.write_labels(cpu, self.runs.word(row * stride + index), &mut word);
                    labels.extend_from_start(&word, left.min(WORD));
                }
            }
            return;
        }
        let (mut line, mut stale, blank) =
            (vec![[0; WORD]; stride], vec![0; stride], vec![0; stride]);
        let mut above = blank.as_slice();
        for row in rows {
            // The processor cannot predict which words differ, so they are listed without a branch.
            let mut len = 0;
            for (index, (word, above)) in cells.row_words(row).iter().zip(above).enumerate() {
                stale[len] = index;
                len += usize::from(word != above || !is_mask);
            }
            for &index in &stale[..len] {
                self.write_labels(cpu, self.runs.word(row * stride + index), &mut line[index]);
            }
            labels.stream(&line.as_flattened()[..cells.cols()]);
            above = cells.row_words(row);
        }
    }

    /// The labels of one word's cells, eight at a time.
    #[inline(always)]
    fn write_labels(&self, cpu: Cpu, word: RunWord, cells: &mut [u32; WORD]) {
        // All of the word's runs are in this window, so no more bounds are checked.
        let window = &self.run_labels[word.run_at(0)..][..=SLACK];
        // Bit `i` says that a run starts just after cell `i`.
        let later_starts = word.starts >> 1;
        let (starts, clear) = (later_starts.to_le_bytes(), (!word.cells).to_le_bytes());
        for (byte, cells) in cells.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            // A cell's pick is how many runs have started since the first of the eight, plus 128 if it is clear.
            let picks = BITS_BEFORE[usize::from(starts[byte])]
                | u64::from_le_bytes(flags(clear[byte])) << 7;
            let passed = (later_starts & !(!0 << (8 * byte))).count_ones() as usize;
            *cells = cpu.shuffle(&window[passed..].as_chunks().0[0], picks.to_le_bytes());
        }
    }

    /// The mask of the regions whose [`facts`](Self::facts) pass `keep`.
    ///
    /// ```
    /// use grid_kit::{BitGrid, Connectivity::Four};
    ///
    /// let regions = "##.#\n#...".parse::<BitGrid>()?.regions(Four);
    /// let despeckled = regions.mask(|region| region.area() > 1);
    /// assert_eq!(despeckled.to_string(), "##..\n#...");
    /// # Ok::<(), grid_kit::Error>(())
    /// ```
    pub fn mask(&self, mut keep: impl FnMut(&Region) -> bool) -> BitGrid {
        let facts = self.facts();
        self.mask_by_label(|label| keep(&facts[label as usize - 1]))
    }

    /// The mask of the regions whose labels pass `keep`, which is called once for each. It is cheaper
    /// than [`mask`](Self::mask), since nothing is measured.
    pub fn mask_by_label(&self, mut keep: impl FnMut(u32) -> bool) -> BitGrid {
        let mut kept = vec![false; self.count + 1];
        kept.iter_mut().zip(0..).skip(1).for_each(|(kept, label)| *kept = keep(label));
        let is_kept = |run: usize| u64::from(kept[self.run_labels[run] as usize]);

        let mut mask = self.runs.cells.clone();
        mask.edit_words(|words| {
            for (index, cells) in words.iter_mut().enumerate() {
                let word = self.runs.word(index);
                // Each run flips all the bits from its start on, if it differs from the last.
                let before = word.before as usize;
                let flips = set_bits(word.starts)
                    .zip(before..)
                    .map(|(bit, last)| (is_kept(last) ^ is_kept(last + 1)).wrapping_neg() << bit);
                *cells &= flips.fold(is_kept(before).wrapping_neg(), |keep, flip| keep ^ flip);
            }
        });
        mask
    }
}
