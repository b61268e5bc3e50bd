//! Running a pattern: what the engines share.
//!
//! Each engine advances a [`Body`] until the [`Advance`] has no generations left. If it stops early, the
//! cells and the count still agree on some generation along the way.

mod auto;
mod dense;
mod hashlife;
mod search;
mod tiles;

use std::ops::ControlFlow;

use life_kernel::{GeneralRule, Stepper};
use num_bigint::BigUint;

pub(crate) use self::auto::Account;
pub(crate) use self::tiles::Tiles;
use crate::body::Body;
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
#[derive(Clone)]
pub(crate) struct Steppers {
    /// From an even generation, and from an odd one. They differ only if the rule strobes.
    by_parity: [Stepper; 2],
    strobes: bool,
    /// About how many times as long as Life's a generation takes, and so a unit of work.
    slowness: Work,
}

impl Steppers {
    pub(crate) fn new(ruleset: Ruleset, options: &Options) -> Self {
        let (rule, edges) = (ruleset.general_rule(), ruleset.grid().map(|(_, edges)| edges));
        let even = Stepper::emulating(&rule)
            .with_threads(options.threads)
            .with_edges(edges.unwrap_or_default());
        let slowness = if rule == GeneralRule::default() { 1 } else { 4 };
        Self { by_parity: [even, even.a_generation_later()], strobes: rule.strobes(), slowness }
    }
}

/// One call of `Universe::advance`.
pub(crate) struct Advance<'a> {
    total: BigUint,
    /// The generations by which the cells have been advanced.
    pub(crate) done: BigUint,
    steppers: &'a Steppers,
    starts_odd: bool,
    max_memory: usize,
    observer: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    work: Work,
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

    pub(crate) fn finish(
        &mut self,
        body: &mut Body,
        ruleset: Ruleset,
        engine: Engine,
        account: &mut Account,
    ) -> Result<(), Error> {
        match (ruleset.grid().zip(ruleset.bounds()), engine) {
            _ if self.is_finished() => Ok(()),
            (Some(((shape, _), grid)), _) => dense::run(body, shape, grid.start(), self),
            (None, Engine::Auto) => account.run(body, self),
            (None, Engine::Tiles) => tiles::run(body, self, Work::MAX),
            (None, Engine::HashLife) => hashlife::run(body, self),
        }
    }

    /// Whether empty space is alive now, and the cells stand for the dead ones. Any even number of
    /// generations leaves that as it is.
    fn is_space_lit(&self) -> bool {
        self.steppers.strobes && self.starts_odd != self.done.bit(0)
    }

    /// For the generations from now.
    fn stepper(&self) -> &'a Stepper {
        &self.steppers.by_parity[usize::from(self.is_space_lit())]
    }

    fn left(&self) -> BigUint {
        &self.total - &self.done
    }

    fn is_finished(&self) -> bool {
        self.done == self.total
    }

    /// Counts work, and now and then tells the observer, who may cancel. The engine is `ahead` of
    /// `done` by so many generations, and holds so much `memory`.
    #[inline]
    fn spend(&mut self, work: Work, ahead: u64, memory: usize) -> Result<(), Error> {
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
