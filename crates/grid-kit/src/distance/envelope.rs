//! From the nearest set cell in each column to the nearest of all, for one row.
//!
//! Along the row, the distance to a *site* (one of those set cells) is a curve with its low point in the
//! site's column. The answer is the lower envelope of the curves.
//!
//! Most sites never enter the sweep. If the sites on both sides of one are no further from the row, then
//! it can be nearest only for the cell in its own column, and that is checked at the end.

use alloc::vec;
use alloc::vec::Vec;
use core::iter::zip;

use super::columns::FAR;
use super::metric::{Metric, Site};
use crate::bits::{WORD, pack_row, set_bits_of};
use crate::shape::narrow;

/// Stretches are written this many cells at a time. What overshoots is overwritten by the next.
const LANES: usize = 16;

pub(super) struct Envelope {
    /// Whether each column's site enters the sweep, and the same as bits.
    flags: Vec<bool>,
    candidates: Vec<u64>,
    /// The sites on the envelope, each with the first column for which it is nearest.
    stack: Vec<(Site, i32)>,
    downs: Vec<i32>,
    rights: Vec<i32>,
}

impl Envelope {
    pub(super) fn new(cols: usize) -> Self {
        let (downs, rights) = (vec![0; cols + LANES], vec![0; cols + LANES]);
        let (flags, candidates) = (vec![false; cols], vec![0; cols.div_ceil(WORD)]);
        Self { flags, candidates, stack: Vec::new(), downs, rights }
    }

    /// How far down and how far right each cell has its nearest site.
    #[inline(always)]
    pub(super) fn offsets(&mut self, metric: Metric, sites: &[i32]) -> (&[i32], &[i32]) {
        // Each arm is compiled with its own metric.
        match metric {
            Metric::Euclidean => self.solve(Metric::Euclidean, sites),
            Metric::Manhattan => self.solve(Metric::Manhattan, sites),
            Metric::Chebyshev => self.solve(Metric::Chebyshev, sites),
        }
        (&self.downs[..sites.len()], &self.rights[..sites.len()])
    }

    #[inline(always)]
    fn solve(&mut self, metric: Metric, sites: &[i32]) {
        self.choose_candidates(sites);
        self.sweep(metric, sites);
        self.write_stretches(sites.len());
        for ((down, right), (&own, col)) in
            zip(zip(&mut self.downs, &mut self.rights), zip(sites, 0..))
        {
            *right -= col;
            if metric.rank(own, 0) <= metric.rank(*down, *right) {
                (*down, *right) = (own, 0);
            }
        }
    }

    #[inline(always)]
    fn choose_candidates(&mut self, sites: &[i32]) {
        let last = sites.len() - 1;
        for (flag, sites) in self.flags.iter_mut().skip(1).zip(sites.array_windows()) {
            let [left, here, right] = sites.map(i32::abs);
            *flag = left.max(right) > here;
        }
        for end in [0, last] {
            self.flags[end] = sites[end] != FAR;
        }
        pack_row(&self.flags, &mut self.candidates);
    }

    #[inline(always)]
    fn sweep(&mut self, metric: Metric, sites: &[i32]) {
        self.stack.clear();
        for col in set_bits_of(self.candidates.iter().copied()) {
            let new = Site { down: sites[col], col: narrow(col).cast_signed() };
            let start = loop {
                let Some(&(old, start)) = self.stack.last() else { break 0 };
                if metric.rank(old.down, old.col - start) <= metric.rank(new.down, new.col - start)
                {
                    break metric.last_won_by(old, new).saturating_add(1);
                }
                self.stack.pop();
            };
            if let Some(start) = i32::try_from(start).ok().filter(|_| start < sites.len() as u64) {
                self.stack.push((new, start));
            }
        }
    }

    /// Writes each cell's site, with its column in `rights` for now.
    #[inline(always)]
    fn write_stretches(&mut self, cols: usize) {
        let ends = self.stack.iter().skip(1).map(|(_, start)| start.unsigned_abs() as usize);
        let mut start = 0;
        for ((site, _), end) in zip(&self.stack, ends.chain([cols])) {
            while start < end {
                self.downs[start..][..LANES].fill(site.down);
                self.rights[start..][..LANES].fill(site.col);
                start += LANES;
            }
            start = end;
        }
    }
}
