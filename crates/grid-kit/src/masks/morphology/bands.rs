//! Dilating and eroding in bands of rows, so that each row is fetched from memory once.
//!
//! For a closing by an element that reaches one row each way:
//!
//! ```text
//! rows 9..22 of the mask  --dilate-->  rows 10..21  --erode-->  rows 11..20 of the answer
//! ```

use alloc::vec::Vec;
use core::iter::zip;
use core::ops::Range;

use super::element::{Element, Kind, Reach};
use super::lines::{join_rows, spread_words, step_by_cross};
use crate::core::bits::WORD;
use crate::core::machine::{Strips, write_table};
use crate::core::{BitGrid, Shape, or_panic};

/// A band of about this many words stays in the nearest cache, with the copies that are made of it.
const BAND: usize = 1024;
/// A band is at least this many times as high as the rows that it shares with the next.
const BAND_TO_OVERLAP: usize = 8;
/// The fewest cells that are worth another thread.
const STRIP: usize = 1 << 22;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Step {
    Dilate,
    Erode,
}

impl BitGrid {
    /// The mask after one step or two.
    pub(super) fn morphed(&self, element: &Element, first: Option<Step>, last: Step) -> Self {
        if self.shape().is_empty() {
            return self.clone();
        }
        let (stride, reflected) = (self.words_per_row(), element.reflected());
        let reach = element.rows_reached().min(self.rows());
        let widened = |rows: &Range<usize>| {
            rows.start.saturating_sub(reach)..self.rows().min(rows.end + reach)
        };
        let height = (BAND / stride).max(reach.saturating_mul(2 * BAND_TO_OVERLAP)).max(1);
        let strips = Strips::new(self.shape(), STRIP.max(height.saturating_mul(self.cols())));
        let words = write_table(strips, stride, |rows, table| {
            let (cols, spare, mut middle) = (self.cols(), Default::default(), Vec::new());
            let mut stepper = Stepper { element, reflected: &reflected, cols, spare };
            for top in rows.clone().step_by(height) {
                let band = top..rows.end.min(top.saturating_add(height));
                let wide = widened(&band);
                let words_of =
                    |rows: &Range<usize>| &self.words()[rows.start * stride..rows.end * stride];
                let mut from = words_of(&wide);
                if let Some(first) = first {
                    let wider = widened(&wide);
                    middle.resize(from.len(), 0);
                    stepper.step(first, words_of(&wider), wide.start - wider.start, &mut middle);
                    from = &middle;
                }
                stepper.step(
                    last,
                    from,
                    band.start - wide.start,
                    table.fill(band.len() * stride, 0),
                );
            }
        });
        Self::from_parts(self.shape(), words)
    }
}

struct Stepper<'a> {
    element: &'a Element,
    reflected: &'a Element,
    cols: usize,
    /// Memory to work in, which stays in the cache from band to band.
    spare: [Vec<u64>; 2],
}

impl Stepper<'_> {
    /// Takes the rows in `from` as a whole mask. `to` gets its rows after the step, from the row `top` on.
    fn step(&mut self, step: Step, from: &[u64], top: usize, to: &mut [u64]) {
        let (cols, stride, is_erosion) = (self.cols, self.cols.div_ceil(WORD), step == Step::Erode);
        let element = if is_erosion { self.reflected } else { self.element };
        let mask = |words: &[u64]| {
            BitGrid::from_parts(or_panic(Shape::new(words.len() / stride, cols)), words.to_vec())
        };
        let wanted = top..top + to.len() / stride;
        if let Kind::Diamond(1) = element.0 {
            return step_by_cross(from, to, cols, wanted, is_erosion, &mut self.spare);
        }
        let (dilated, top) = if let Kind::Rectangle { rows, cols: sideways } = element.0 {
            let joined = join_rows(from, cols, wanted, rows, is_erosion, &mut self.spare);
            if sideways.before.max(sideways.after) < WORD {
                return spread_words(joined, to, cols, sideways, is_erosion);
            }
            let joined = mask(joined);
            (joined.spread_sideways(Reach::default(), sideways, &mut self.spare[0]), 0)
        } else {
            let mask = if is_erosion { !mask(from) } else { mask(from) };
            (mask.into_dilated(element, &mut self.spare[0]), top)
        };
        let done = if is_erosion { !dilated } else { dilated };
        zip(to, &done.words()[top * stride..]).for_each(|(to, &word)| *to = word);
    }
}
