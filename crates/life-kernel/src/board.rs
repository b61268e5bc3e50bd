//! A whole board in place: several generations for each pass through the cache.
//!
//! A band of rows, with `depth` more above and below it, determines that band `depth` generations
//! later. So each band is copied out, stepped `depth` times while it sits in the cache, and copied
//! back. Each generation needs one row fewer at both ends:
//!
//! ```text
//! generation 0   a a a B B B B B B c c c
//! generation 1     a a B B B B B B c c
//! generation 2       a B B B B B B c
//! generation 3         B B B B B B
//! ```
//!
//! For threads the rows are cut into shares, each of which starts a pass with copies of the rows just outside it.
//! Threads therefore meet only once a pass.

use std::sync::{Mutex, PoisonError};

use grid_kit::threads::share;
use grid_kit::{BitGrid, Edges};

use crate::Stepper;
use crate::band::Band;

/// The words in each of a band's two buffers: 256 KiB in all, which fits a second-level cache.
const BAND_WORDS: usize = 16 * 1024;
/// The most generations in a pass.
const MAX_DEPTH: usize = 16;
/// The least work that repays waking a thread, in words stepped in a pass.
const WORDS_PER_THREAD: usize = 1 << 16;
/// With several shares for each thread, one that is ahead can take over from another.
const MAX_SHARES_EACH: usize = 8;

impl Stepper {
    /// Advances `board` in place. Many generations in one call are faster than one at a time.
    pub fn advance(&self, board: &mut BitGrid, generations: u64) {
        let (rows, cols, width) = (board.rows(), board.cols(), board.words_per_row());
        if rows == 0 || cols == 0 || generations == 0 {
            return;
        }
        let band_rows = (BAND_WORDS / Band::stride(cols)).max(8).min(rows);
        let at_most =
            |depth, left| usize::try_from(left).map_or(depth, |left: usize| left.min(depth));
        let max_depth = at_most((band_rows / 12).clamp(1, MAX_DEPTH), generations);
        let threads = self.threads_for(rows * width * max_depth / WORDS_PER_THREAD);
        let shares_each =
            if threads == 1 { 1 } else { (rows / threads / band_rows).clamp(1, MAX_SHARES_EACH) };
        let share_rows = rows.div_ceil(threads * shares_each);
        let bands = Mutex::new(Vec::new());
        let spare_bands = || bands.lock().unwrap_or_else(PoisonError::into_inner);
        let new_share = |first_row| Share {
            first_row,
            board_rows: rows,
            width,
            band_rows,
            above: Vec::new(),
            below: Vec::new(),
        };
        let mut shares: Vec<Share> = (0..rows).step_by(share_rows).map(new_share).collect();

        board.edit_words(|words| {
            let mut left = generations;
            while left > 0 {
                let (depth, turn) =
                    (at_most(max_depth, left), usize::from((generations - left) % 2 == 1));
                for share in &mut shares {
                    share.copy_surroundings(words, share_rows, depth);
                }
                let owned = words.chunks_mut(share_rows * width).zip(&mut shares);
                share(threads, owned, |(words, share)| {
                    let spare = spare_bands().pop();
                    let mut band = spare
                        .unwrap_or_else(|| Band::new(band_rows + 2 * max_depth, cols, self.edges));
                    share.pass(self, &mut band, words, depth, turn);
                    spare_bands().push(band);
                });
                left -= depth as u64;
            }
        });
    }
}

/// The rows that one thread steps at a time.
struct Share {
    first_row: usize,
    board_rows: usize,
    /// Words in a row of the board.
    width: usize,
    band_rows: usize,
    /// The rows above the next band and below the share, as they were when the pass began.
    above: Vec<u64>,
    below: Vec<u64>,
}

impl Share {
    /// Copies as if on a torus; with dead edges, `pass` ignores the rows that wrapped.
    fn copy_surroundings(&mut self, board: &[u64], share_rows: usize, depth: usize) {
        let (rows, width) = (self.board_rows, self.width);
        let above = self.first_row + rows - depth;
        let below = (self.first_row + share_rows).min(rows);
        for (copy, start) in [(&mut self.above, above), (&mut self.below, below)] {
            copy.clear();
            for row in start..start + depth {
                copy.extend_from_slice(&board[row % rows * width..][..width]);
            }
        }
    }

    /// Advances the share's own `words` by `depth` generations. `turn` is which of two rules comes first.
    fn pass(
        &mut self,
        stepper: &Stepper,
        band: &mut Band,
        words: &mut [u64],
        depth: usize,
        turn: usize,
    ) {
        let Self { width, above, below, .. } = self;
        let rows = words.len() / *width;
        for top in (0..rows).step_by(self.band_rows) {
            let words = &mut words[top * *width..];
            let own_rows = self.band_rows.min(rows - top);
            let height = own_rows + 2 * depth;
            let source =
                [&above[..], words, below].into_iter().flat_map(|w| w.chunks_exact(*width));
            source.take(height).enumerate().for_each(|(row, words)| band.set_row(row, words));
            for (row, copy) in (own_rows..).zip(above.chunks_exact_mut(*width)) {
                copy.copy_from_slice(band.row(row));
            }

            let mut on_board = 0..height;
            if stepper.edges == Edges::Clipped {
                let top = self.first_row + top;
                on_board = depth.saturating_sub(top)..height.min(depth + self.board_rows - top);
                (0..on_board.start).chain(on_board.end..height).for_each(|row| band.clear_row(row));
            }
            for lost in 1..=depth {
                let rows = on_board.start.max(lost)..on_board.end.min(height - lost);
                stepper.backend.run(&stepper.rule, band.generation(rows, (turn + lost - 1) % 2));
            }
            for (row, words) in (depth..depth + own_rows).zip(words.chunks_exact_mut(*width)) {
                words.copy_from_slice(band.row(row));
            }
        }
    }
}
