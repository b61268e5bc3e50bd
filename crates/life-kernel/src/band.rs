//! A band of a board's rows, copied into scratch space where it is cheap to step.
//!
//! Each scratch row is aligned for the widest vector and has spare words at both ends, so the cells
//! west and east of a vector come from loading it again one word earlier and one word later. The
//! spare bits next to the row are dead, or on a torus copies of the row's other end.
//!
//! A generation runs down the band in strips one vector wide, so that the sums of the two rows
//! above are still in registers. It reads one buffer and writes the other.

use std::ops::Range;

use grid_kit::Edges;

use crate::adders::Decide;
use crate::backend::Job;
use crate::lanes::{Lanes, MAX_LANES, Sum};

/// Spare words at each end of a row.
const MARGIN: usize = MAX_LANES / 2;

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
    pub(crate) fn generation(&mut self, rows: Range<usize>) -> impl Job<Output = ()> {
        let [from, to] = self.starts;
        self.starts = [to, from];
        let span = |start, rows: Range<usize>| {
            start + rows.start * self.stride..start + rows.end * self.stride
        };
        let spans = [span(from, rows.start - 1..rows.end + 1), span(to, rows)];
        let [old, new] = self.storage.get_disjoint_mut(spans).expect("the buffers do not overlap");
        if self.edges == Edges::Wrapped {
            wrap(old, self.stride, self.cols);
        }
        Generation { old, new, stride: self.stride, cols: self.cols }
    }
}

/// Copies each row's end cells to the spare bits beside its opposite ends.
fn wrap(rows: &mut [u64], stride: usize, cols: usize) {
    for row in rows.chunks_exact_mut(stride) {
        row[MARGIN - 1] = row[MARGIN + (cols - 1) / 64] << (63 - (cols - 1) % 64);
        let first = row[MARGIN] & 1;
        let beyond = &mut row[MARGIN + cols / 64];
        *beyond = *beyond & low_bits(cols % 64) | first << (cols % 64);
    }
}

/// A word with its lowest `count` bits set, or all of them.
fn low_bits(count: usize) -> u64 {
    if count < 64 { (1 << count) - 1 } else { u64::MAX }
}

struct Generation<'a> {
    old: &'a [u64],
    new: &'a mut [u64],
    stride: usize,
    cols: usize,
}

impl Job for Generation<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, simd: L, rule: &impl Decide<L>) {
        let Self { old, new, stride, cols } = self;
        for word in (0..cols.div_ceil(64)).step_by(L::LANES) {
            let inside: [u64; MAX_LANES] =
                std::array::from_fn(|lane| low_bits(cols.saturating_sub(64 * (word + lane))));
            let inside = simd.load(&inside);
            let at = MARGIN + word;
            let (_, mut north) = read(simd, old, at);
            let (mut alive, mut own) = read(simd, &old[stride..], at);
            let rows_below = old[2 * stride..].chunks_exact(stride);
            for (below, target) in rows_below.zip(new.chunks_exact_mut(stride)) {
                let (alive_below, south) = read(simd, below, at);
                let next = rule.next(simd, alive, [north, own, south]);
                simd.store(&mut target[at..], simd.and(next, inside));
                (north, own, alive) = (own, south, alive_below);
            }
        }
    }
}

/// The vector at `row[at]`, and the sum of each of its cells with those to the west and east.
#[inline(always)]
fn read<L: Lanes>(simd: L, row: &[u64], at: usize) -> (L::Vector, Sum<L::Vector>) {
    let words = &row[at - 1..][..L::LANES + 2];
    let own = simd.load(&words[1..]);
    let west = simd.or(simd.shl(own, 1), simd.shr(simd.load(words), 63));
    let east = simd.or(simd.shr(own, 1), simd.shl(simd.load(&words[2..]), 63));
    (own, simd.add(west, east, own))
}
