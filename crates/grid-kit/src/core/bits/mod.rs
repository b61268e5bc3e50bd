//! [`BitGrid`]: its layout, and reaching its bits and words.

mod iter;
mod ops;
mod pack;
mod run_rows;
mod shaping;
mod shift;

use alloc::vec;
use alloc::vec::Vec;
use core::fmt::{self, Write};
use core::ops::Index;
use core::slice::{ChunksExact, ChunksExactMut};
use core::str::FromStr;

pub use self::iter::Run;
pub(crate) use self::pack::{pack_row, paint_row, unpack_row};
pub(crate) use self::shift::{moved_right, straddling};
use crate::core::machine::{dispatch, gather_bits};
pub(crate) use crate::core::word::{WORD, set_bits, set_bits_of};
use crate::core::{Error, Grid, Moves, Neighbours, Offset, Pos, Shape, or_panic};

/// A mask: a grid of one bit a cell.
///
/// Masks of one shape combine with `&`, `|`, `^`, `-` and `!`, 64 cells at a time. As text, `#` is
/// a set cell and `.` a clear one.
///
/// ```
/// use grid_kit::{BitGrid, Grid};
///
/// let heights = Grid::from([[1, 7, 8], [9, 2, 6]]);
/// let mut high = heights.mask(|&height| height > 5);
/// high.set((1, 0), false);
/// assert_eq!(high.to_string(), ".##\n..#");
///
/// let snow: BitGrid = "..#\n#.#".parse()?;
/// assert_eq!((&high & &snow).count_ones(), 2);
/// # Ok::<(), grid_kit::Error>(())
/// ```
#[doc(alias = "bitmap", alias = "bitset", alias = "binary image")]
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct BitGrid {
    shape: Shape,
    /// The bits past each row's last column are 0.
    words: Vec<u64>,
}

/// # Cells
impl BitGrid {
    /// A mask with no cell set.
    ///
    /// # Panics
    /// Past [`Shape::MAX_CELLS`]. Check a size that you do not trust with [`Shape::new`].
    #[must_use]
    #[track_caller]
    pub fn new(rows: usize, cols: usize) -> Self {
        let shape = or_panic(Shape::new(rows, cols));
        Self { shape, words: vec![0; rows * cols.div_ceil(WORD)] }
    }

    /// A mask with no cell set: [`new`](Self::new), under the name that array libraries use.
    ///
    /// # Panics
    /// Past [`Shape::MAX_CELLS`].
    #[must_use]
    #[track_caller]
    pub fn zeros(rows: usize, cols: usize) -> Self {
        Self::new(rows, cols)
    }

    /// A mask of `is_set(pos)`, called in raster order.
    ///
    /// # Panics
    /// Past [`Shape::MAX_CELLS`].
    #[track_caller]
    pub fn from_fn(rows: usize, cols: usize, mut is_set: impl FnMut(Pos) -> bool) -> Self {
        let mut mask = Self::new(rows, cols);
        if cols < 16 {
            for (row, word) in mask.words.iter_mut().enumerate() {
                *word = (0..cols)
                    .fold(0, |word, col| word | u64::from(is_set(Pos::new(row, col))) << col);
            }
            return mask;
        }
        for (row, words) in mask.word_rows_mut().enumerate() {
            for (word, left) in words.iter_mut().zip((0..cols).step_by(WORD)) {
                let mut flags = [0; WORD];
                for (flag, col) in flags.iter_mut().zip(left..cols) {
                    *flag = u8::from(is_set(Pos::new(row, col))).wrapping_neg();
                }
                *word = gather_bits(&flags);
            }
        }
        mask
    }

    /// The size.
    #[inline]
    #[must_use]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The number of rows.
    #[inline]
    #[must_use]
    pub fn rows(&self) -> usize {
        self.shape.rows()
    }

    /// The number of columns.
    #[inline]
    #[must_use]
    pub fn cols(&self) -> usize {
        self.shape.cols()
    }

    /// Whether the cell at `pos` is set, if there is one. The position may be signed.
    /// `mask[pos]` panics instead.
    #[inline]
    pub fn get(&self, pos: impl TryInto<Pos>) -> Option<bool> {
        self.shape.cell(pos).map(|pos| self[pos])
    }

    /// Sets or clears the cell at `pos`.
    ///
    /// # Panics
    /// If `pos` is outside the grid.
    #[inline]
    #[track_caller]
    pub fn set(&mut self, pos: impl Into<Pos>, value: bool) {
        let (index, bit) = self.locate(pos);
        self.words[index] &= !(1 << bit);
        self.words[index] |= u64::from(value) << bit;
    }

