//! Any rule as a short program of vector logic.
//!
//! A program combines the signals of a `window` in one accumulator, with a stack for partial results.
//! `B34/S23` could be:
//!
//! ```text
//! load ones, or own, and twos, and-not fours             Life
//! load fours, and-not twos, and-not ones, and-not own    B4, while Life waits on the stack
//! or stack
//! ```
//!
//! `compile` writes the program, and this file runs it. The accumulator holds many rows, so decoding a step costs
//! little.

mod compile;
mod window;

use std::mem::replace;

use arrayvec::ArrayVec;

use self::window::{ALL, FEW, ROWS, Window};
use crate::lanes::Lanes;
use crate::logic::{Logic, above_first, below_last, with_neighbours};
use crate::rule::MOORE;

/// `compile` says why these are enough.
const MOST_STEPS: usize = 1024;
const MOST_WAITING: usize = 8;
/// The rows of a block that are stepped at once. With AVX2, more would not stay in the registers.
const GROUP: usize = 12;

/// A signal's place among those of three rows.
type Signal = u8;

/// What a step makes of the accumulator `a` and a signal `b`. Each is one instruction for a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Gate {
    /// Puts `a` on the stack, and starts afresh from `b`.
    Load,
    Xor,
    Or,
    And,
    /// `a & !b`.
    AndNot,
    /// `!a & b`.
    NotAnd,
    /// This and the rest take `b` off the stack, and ignore the signal.
    PopOr,
    PopAnd,
    PopAndNot,
    PopNotAnd,
}

type Step = (Gate, Signal);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Circuit {
    /// The neighbours that are counted.
    neighbours: u16,
    /// The signals of a row: [`FEW`] or [`ALL`].
    width: usize,
    /// The signal that the accumulator starts from.
    first: Signal,
    steps: [Step; MOST_STEPS],
    length: usize,
    /// Whether the program finds the cells that are dead next.
    is_inverted: bool,
}

impl Circuit {
    /// Steps the first `N` of a block's `rows`. Returns the last of them as it was, which lies above the next.
    #[inline(always)]
    fn step_between<L: Lanes, const N: usize>(
        &self,
        simd: L,
        above: L::Vector,
        rows: &mut [L::Vector],
        below: L::Vector,
    ) -> L::Vector {
        let rows: &mut [_; N] = rows.first_chunk_mut().expect("the rows come in whole groups");
        let next = self.step::<L, N>(
            simd,
            #[inline(always)]
            |index| {
                let row = if index == 0 { above } else { *rows.get(index - 1).unwrap_or(&below) };
                [simd.shl(row, 1), row, simd.shr(row, 1)]
            },
        );
        replace(rows, next)[N - 1]
    }

    /// The next state of `N` rows. `row` gives `N + 2`, as for [`window::fill`].
    #[inline(always)]
    fn step<L: Lanes, const N: usize>(
        &self,
        simd: L,
        row: impl Fn(usize) -> [L::Vector; 3],
    ) -> [L::Vector; N] {
        if self.width == FEW {
            self.run::<L, N, FEW>(simd, row)
        } else {
            self.run::<L, N, ALL>(simd, row)
        }
    }

