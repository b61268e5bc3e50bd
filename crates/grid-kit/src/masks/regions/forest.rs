//! A union-find over runs in which a parent always comes before its child.
//!
//! [`Dsu`](crate::Dsu) orders by size. Ordering by number makes each root its region's first run,
//! so that one forward pass can turn parents into labels in raster order, in place.

use alloc::vec::Vec;
use core::hint::select_unpredictable;
use core::mem;

use crate::core::machine::prefer_huge_pages;
use crate::core::narrow;

/// Spare labels at the end, since a word's worth is read at a time.
pub(super) const SLACK: usize = 63;

/// Which runs are joined. Not part of the stable API.
#[doc(hidden)]
#[derive(Debug)]
pub struct Forest {
    parents: Vec<u32>,
}

impl Forest {
    /// Runs `1..=runs`, each alone, after a run 0 that stands for the background.
    #[must_use]
    pub fn new(runs: u32) -> Self {
        let mut parents = Vec::with_capacity(runs as usize + 1 + SLACK);
        prefer_huge_pages(&mut parents);
        parents.extend((0..).take(runs as usize + 1));
        Self { parents }
    }

    /// Joins the trees of two runs.
    #[inline]
    pub fn union(&mut self, a: usize, b: usize) {
        self.trees().union(a, b);
    }

    /// All of the trees, to join.
    pub(super) fn trees(&mut self) -> Trees<'_> {
        Trees { parents: &mut self.parents, first: 0 }
    }

    /// Each run's label, and the number of labels.
    #[must_use]
    pub fn into_labels(self) -> (Vec<u32>, usize) {
        let (mut labels, mut count) = (self.parents, 0);
        for run in 1..labels.len() {
            let parent = labels[run] as usize;
            count += usize::from(parent == run);
            labels[run] = select_unpredictable(parent == run, narrow(count), labels[parent]);
        }
        (labels, count)
    }
}

/// The part of a forest that holds consecutive runs, which so far are joined only among themselves.
pub(super) struct Trees<'a> {
    parents: &'a mut [u32],
    first: usize,
}

impl Trees<'_> {
    /// Hands over the runs up to and including `last`.
    pub(super) fn split_through(&mut self, last: usize) -> Self {
        let (parents, rest) = mem::take(&mut self.parents).split_at_mut(last + 1 - self.first);
        self.parents = rest;
        Self { parents, first: mem::replace(&mut self.first, last + 1) }
    }

    /// Moves `run`, which has no children, into the tree of an `earlier` one.
    #[inline(always)]
    pub(super) fn attach(&mut self, run: usize, earlier: usize) {
        self.parents[run - self.first] = self.parent(earlier);
    }

    /// Rem's algorithm: climb from whichever side has the later parent, handing each run passed to
    /// the other side's parent. It stops where the paths meet, which is often well below the root.
    #[inline(always)]
    pub(super) fn union(&mut self, mut a: usize, mut b: usize) {
        while self.parent(a) != self.parent(b) {
            (a, b) = select_unpredictable(self.parent(a) > self.parent(b), (a, b), (b, a));
            let above = self.parent(a) as usize;
            self.parents[a - self.first] = self.parent(b);
            a = above;
        }
    }

    #[inline(always)]
    fn parent(&self, run: usize) -> u32 {
        self.parents[run - self.first]
    }
}