    /// Sets or clears every cell.
    pub fn fill(&mut self, value: bool) {
        self.edit_words(|words| words.fill(u64::from(value).wrapping_neg()));
    }

    /// How many cells are set.
    #[must_use]
    pub fn count_ones(&self) -> usize {
        dispatch(
            #[inline(always)]
            |_| {
                let mut count = 0;
                for word in &self.words {
                    count += word.count_ones() as usize;
                }
                count
            },
        )
    }

    /// The place one [`Offset`] or [`Dir`](crate::Dir) from `pos`, set or not, if it is on the grid.
    #[inline]
    pub fn step(&self, pos: impl Into<Pos>, by: impl Into<Offset>) -> Option<Pos> {
        self.shape.step(pos, by)
    }

    /// The places next to `pos`, set or not, as [`Shape::neighbours`] gives them.
    ///
    /// # Panics
    /// If `pos` is outside the grid.
    #[inline(always)]
    #[track_caller]
    pub fn neighbours(&self, pos: impl Into<Pos>, moves: impl Into<Moves>) -> Neighbours {
        self.shape.neighbours(pos, moves)
    }

    #[inline]
    #[track_caller]
    fn locate(&self, pos: impl Into<Pos>) -> (usize, usize) {
        let pos = self.shape.checked(pos);
        (pos.row * self.words_per_row() + pos.col / WORD, pos.col % WORD)
    }
}

/// # Words
///
/// For routines of your own that work on 64 cells at a time. Each row starts a new word. Column
/// `c` is bit `c % 64` of the row's word `c / 64`, and the bits past the last column are 0.
impl BitGrid {
    /// The words that each row takes.
    #[inline]
    #[must_use]
    pub fn words_per_row(&self) -> usize {
        // No shape is wide enough to overflow, and `div_ceil` takes twice the instructions.
        (self.cols() + WORD - 1) >> WORD.ilog2()
    }

    /// All the words, row by row.
    #[inline]
    #[must_use]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// The words of one row.
    ///
    /// # Panics
    /// If there is no such row.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn row_words(&self, row: usize) -> &[u64] {
        assert!(row < self.rows(), "row {row} is outside a grid of {}", self.shape);
        &self.words[row * self.words_per_row()..][..self.words_per_row()]
    }

    /// Lets `edit` change all the words, then clears whatever it left past the last column.
    pub fn edit_words<R>(&mut self, edit: impl FnOnce(&mut [u64]) -> R) -> R {
        let result = edit(&mut self.words);
        let (stride, used) = (self.words_per_row(), self.cols() % WORD);
        if used > 0 {
            for row in self.words.chunks_exact_mut(stride) {
                row[stride - 1] &= (1 << used) - 1;
            }
        }
        result
    }

    /// A mask of these words, whose bits past the last column must be 0.
    pub(crate) fn from_parts(shape: Shape, words: Vec<u64>) -> Self {
        assert_eq!(words.len(), shape.rows() * shape.cols().div_ceil(WORD));
        Self { shape, words }
    }

    pub(crate) fn into_words(self) -> Vec<u64> {
        self.words
    }

    /// The words of each row. A mask with no columns gives no rows.
    #[inline]
    pub(crate) fn word_rows(&self) -> ChunksExact<'_, u64> {
        self.words.chunks_exact(self.words_per_row().max(1))
    }

    /// The words of each row, to change. The caller must leave the bits past the last column 0.
    #[inline]
    pub(crate) fn word_rows_mut(&mut self) -> ChunksExactMut<'_, u64> {
        let stride = self.words_per_row().max(1);
        self.words.chunks_exact_mut(stride)
    }
}

/// Panics outside the grid.
impl<P: Into<Pos>> Index<P> for BitGrid {
    type Output = bool;

    #[inline]
    #[track_caller]
    fn index(&self, pos: P) -> &bool {
        let (index, bit) = self.locate(pos);
        if self.words[index] >> bit & 1 == 1 { &true } else { &false }
    }
}

/// Reads a picture in `#` and `.`, or `1` and `0`, as [`Grid::parse_with`] does.
impl FromStr for BitGrid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let cells = Grid::parse_with(text, |c| match c {
            '#' | '1' => Some(true),
            '.' | '0' => Some(false),
            _ => None,
        });
        Ok(cells?.mask(|&cell| cell))
    }
}

/// Writes a picture in `#` and `.`, with no final newline.
impl fmt::Display for BitGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.shape.write_rows(f, |f, pos| f.write_char(if self[pos] { '#' } else { '.' }))
    }
}

impl fmt::Debug for BitGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "BitGrid {}\n{self}", self.shape)
    }
}
