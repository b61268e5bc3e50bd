//! Cut cells: the articulation points of a mask.
//!
//! `tarjan` is the textbook's search, and `cells` runs it with a vertex for each cell. Two things
//! make it faster:
//!
//! 1. A cell can be a cut cell only if its neighbours are not all joined within the 3 x 3 cells round
//!    it. These *candidates* are found a word at a time.
//! 2. Where they are few, `rooms` runs the search on the candidates and the regions between them.

mod cells;
mod cut_cell;
mod rooms;
mod tarjan;

use alloc::vec::Vec;

pub use self::cut_cell::CutCell;
use crate::core::BitGrid;

/// # Cut cells
impl BitGrid {
    /// The set cells whose removal splits their 4-connected region: its articulation points, or a
    /// map's choke points. Those that cut off most come first, and ties are in raster order. It is
    /// Hopcroft and Tarjan's search, in close to O(cells).
    ///
    /// ```
    /// use grid_kit::{BitGrid, Pos};
    ///
    /// let walls: BitGrid = "..#..\n.....".parse()?;
    /// let worst = (!walls).cut_cells()[0];
    /// assert_eq!((worst.pos(), worst.cuts_off()), (Pos::new(1, 2), 4));
    /// # Ok::<(), grid_kit::Error>(())
    /// ```
    #[must_use]
    #[doc(alias = "articulation_points", alias = "cut_vertices", alias = "tarjan")]
    pub fn cut_cells(&self) -> Vec<CutCell> {
        let candidates = self.cut_candidates();
        let are_few = candidates.count_ones() * 6 < self.count_ones();
        if are_few {
            rooms::cut_cells(self, &candidates)
        } else {
            cells::cut_cells(self, &candidates)
        }
    }

    /// The cells whose open neighbours fall into two or more groups within the 3 x 3 square. Two
    /// neighbours, such as north and east, are in one group if the corner between them is open. The
    /// groups are counted by their ends: the neighbours that are not joined to the next one clockwise.
    fn cut_candidates(&self) -> Self {
        self.map_neighbourhoods(|own, around| {
            let (mut one_end, mut two_ends) = (0, 0);
            for side in [0, 2, 4, 6] {
                let ends = around[side] & !(around[side + 1] & around[(side + 2) % 8]);
                two_ends |= ends & one_end;
                one_end |= ends;
            }
            two_ends & own
        })
    }
}
