//! A band of a board's rows, copied into scratch space where it is cheap to step.
//!
//! Each scratch row is aligned for the widest vector and has spare words at both ends, so the cells
//! west and east of a vector come from loading it again one word earlier and one word later. The
//! spare bits next to the row are dead, or on a torus copies of the row's other end.
//!
//! A generation runs down the band in short strips one vector wide, so that the sums of the two rows
//! above are still in registers. It reads one buffer and writes the other.

use std::ops::Range;

use grid_kit::Edges;

use crate::lanes::{Lanes, MAX_LANES};
use crate::logic::{Job, Logic};

/// Spare words at each end of a row.
const MARGIN: usize = MAX_LANES / 2;

/// The height of a strip: few enough rows that the next strip finds them in the first-level cache.
const STRIP_ROWS: usize = 32;

pub(crate) struct Band {
    cols: usize,
    edges: Edges,
    /// Words from one row to the next.
    stride: usize,
    storage: Vec<u64>,
    /// Where the two buffers start in `storage`. The first holds the present generation.
    starts: [usize; 2],
}

impl Band {
    /// The words that each of the two buffers spends on a row.
    pub(crate) fn stride(cols: usize) -> usize {
        cols.div_ceil(64).next_multiple_of(MAX_LANES) + 2 * MARGIN
    }

    pub(crate) fn new(rows: usize, cols: usize, edges: Edges) -> Self {
        let stride = Self::stride(cols);
        let storage = vec![0; 2 * rows * stride + MAX_LANES];
        let start = storage[MARGIN..].as_ptr().align_offset(8 * MAX_LANES) % MAX_LANES;
        Self { cols, edges, stride, storage, starts: [start, start + rows * stride] }
    }

    pub(crate) fn row(&self, row: usize) -> &[u64] {
        &self.storage[self.starts[0] + row * self.stride + MARGIN..][..self.cols.div_ceil(64)]
    }

    pub(crate) fn set_row(&mut self, row: usize, words: &[u64]) {
        let start = self.starts[0] + row * self.stride + MARGIN;
        self.storage[start..][..words.len()].copy_from_slice(words);
    }

    /// Makes a row dead in both buffers, so that it stays dead as long as it is not stepped.
    pub(crate) fn clear_row(&mut self, row: usize) {
        for start in self.starts {
            self.storage[start + row * self.stride..][..self.stride].fill(0);
        }
    }

    /// The job of advancing `rows` by a generation. It also reads one row above and one below.
    pub(crate) fn generation(&mut self, rows: Range<usize>, turn: usize) -> impl Job {
        let [from, to] = self.starts;
        self.starts = [to, from];
        let span = |start, rows: Range<usize>| {
            start + rows.start * self.stride..start + rows.end * self.stride
        };
        let spans = [span(from, rows.start - 1..rows.end + 1), span(to, rows)];
        let [old, new] = self.storage.get_disjoint_mut(spans).expect("the buffers do not overlap");
        Generation { old, new, stride: self.stride, cols: self.cols, edges: self.edges, turn }
    }
}

struct Generation<'a> {
    old: &'a mut [u64],
    new: &'a mut [u64],
    stride: usize,
    cols: usize,
    edges: Edges,
    /// Which of the two rules applies.
    turn: usize,
}

impl Job for Generation<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self, simd: L, rules: &[impl Logic<L>; 2]) {
        let Self { old, new, stride, cols, edges, turn } = self;
        let rows = new.len() / stride;
        for top in (0..rows).step_by(STRIP_ROWS) {
            let height = STRIP_ROWS.min(rows - top);
            let (old, new) = (
                &mut old[top * stride..][..(height + 2) * stride],
                &mut new[top * stride..][..height * stride],
            );
            set_ends(old, stride, cols, edges);
            for at in (MARGIN..MARGIN + cols.div_ceil(64)).step_by(L::LANES) {
                rules[turn].step_strip(simd, old, new, stride, at);
            }
        }
    }
}

/// Sets the cell beyond each end of each row. Those further out may hold anything.
#[inline(always)]
fn set_ends(rows: &mut [u64], stride: usize, cols: usize, edges: Edges) {
    let (wraps, end) = (edges == Edges::Wrapped, cols % 64);
    for row in rows.chunks_exact_mut(stride) {
        let first = row[MARGIN] & u64::from(wraps);
        if wraps {
            row[MARGIN - 1] = row[MARGIN + (cols - 1) / 64] << (63 - (cols - 1) % 64);
        }
        let beyond = &mut row[MARGIN + cols / 64];
        *beyond = *beyond & !(1 << end) | first << end;
    }
}
