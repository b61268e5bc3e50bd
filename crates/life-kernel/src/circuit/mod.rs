//! Any rule as a short program of vector logic.
//!
//! A program combines the signals of a `window` in one accumulator, with a stack for partial results. `HighLife`,
//! `B36/S23`, could be:
//!
//! ```text
//! load ones, or own, and twos, and-not fours        Life
//! load fours, and twos, and-not ones, and-not own   B6, while Life waits on the stack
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

/// A signal's place among those of three rows.
type Signal = u8;

/// Sets the accumulator `a` to `answer` in the cells where the operand `b` is `value`.
///
/// ```text
/// value  answer
///   1      1      a | b
///   1      0      a & !b
///   0      0      a & b
///   0      1      !a & b: the inverse of what was asked, which would take two instructions
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Gate {
    value: bool,
    answer: bool,
}

// A plain tag is quicker to decode than one that hides in a `bool`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
enum Step {
    /// Puts the accumulator on the stack, and starts afresh from a signal.
    Load(Signal),
    WithSignal(Gate, Signal),
    /// The operand is taken off the stack.
    WithStack(Gate),
}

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
        let rows_of = |signal: Signal| &signals[signal.into()..][..=WIDTH * (N - 1)];
        let mut stack = ArrayVec::<[L::Vector; N], MOST_WAITING>::new();
        let mut cells = load::<L, N, WIDTH>(rows_of(self.first));
        for &step in &self.steps[..self.length] {
            match step {
                Step::WithSignal(gate, signal) => {
                    gate.apply::<L, N, WIDTH>(simd, &mut cells, rows_of(signal));
                }
                Step::Load(signal) => {
                    stack.push(replace(&mut cells, load::<L, N, WIDTH>(rows_of(signal))));
                }
                Step::WithStack(gate) => {
                    let top = stack.len() - 1;
                    gate.apply::<L, N, 1>(simd, &mut cells, &stack[top]);
                    stack.truncate(top);
                }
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

/// Row `i` is `operand[STRIDE * i]`.
#[inline(always)]
fn load<L: Lanes, const N: usize, const STRIDE: usize>(operand: &[L::Vector]) -> [L::Vector; N] {
    let mut rows = [operand[0]; N];
    for row in 1..N {
        rows[row] = operand[STRIDE * row];
    }
    rows
}

impl Gate {
    fn inverts(self) -> bool {
        self.answer && !self.value
    }

    /// The operand is as for [`load`].
    #[inline(always)]
    fn apply<L: Lanes, const N: usize, const STRIDE: usize>(
        self,
        simd: L,
        cells: &mut [L::Vector; N],
        operand: &[L::Vector],
    ) {
        macro_rules! each_row {
            (|$a:ident, $b:ident| $result:expr) => {
                for row in 0..N {
                    let ($a, $b) = (cells[row], operand[STRIDE * row]);
                    cells[row] = $result;
                }
            };
        }
        // Four named gates would compile to a jump table, which is slower than these two branches.
        match (self.value, self.answer) {
            (true, true) => each_row!(|a, b| simd.or(a, b)),
            (true, false) => each_row!(|a, b| simd.without(a, b)),
            (false, false) => each_row!(|a, b| simd.and(a, b)),
            (false, true) => each_row!(|a, b| simd.without(b, a)),
        }
    }
}

impl<L: Lanes> Logic<L> for Circuit {
    /// It runs out of line, so that all jobs share one copy.
    #[inline(always)]
    fn step_rows<const N: usize, const NARROW: bool>(&self, simd: L, rows: &mut [L::Vector; N]) {
        simd.enter(
            #[inline(always)]
            || {
                let mut above = above_first::<L, NARROW>(simd, rows[N - 1]);
                let below = below_last::<L, NARROW>(simd, rows[0]);
                for top in (0..N).step_by(ROWS) {
                    let (old, north) = (&rows[top..], above);
                    above = old[N.min(ROWS) - 1];
                    if N <= ROWS {
                        *rows = self.step::<L, N>(simd, between(simd, north, old, below));
                    } else {
                        let next = self.step::<L, ROWS>(simd, between(simd, north, old, below));
                        rows[top..top + ROWS].copy_from_slice(&next);
                    }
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

/// A block's `rows`, after `above` and before `below`, in the form that [`window::fill`] takes.
#[inline(always)]
fn between<L: Lanes>(
    simd: L,
    above: L::Vector,
    rows: &[L::Vector],
    below: L::Vector,
) -> impl Fn(usize) -> [L::Vector; 3] {
    #[inline(always)]
    move |index| {
        let row = if index == 0 { above } else { rows.get(index - 1).copied().unwrap_or(below) };
        [simd.shl(row, 1), row, simd.shr(row, 1)]
    }
}
