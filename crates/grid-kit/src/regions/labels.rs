//! From a label for each run to a label for each cell, or to a mask of some regions.

use alloc::vec;

use super::Regions;
use super::runs::RunWord;
use crate::bits::{WORD, set_bits};
use crate::{BitGrid, Grid};

impl Regions {
    /// The [`label`](Self::label) of every cell: 4 bytes a cell.
    #[must_use]
    pub fn labels(&self) -> Grid<u32> {
        let shape = self.runs.cells.shape();
        let mut grid = Grid::from_parts(shape, vec![0; shape.area()]);
        for (row, cells) in grid.iter_rows_mut().enumerate() {
            for (cells, word) in cells.chunks_mut(WORD).zip(self.runs.row(row)) {
                if word.cells != 0 {
                    self.write_labels(word, cells);
                }
            }
        }
        grid
    }

    fn write_labels(&self, word: RunWord, cells: &mut [u32]) {
        let (mut run, mut starts, mut set) = (word.before as usize, word.starts, word.cells);
        for cell in cells {
            run += usize::from(starts & 1 == 1);
            *cell = self.run_labels[run] * u32::from(set & 1 == 1);
            starts >>= 1;
            set >>= 1;
        }
    }

    /// The mask of the regions whose labels pass `keep`, which is called once for each.
    ///
    /// ```
    /// use grid_kit::{BitGrid, Connectivity::Four};
    ///
    /// let regions = "##.#\n#...".parse::<BitGrid>()?.regions(Four);
    /// let facts = regions.facts();
    /// let despeckled = regions.mask(|label| facts[label as usize - 1].area() > 1);
    /// assert_eq!(despeckled.to_string(), "##..\n#...");
    /// # Ok::<(), grid_kit::Error>(())
    /// ```
    pub fn mask(&self, mut keep: impl FnMut(u32) -> bool) -> BitGrid {
        let mut kept = vec![false; self.count + 1];
        kept.iter_mut().zip(0..).skip(1).for_each(|(kept, label)| *kept = keep(label));
        let is_kept = |run: usize| u64::from(kept[self.run_labels[run] as usize]);

        let mut mask = self.runs.cells.clone();
        mask.edit_words(|words| {
            for (word, cells) in self.runs.words(0..words.len()).zip(words) {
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
