//! Running a pattern: what the engines share.
//!
//! Each engine advances a [`Tree`] until the [`Run`] has no generations left. If it stops early, the
//! tree and the run's count still agree on some generation along the way.

mod auto;
mod dense;
mod hashlife;
mod search;
mod tiles;

use std::ops::ControlFlow;

use life_kernel::Stepper;
use num_bigint::BigUint;

use crate::tree::Tree;
use crate::{Engine, Error, Options, Ruleset};

/// Work done, counted and weighted to be about nanoseconds. No clock is read, so a run always takes
/// the same course.
type Work = u64;

/// The work between two reports of progress.
const REPORT_EVERY: Work = 4_000_000;

/// How far a run has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress<'a> {
    pub(crate) done: &'a BigUint,
    pub(crate) total: &'a BigUint,
}

impl Progress<'_> {
    /// The generations finished so far. HashLife's steps double, so this moves in leaps.
    #[must_use]
    pub const fn done(&self) -> &BigUint {
        self.done
    }

    /// The generations asked for.
    #[must_use]
    pub const fn total(&self) -> &BigUint {
        self.total
    }

    /// The share of the run's generations that is finished, from 0 to 1.
    #[must_use]
    pub fn fraction(&self) -> f64 {
        let whole = self.total.max(&BigUint::ONE).clone();
        f64::from(u32::try_from((self.done << 30u8) / whole).unwrap_or(0)) / f64::from(1 << 30)
    }
}

pub(crate) struct Run<'a> {
    total: BigUint,
    /// The generations by which the tree has been advanced.
    pub(crate) done: BigUint,
    observer: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    work: Work,
    next_report: Work,
}

impl<'a> Run<'a> {
    pub(crate) fn new(
        total: BigUint,
        observer: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Self {
        Self { total, done: BigUint::ZERO, observer, work: 0, next_report: REPORT_EVERY }
    }

    pub(crate) fn finish(
        &mut self,
        tree: &mut Tree,
        ruleset: Ruleset,
        options: &Options,
    ) -> Result<(), Error> {
        let stepper = Stepper::new(ruleset.rule()).with_threads(options.threads);
        match (ruleset.grid().zip(ruleset.bounds()), options.engine) {
            _ if self.is_finished() => Ok(()),
            (Some(((shape, edges), grid)), _) => {
                dense::run(tree, &stepper.with_edges(edges), shape, grid.start(), self)
            }
            (None, Engine::Auto) => auto::run(tree, &stepper, self),
            (None, Engine::Tiles) => tiles::run(tree, &stepper, self, Work::MAX).map(drop),
            (None, Engine::HashLife) => hashlife::run(tree, &stepper, self),
        }
    }

    fn left(&self) -> BigUint {
        &self.total - &self.done
    }

    fn is_finished(&self) -> bool {
        self.done == self.total
    }

    /// Counts work, and now and then tells the observer, who may cancel. The engine is `ahead` of
    /// the tree by so many generations.
    #[inline]
    fn spend(&mut self, work: Work, ahead: u64) -> Result<(), Error> {
        self.work += work;
        if self.work < self.next_report { Ok(()) } else { self.report(ahead) }
    }

    #[cold]
    fn report(&mut self, ahead: u64) -> Result<(), Error> {
        self.next_report = self.work + REPORT_EVERY;
        match (self.observer)(Progress { done: &(&self.done + ahead), total: &self.total }) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Error::Cancelled),
        }
    }
}
