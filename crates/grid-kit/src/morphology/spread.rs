//! The step of every dilation: joining a mask with two shifted copies of itself, in one pass.

use alloc::borrow::Cow;
use core::mem;

use super::element::Reach;
use crate::bits::{WORD, straddling};
use crate::machine::dispatch;
use crate::{BitGrid, Offset};

#[derive(Clone, Copy)]
pub(super) enum Axis {
    Rows,
    Cols,
}

/// A mask that is being dilated. The steps write to two masks by turns, so only two are allocated.
pub(super) struct Spreader<'a> {
    mask: Cow<'a, BitGrid>,
    spare: Option<BitGrid>,
}

impl<'a> Spreader<'a> {
    pub(super) fn new(mask: &'a BitGrid) -> Self {
        Self { mask: Cow::Borrowed(mask), spare: None }
    }

    pub(super) fn mask(&self) -> &BitGrid {
        &self.mask
    }

    pub(super) fn finish(self) -> BitGrid {
        self.mask.into_owned()
    }

    /// Turns a dilation by a line that has `reached` so far into one by a longer line.
    pub(super) fn extend(&mut self, axis: Axis, mut reached: Reach, goal: Reach) {
        let side = match axis {
            Axis::Rows => self.mask.rows(),
            Axis::Cols => self.mask.cols(),
        };
        // A longer step would need cells that earlier steps have pushed off the grid.
        let next =
            |reached: usize, goal: usize| goal.min(side).saturating_sub(reached).min(reached + 1);
        loop {
            let step = Reach {
                before: next(reached.before, goal.before),
                after: next(reached.after, goal.after),
            };
            if step == Reach::default() {
                return;
            }
            self.replace(|from, to| match axis {
                Axis::Rows => spread_rows(from, to, step),
                Axis::Cols => spread_cols(from, to, step),
            });
            reached.before += step.before;
            reached.after += step.after;
        }
    }

    /// Joins the mask with its four copies `step` cells up, down, left and right.
    pub(super) fn cross(&mut self, step: usize) {
        self.replace(|from, to| {
            spread_cols(from, to, Reach::both(step));
            for rows in [-step.cast_signed(), step.cast_signed()] {
                to.add_shifted(from, Offset::new(rows, 0));
            }
        });
    }

    fn replace(&mut self, write: impl FnOnce(&BitGrid, &mut BitGrid)) {
        let blank = || BitGrid::new(self.mask.rows(), self.mask.cols());
        let mut next = self.spare.take().unwrap_or_else(blank);
        write(&self.mask, &mut next);
        if let Cow::Owned(old) = mem::replace(&mut self.mask, Cow::Owned(next)) {
            self.spare = Some(old);
        }
    }
}

fn spread_rows(from: &BitGrid, to: &mut BitGrid, step: Reach) {
    let (words, stride) = (from.words(), from.words_per_row());
    let [up, down] = [step.before, step.after].map(|rows| rows.min(from.rows()) * stride);
    // The words between these have a row at both distances.
    let (start, end) = (down, (words.len() - up).max(down));
    let at = |index: usize| words.get(index).copied().unwrap_or(0);
    let to = to.words_mut();
    dispatch(
        #[inline(always)]
        |_| {
            let below = words.get(start + up..).unwrap_or_default();
            let sources = words.iter().zip(&words[start..]).zip(below);
            for (word, ((above, here), below)) in to[start..end].iter_mut().zip(sources) {
                *word = above | here | below;
            }
        },
    );
    for index in (0..start).chain(end..words.len()) {
        to[index] = at(index.wrapping_sub(down)) | at(index) | at(index + up);
    }
}

fn spread_cols(from: &BitGrid, to: &mut BitGrid, step: Reach) {
    let (words, stride) = (from.words(), from.words_per_row());
    if step.before.max(step.after) >= WORD || stride < 2 {
        to.words_mut().copy_from_slice(words);
        for cols in [-step.before.cast_signed(), step.after.cast_signed()] {
            to.add_shifted(from, Offset::new(0, cols));
        }
        return;
    }
    let spread = |left: u64, word: u64, right: u64| {
        let from_the_left =
            if step.after == 0 { 0 } else { straddling(left, word, WORD - step.after) };
        from_the_left | word | straddling(word, right, step.before)
    };
    // All the rows are taken as one, which vectorises. Then the words where two rows meet are redone.
    to.edit_words(|to| {
        dispatch(
            #[inline(always)]
            |_| {
                for (word, &[left, here, right]) in to.iter_mut().skip(1).zip(words.array_windows())
                {
                    *word = spread(left, here, right);
                }
                for (to, from) in to.chunks_exact_mut(stride).zip(from.word_rows()) {
                    to[0] = spread(0, from[0], from[1]);
                    to[stride - 1] = spread(from[stride - 2], from[stride - 1], 0);
                }
            },
        );
    });
}
