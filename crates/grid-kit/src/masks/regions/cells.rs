//! One region's cells, from the runs of the rows that it spans.

use alloc::vec::Vec;

use super::{BLOCK, Regions};
use crate::core::bits::WORD;
use crate::core::{Edges, Pos};

impl Regions {
    /// The cells of the region with this label, in raster order. It takes time for those cells,
    /// and a glance at the other runs in their rows.
    ///
    /// ```
    /// use grid_kit::{BitGrid, Connectivity::Four, Pos};
    ///
    /// let regions = "#.#\n..#".parse::<BitGrid>()?.regions(Four);
    /// assert!(regions.cells(2).eq([Pos::new(0, 2), Pos::new(1, 2)]));
    /// # Ok::<(), grid_kit::Error>(())
    /// ```
    ///
    /// # Panics
    /// If no region has that label.
    #[doc(alias = "coords", alias = "pixels")]
    #[track_caller]
    pub fn cells(&self, label: u32) -> impl Iterator<Item = Pos> + use<> {
        let count = self.count;
        assert!(
            (1..=count).contains(&(label as usize)),
            "label {label} is not one of 1 to {count}"
        );
        // Find the first run. Labels first appear in order, so a binary search gives its block.
        let block = self.labels_before.partition_point(|&before| before < label) - 1;
        let later = self.run_labels[block * BLOCK..].iter().take_while(|&&other| other != label);
        let top = self.runs.start_of(block * BLOCK + later.count()).row;
        let mut pieces = Vec::new();
        for row in top..self.shape().rows() {
            let before = pieces.len();
            for (index, word) in self.runs.row(row).enumerate() {
                if self.run_labels[word.run_at(0)..=word.run_at(WORD - 1)].contains(&label) {
                    let own = word
                        .pieces()
                        .filter(|piece| self.run_labels[word.run_at(piece.0)] == label);
                    pieces.extend(
                        own.map(|(first, last)| (row, index * WORD + first, last - first + 1)),
                    );
                }
            }
            // A region skips no row, unless it goes on across the top edge.
            if pieces.len() == before && (top > 0 || self.moves.edges() == Edges::Clipped) {
                break;
            }
        }
        let mut cells = Vec::with_capacity(pieces.iter().map(|piece| piece.2).sum());
        for (row, first, len) in pieces {
            cells.extend((first..first + len).map(|col| Pos::new(row, col)));
        }
        cells.into_iter()
    }
}
