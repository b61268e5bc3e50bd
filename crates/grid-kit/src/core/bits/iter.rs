//! The set cells of a mask, one by one or in runs.
//!
//! `word ^ word << 1` has a bit wherever the row changes, so its bits
//! are by turns a run's start and its end:
//!
//! ```text
//! row      ..###..#..
//! shifted  ...###..#.
//! changes  ..s..e.se.
//! ```

use core::ops::Range;
use core::{iter, mem};

use super::{WORD, moved_right, set_bits_of};
use crate::core::{BitGrid, Pos};

/// A stretch of set cells in one row, with no set cell just before or after it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    /// The row.
    pub row: usize,
    /// The columns; never empty.
    pub cols: Range<usize>,
}

/// # Walking
impl BitGrid {
    /// The places of the set cells, in raster order.
    #[inline]
    pub fn ones(&self) -> impl Iterator<Item = Pos> + Clone {
        let (mut words, row_len) = (self.words.iter(), self.words_per_row() * WORD);
        // The place of the word in hand, which at first is the one before row 0.
        let (mut row, mut col, mut word) = (usize::MAX, row_len, 0_u64);
        iter::from_fn(move || {
            while word == 0 {
                (word, col) = (*words.next()?, col + WORD);
                if col >= row_len {
                    (row, col) = (row.wrapping_add(1), 0);
                }
            }
            let pos = Pos::new(row, col + word.trailing_zeros() as usize);
            word &= word - 1;
            Some(pos)
        })
    }

    /// The runs of set cells, in raster order.
    ///
    /// ```
    /// use grid_kit::{BitGrid, Run};
    ///
    /// let mask: BitGrid = ".##\n#..".parse()?;
    /// assert!(mask.runs().eq([Run { row: 0, cols: 1..3 }, Run { row: 1, cols: 0..1 }]));
    /// # Ok::<(), grid_kit::Error>(())
    /// ```
    #[inline]
    pub fn runs(&self) -> impl Iterator<Item = Run> + Clone {
        (0..self.rows())
            .flat_map(|row| each_run(self.row_words(row)).map(move |cols| Run { row, cols }))
    }
}

/// The columns of each run in one row.
#[inline]
fn each_run(row: &[u64]) -> impl Iterator<Item = Range<usize>> + Clone {
    let mut left = 0;
    let mut changes = set_bits_of(
        row.iter().map(move |&word| word ^ moved_right(mem::replace(&mut left, word), word)),
    );
    iter::from_fn(move || Some(changes.next()?..changes.next().unwrap_or(row.len() * WORD)))
}
