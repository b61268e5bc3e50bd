//! Runs, numbered from 1 in raster order, held as bits.
//!
//! No run's ends are stored. One bit marks each run's first cell, and each word knows how many
//! runs start before it. The run at any cell is then one population count away:
//!
//! ```text
//! cells    .###..##.#
//! starts   .#....#..#     5 runs start before this word
//! run       666  77 8     5 + the starts up to and including the cell
//! ```

use alloc::vec;
use alloc::vec::Vec;

use crate::core::bits::{WORD, moved_right, set_bits};
use crate::core::machine::prefer_huge_pages;
use crate::core::{BitGrid, Grid, Pos};

#[derive(Clone, Debug)]
pub(super) struct Runs {
    /// The cells that are in some run.
    pub(super) cells: BitGrid,
    /// The first cell of each run, laid out as `cells` is.
    pub(super) starts: Vec<u64>,
    /// For each word, how many runs start in the words before it.
    before: Vec<u32>,
    pub(super) count: u32,
}

/// The runs within 64 columns of one row.
#[derive(Clone, Copy)]
pub(super) struct RunWord {
    pub(super) cells: u64,
    pub(super) starts: u64,
    pub(super) before: u32,
}

impl RunWord {
    /// The last run to start at or before `bit`.
    #[inline]
    pub(super) fn run_at(self, bit: usize) -> usize {
        (self.before + (self.starts << (WORD - 1 - bit)).count_ones()) as usize
    }

    /// The first and last bit of each run, or of the part of it that is in this word.
    #[inline]
    pub(super) fn pieces(self) -> impl Iterator<Item = (usize, usize)> {
        let joined_left = self.cells & !self.starts;
        let firsts = set_bits(self.cells & !(joined_left & !1));
        firsts.zip(set_bits(self.cells & !(joined_left >> 1)))
    }
}

impl Runs {
    #[inline(always)]
    pub(super) fn of_mask(cells: BitGrid) -> Self {
        let mut starts = Vec::with_capacity(cells.words().len());
        prefer_huge_pages(&mut starts);
        // All the rows are taken as one, which vectorises. Then the first word of each is redone.
        let words = cells.words();
        starts.extend(words.first());
        starts.extend(words.array_windows().map(|&[left, word]| word & !moved_right(left, word)));
        for index in (0..words.len()).step_by(cells.words_per_row().max(1)) {
            starts[index] = words[index] & !(words[index] << 1);
        }
        Self::new(cells, starts)
    }

    /// The runs of equal cells, and the mask of the cells that equal the one above.
    pub(super) fn of_values<T: PartialEq>(grid: &Grid<T>) -> (Self, BitGrid) {
        let (rows, cols, cells) = (grid.rows(), grid.cols(), grid.as_slice());
        let equal_to_earlier = |back: usize| {
            let mut earlier = 0_usize.wrapping_sub(back);
            grid.mask(|cell| {
                let equal = cells.get(earlier) == Some(cell);
                earlier = earlier.wrapping_add(1);
                equal
            })
        };
        let mut starts = (!equal_to_earlier(1)).words().to_vec();
        starts.iter_mut().step_by(cols.div_ceil(WORD).max(1)).for_each(|first| *first |= 1);
        (Self::new(!BitGrid::new(rows, cols), starts), equal_to_earlier(cols))
    }

    #[inline(always)]
    pub(super) fn new(cells: BitGrid, starts: Vec<u64>) -> Self {
        let (mut before, mut count) = (vec![0; starts.len()], 0);
        prefer_huge_pages(&mut before);
        for (before, word) in before.iter_mut().zip(&starts) {
            *before = count;
            count += word.count_ones();
        }
        Self { cells, starts, before, count }
    }

    /// The words of one row, from the left.
    #[inline]
    pub(super) fn row(&self, row: usize) -> impl Iterator<Item = RunWord> {
        let cells = self.cells.row_words(row);
        let span = row * cells.len()..(row + 1) * cells.len();
        let rest = self.starts[span.clone()].iter().zip(&self.before[span]);
        cells.iter().zip(rest).map(|(&cells, (&starts, &before))| RunWord { cells, starts, before })
    }

    /// One word, by its index among all of them.
    #[inline]
    pub(super) fn word(&self, index: usize) -> RunWord {
        RunWord {
            cells: self.cells.words()[index],
            starts: self.starts[index],
            before: self.before[index],
        }
    }

    /// [`RunWord::run_at`] for cells that are counted on from the start of the word numbered `first`.
    #[inline(always)]
    pub(super) fn numbering_from(&self, first: usize, len: usize) -> impl Fn(usize) -> usize {
        let (starts, before) = (&self.starts[first..][..len], &self.before[first..][..len]);
        move |cell| {
            let index = cell / WORD;
            RunWord { cells: 0, starts: starts[index], before: before[index] }.run_at(cell % WORD)
        }
    }

    /// How many runs start above `row`, which may be the one past the last.
    pub(super) fn above(&self, row: usize) -> usize {
        *self.before.get(row * self.cells.words_per_row()).unwrap_or(&self.count) as usize
    }

    /// The first cell of a run.
    pub(super) fn start_of(&self, run: usize) -> Pos {
        let index = self.before.partition_point(|&before| (before as usize) < run) - 1;
        let bit = set_bits(self.starts[index]).nth(run - 1 - self.before[index] as usize);
        let stride = self.cells.words_per_row();
        Pos::new(index / stride, index % stride * WORD + bit.unwrap_or(0))
    }

    /// The run that holds `pos`, if one does.
    #[inline(always)]
    #[track_caller]
    pub(super) fn at(&self, pos: Pos) -> Option<usize> {
        let index = || pos.row * self.cells.words_per_row() + pos.col / WORD;
        self.cells[pos].then(|| self.word(index()).run_at(pos.col % WORD))
    }
}
