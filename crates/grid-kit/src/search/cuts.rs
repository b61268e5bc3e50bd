//! Cut cells, by Hopcroft and Tarjan's low links.
//!
//! A depth-first search numbers cells as it finds them. A cell's *low* is the least number next to
//! it or to anything found from it. When the search comes back from a child whose low is not below
//! the parent's number, nothing in that branch leads round the parent: removing the parent makes
//! the branch a piece of its own. Its size is the count of numbers given out since the child's.
//!
//! The search keeps its own stack, of 8 bytes a level, since a maze is as deep as it is large.

use alloc::vec::Vec;

use super::framed::Framed;
use crate::shape::narrow;
use crate::{BitGrid, Pos};

/// An open cell that the search has not come to. The others are numbered from 1.
const UNSEEN: u32 = u32::MAX;

/// A cell whose removal splits its region, from [`BitGrid::cut_cells`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CutCell {
    row: u32,
    col: u32,
    cuts_off: u32,
}

impl CutCell {
    /// Where it is.
    #[must_use]
    pub fn pos(&self) -> Pos {
        Pos::new(self.row as usize, self.col as usize)
    }

    /// How many cells its removal leaves outside the largest remaining piece.
    #[must_use]
    pub fn cuts_off(&self) -> usize {
        self.cuts_off as usize
    }
}

/// # Cut cells
impl BitGrid {
    /// The set cells whose removal splits their 4-connected region: a map's choke points. Those that
    /// cut off most come first, and ties are in raster order. O(cells), and a sort of the result.
    ///
    /// ```
    /// use grid_kit::{BitGrid, Pos};
    ///
    /// let rooms: BitGrid = "##.##\n#####".parse()?;
    /// let worst = rooms.cut_cells()[0];
    /// assert_eq!((worst.pos(), worst.cuts_off()), (Pos::new(1, 2), 4));
    /// # Ok::<(), grid_kit::Error>(())
    /// ```
    #[must_use]
    #[expect(clippy::cast_possible_truncation, reason = "it takes a rank's two halves apart")]
    pub fn cut_cells(&self) -> Vec<CutCell> {
        let (mut table, mut search) = (Framed::new(self, UNSEEN), Search::default());
        // Each cut cell as one number, which sorts fastest: `!cuts_off` above its index.
        let mut ranks = Vec::new();
        // Every region has a run, and runs are far fewer than cells.
        for run in self.runs() {
            let root = table.index_of(Pos::new(run.row, run.cols.start));
            if table.cells[root] == UNSEEN {
                let area = search.explore(&mut table, root);
                // The area tells the size of the piece on the root's side of each fork.
                ranks.extend(search.finished.drain(..).filter_map(|fork| {
                    let cuts_off = fork.total.min(area - 1 - fork.largest);
                    (cuts_off > 0).then(|| u64::from(!cuts_off) << 32 | u64::from(fork.cell))
                }));
            }
        }
        let stride = narrow(table.stride);
        drop((table, search));
        ranks.sort_unstable();
        let cut_cell = |rank: u64| {
            let (cuts_off, cell) = (!(rank >> 32) as u32, rank as u32);
            CutCell { row: cell / stride - 1, col: cell % stride - 1, cuts_off }
        };
        ranks.into_iter().map(cut_cell).collect()
    }
}

#[derive(Default)]
struct Search {
    /// The cells above the current one from which some branch hangs alone, deepest last.
    open: Vec<Fork>,
    /// The forks that the search has left for good.
    finished: Vec<Fork>,
}

/// The branches that hang on one cell alone.
struct Fork {
    cell: u32,
    total: u32,
    largest: u32,
}

impl Search {
    /// Searches the region of `root`, and returns its area.
    fn explore(&mut self, table: &mut Framed<u32>, root: usize) -> u32 {
        let (down, numbers) = (table.stride, table.cells.as_mut_slice());
        // The cells above the current one, each with its low so far.
        let mut stack = Vec::new();
        let (mut cell, mut low, mut count) = (root, UNSEEN, 1);
        numbers[root] = count;
        loop {
            let around = [cell + 1, cell - 1, cell + down, cell - down];
            if let Some(child) = around.into_iter().find(|&next| numbers[next] == UNSEEN) {
                stack.push((narrow(cell), low));
                count += 1;
                numbers[child] = count;
                (cell, low) = (child, UNSEEN);
                continue;
            }
            // Less one, a wall is the greatest number of all. So lows are kept less one.
            low = around.iter().fold(low, |low, &next| low.min(numbers[next].wrapping_sub(1)));
            if let Some(fork) = self.open.pop_if(|fork| fork.cell as usize == cell) {
                self.finished.push(fork);
            }
            let Some((parent, parent_low)) = stack.pop() else { return count };
            if low + 1 == numbers[parent as usize] {
                self.add_branch(parent, count - numbers[cell] + 1);
            }
            (cell, low) = (parent as usize, low.min(parent_low));
        }
    }

    fn add_branch(&mut self, cell: u32, size: u32) {
        match self.open.last_mut() {
            Some(fork) if fork.cell == cell => {
                fork.total += size;
                fork.largest = fork.largest.max(size);
            }
            _ => self.open.push(Fork { cell, total: size, largest: size }),
        }
    }
}
