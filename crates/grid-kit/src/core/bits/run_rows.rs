//! The runs of a mask, a whole row at a time.

use alloc::vec;

use super::{WORD, moved_right};
use crate::core::BitGrid;

impl BitGrid {
    /// Shows each row's number, with the first and the past-the-end column of each of its runs. On a busy mask
    /// this is faster than [`runs`](Self::runs). Not part of the stable API.
    #[doc(hidden)]
    #[inline(always)]
    pub fn for_each_row_of_runs(&self, mut visit: impl FnMut(usize, &[[usize; 2]])) {
        const AT_ONCE: usize = 8;
        // The columns at which a row changes between clear and set, with room for one more word's.
        let mut changes = vec![0; self.cols() + WORD + AT_ONCE];
        for row in 0..self.rows() {
            let (mut len, mut left) = (0, 0);
            for (index, &word) in self.row_words(row).iter().enumerate() {
                let (mut bits, mut at) = (word ^ moved_right(left, word), len);
                (len, left) = (len + bits.count_ones() as usize, word);
                // Several are written whether or not there are so many, which spares a mispredicted branch.
                while at < len {
                    for change in &mut changes[at..at + AT_ONCE] {
                        *change = WORD * index + bits.trailing_zeros() as usize;
                        bits &= bits.wrapping_sub(1);
                    }
                    at += AT_ONCE;
                }
            }
            changes[len] = self.cols();
            visit(row, changes[..=len].as_chunks().0);
        }
    }
}
