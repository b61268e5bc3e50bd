//! What the engines share: a run's count of generations, its rule, and its reports of progress.

use std::ops::ControlFlow;

use life_kernel::{Rule, Stepper};
use num_bigint::BigUint;

use crate::{Error, Options, Ruleset};

/// Work done, in units of about a nanosecond. It is counted, not timed, so that no clock is needed, and a run
/// on one thread always makes the same choices.
pub(super) type Work = u64;

/// The work between two reports of progress.
const REPORT_EVERY: Work = 4_000_000;

/// How far a run has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress<'a> {
    pub(crate) done: &'a BigUint,
    pub(crate) total: &'a BigUint,
    pub(crate) memory: usize,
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

    /// The bytes that the engine is spending on cells and remembered results.
    #[must_use]
    pub const fn memory(&self) -> usize {
        self.memory
    }

    /// The share of the run's generations that is finished, from 0 to 1.
    #[must_use]
    pub fn fraction(&self) -> f64 {
        let whole = self.total.max(&BigUint::ONE).clone();
        f64::from(u32::try_from((self.done << 30u8) / whole).unwrap_or(0)) / f64::from(1 << 30)
    }
}

/// A rule, ready to run.
pub(crate) struct Steppers {
    /// One, or if the rule strobes two: from an even generation, and from an odd one.
    by_parity: Vec<Stepper>,
    /// About how many times slower the rule is than Life. A unit of work takes that much longer.
    pub(super) slowness: Work,
}

impl Steppers {
    pub(crate) fn new(ruleset: Ruleset, options: &Options) -> Self {
        let (rule, edges) = (ruleset.rule(), ruleset.grid().map(|grid| grid.1).unwrap_or_default());
        let stepper = |is_space_lit| {
            Stepper::against_space(rule, is_space_lit)
                .with_threads(options.threads)
                .with_edges(edges)
        };
        let by_parity =
            [false, true].into_iter().take(1 + usize::from(rule.strobes())).map(stepper).collect();
        Self { by_parity, slowness: if rule == Rule::LIFE { 1 } else { 4 } }
    }
}

/// One call of `Universe::advance`.
pub(crate) struct Advance<'a> {
    pub(super) total: BigUint,
    /// The generations by which the cells have been advanced.
    pub(crate) done: BigUint,
    pub(super) steppers: &'a Steppers,
    starts_odd: bool,
    pub(super) max_memory: usize,
    observer: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    pub(super) work: Work,
    next_report: Work,
}

impl<'a> Advance<'a> {
    pub(crate) fn new(
        total: BigUint,
        (steppers, generation): (&'a Steppers, &BigUint),
        options: &Options,
        observer: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Self {
        let (done, starts_odd, max_memory) = (BigUint::ZERO, generation.bit(0), options.max_memory);
        Self {
            total,
            done,
            steppers,
            starts_odd,
            max_memory,
            observer,
            work: 0,
            next_report: REPORT_EVERY,
        }
    }

    /// Whether the rule makes empty space blink, and it is alive in the generation reached so far.
    pub(super) fn is_space_lit(&self) -> bool {
        self.steppers.by_parity.len() == 2 && self.starts_odd != self.done.bit(0)
    }

    /// The stepper that goes on from the generation reached so far.
    pub(super) fn stepper(&self) -> &'a Stepper {
        &self.steppers.by_parity[usize::from(self.is_space_lit())]
    }

    pub(super) fn left(&self) -> BigUint {
        &self.total - &self.done
    }

    pub(super) fn is_finished(&self) -> bool {
        self.done == self.total
    }

    /// Counts work, and now and then tells the observer, who may cancel. `ahead` is the generations that
    /// the engine has run but not yet added to `done`, and `memory` the bytes that it holds.
    #[inline]
    pub(super) fn spend(&mut self, work: Work, ahead: u64, memory: usize) -> Result<(), Error> {
        self.work += work;
        if self.work < self.next_report { Ok(()) } else { self.report(ahead, memory) }
    }

    #[cold]
    fn report(&mut self, ahead: u64, memory: usize) -> Result<(), Error> {
        self.next_report = self.work + REPORT_EVERY;
        match (self.observer)(Progress { done: &(&self.done + ahead), total: &self.total, memory })
        {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Error::Cancelled),
        }
    }
}