    #[inline(always)]
    fn run<L: Lanes, const N: usize, const WIDTH: usize>(
        &self,
        simd: L,
        row: impl Fn(usize) -> [L::Vector; 3],
    ) -> [L::Vector; N] {
        let mut window = Window::<_, WIDTH>::new();
        // As a constant, the usual neighbourhood needs no masks.
        match self.neighbours {
            MOORE => window::fill(simd, &mut window, MOORE, N, row),
            neighbours => window::fill(simd, &mut window, neighbours, N, row),
        }
        let signals = window[..N + 2].as_flattened();
        let rows_of =
            |signal: Signal| &signals[usize::from(signal)..=usize::from(signal) + WIDTH * (N - 1)];
        let mut stack = ArrayVec::<[L::Vector; N], MOST_WAITING>::new();
        let (first, mut cells) = (rows_of(self.first), [simd.splat(0); N]);
        for row in 0..N {
            cells[row] = first[WIDTH * row];
        }
        for &(gate, signal) in &self.steps[..self.length] {
            macro_rules! with_signal {
                (|$a:pat_param, $b:ident| $result:expr) => {{
                    let operand = rows_of(signal);
                    for row in 0..N {
                        let ($a, $b) = (cells[row], operand[WIDTH * row]);
                        cells[row] = $result;
                    }
                }};
            }
            macro_rules! with_stack {
                (|$a:ident, $b:ident| $result:expr) => {{
                    let top = stack.len() - 1;
                    for row in 0..N {
                        let ($a, $b) = (cells[row], stack[top][row]);
                        cells[row] = $result;
                    }
                    stack.truncate(top);
                }};
            }
            match gate {
                Gate::Load => {
                    stack.push(cells);
                    with_signal!(|_, b| b);
                }
                Gate::Xor => with_signal!(|a, b| simd.xor(a, b)),
                Gate::Or => with_signal!(|a, b| simd.or(a, b)),
                Gate::And => with_signal!(|a, b| simd.and(a, b)),
                Gate::AndNot => with_signal!(|a, b| simd.without(a, b)),
                Gate::NotAnd => with_signal!(|a, b| simd.without(b, a)),
                Gate::PopOr => with_stack!(|a, b| simd.or(a, b)),
                Gate::PopAnd => with_stack!(|a, b| simd.and(a, b)),
                Gate::PopAndNot => with_stack!(|a, b| simd.without(a, b)),
                Gate::PopNotAnd => with_stack!(|a, b| simd.without(b, a)),
            }
        }
        if self.is_inverted {
            for row in &mut cells {
                *row = simd.xor(*row, simd.splat(u64::MAX));
            }
        }
        cells
    }
}

/// Blocks are stepped out of line, so that all jobs share one copy of the code.
impl<L: Lanes> Logic<L> for Circuit {
    const SPARE_ROWS: usize = GROUP;

    #[inline(always)]
    fn step_column(&self, simd: L, rows: &mut [L::Vector], height: usize) {
        simd.enter(
            #[inline(always)]
            || {
                let mut above = rows[0];
                for top in (1..height - 1).step_by(GROUP) {
                    let below = rows[top + GROUP];
                    above = self.step_between::<L, GROUP>(simd, above, &mut rows[top..], below);
                }
            },
        );
    }

    #[inline(always)]
    fn step_rows<const N: usize, const NARROW: bool>(&self, simd: L, rows: &mut [L::Vector; N]) {
        simd.enter(
            #[inline(always)]
            || {
                let mut above = above_first::<L, NARROW>(simd, rows[N - 1]);
                let last = below_last::<L, NARROW>(simd, rows[0]);
                if N <= GROUP {
                    self.step_between::<L, N>(simd, above, rows, last);
                    return;
                }
                // `N` is a power of two, which `GROUP` does not divide.
                for top in (0..N).step_by(8) {
                    let below = *rows.get(top + 8).unwrap_or(&last);
                    above = self.step_between::<L, 8>(simd, above, &mut rows[top..], below);
                }
            },
        );
    }

    #[inline(always)]
    fn step_strip(&self, simd: L, old: &[u64], new: &mut [u64], stride: usize, at: usize) {
        for (index, new) in new.chunks_mut(ROWS * stride).enumerate() {
            let old = &old[index * ROWS * stride..];
            // The last rows may be fewer. The rest are then copies, whose results are dropped.
            let next = self.step::<L, ROWS>(
                simd,
                #[inline(always)]
                |row| with_neighbours(simd, old, (row * stride).min(old.len() - stride) + at - 1),
            );
            for (row, next) in new.chunks_exact_mut(stride).zip(next) {
                simd.store(&mut row[at..], next);
            }
        }
    }
}
