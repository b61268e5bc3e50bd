//! Who runs a search, and when it stops.
//!
//! One thread, the leader, runs the whole recursion. When it has many squares of one level to solve, it first
//! shares them out for a *shift* of a few milliseconds. The workers pass nothing back: they only leave results
//! in the store, where the leader then finds them. So a worker may stop at any point. The leader takes up what is
//! unfinished, finds its finished parts in the store, and shares out the rest a level further down.
//!
//! Only the leader grows the store, collects garbage and hears of a cancellation, all between shifts.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use foldhash::fast::FixedState;
use grid_kit::threads::share;
use itertools::Itertools;

use crate::engine::advance::{Advance, Work};
use crate::engine::stack::Stack;
use crate::engine::streamlife::{Advice, Lookout};
use crate::error::Full;
use crate::tree::collect::Results;
use crate::tree::store::Id;
use crate::tree::writer::Shared;

/// The most that a worker does in a shift.
const SHIFT: Work = 16_000_000;
/// The most that a worker goes on for once another has stopped.
const GRACE: Work = 400_000;
/// The least that is worth a worker: in squares, in the work that they are expected to take, and in free memory.
const SQUARES_PER_WORKER: usize = 8;
const WORK_PER_WORKER: Work = 200_000;
const BYTES_PER_WORKER: usize = 256 << 10;
/// A worker takes at least this many squares at a time.
const FEWEST_TAKEN: usize = 4;

/// Why a search stopped before its end.
pub(super) enum Halt {
    Full,
    Cancelled,
    OverBudget,
    Advised(Advice),
}

impl From<Full> for Halt {
    fn from(_: Full) -> Self {
        Self::Full
    }
}

pub(super) struct Shift {
    squares: Vec<Id>,
    pub(super) level: u32,
    workers: usize,
    /// The most work for each of them.
    allowance: Work,
    /// How many squares have been taken.
    taken: AtomicUsize,
    is_ending: AtomicBool,
}

impl Shift {
    /// A worker's next squares. It gets many at first and fewer towards the end, so that all finish together. They
    /// are neighbours, and so have parts in common.
    pub(super) fn take(&self) -> Option<&[Id]> {
        let len = self.squares.len();
        let after = |at: usize| len.min(at + FEWEST_TAKEN.max((len - at) / (2 * self.workers)));
        let at = self.taken.fetch_update(Relaxed, Relaxed, |at| (at < len).then(|| after(at)));
        at.ok().map(|at| &self.squares[at..after(at)])
    }
}

/// What each worker runs. It returns the work that it did.
type Job = fn(Stack, &Shift) -> Work;

pub(super) enum Role<'a, 'r> {
    Leader(Leader<'a, 'r>),
    Worker { shift: &'a Shift, stop_at: Work },
}

pub(super) struct Leader<'a, 'r> {
    run: &'a mut Advance<'r>,
    lookout: Option<&'a mut Lookout>,
    give_up_at: Work,
    /// The work that a square of each level has lately taken.
    costs: Vec<Work>,
}

impl<'a, 'r> Role<'a, 'r> {
    pub(super) fn leader(
        run: &'a mut Advance<'r>,
        lookout: Option<&'a mut Lookout>,
        give_up_at: Work,
        level: u32,
    ) -> Self {
        Self::Leader(Leader { run, lookout, give_up_at, costs: vec![0; level as usize + 1] })
    }

    pub(super) fn worker(shift: &'a Shift) -> Self {
        Self::Worker { shift, stop_at: shift.allowance }
    }

    /// Has workers solve some or all of the squares at the `waiting` places of the stack, if they are worth it.
    #[inline]
    pub(super) fn share_out(
        &mut self,
        stack: &mut Stack,
        waiting: &[usize],
        level: u32,
        job: Job,
    ) -> Result<(), Halt> {
        let Self::Leader(Leader { costs, .. }) = self else { return Ok(()) };
        let count = waiting.len();
        let by_work = usize::try_from(count as Work * costs[level as usize] / WORK_PER_WORKER);
        let wanted = (count / SQUARES_PER_WORKER).min(by_work.unwrap_or(usize::MAX));
        match stack.plan.stepper.threads_for(wanted) {
            1 => Ok(()),
            most => run_shift(stack, waiting, level, most, job)
                .map_or(Ok(()), |work| self.pause(stack, work)),
        }
    }

    /// Notes that `count` squares of this level took this much work in all.
    #[inline]
    pub(super) fn note_cost(&mut self, level: u32, count: usize, work: Work) {
        if let (Self::Leader(Leader { costs, .. }), 1..) = (self, count) {
            let cost = &mut costs[level as usize];
            *cost = cost.midpoint(work / count as Work);
        }
    }

    /// Counts work. This is the one point at which a search may be stopped or have its garbage collected.
    #[inline]
    pub(super) fn pause(&mut self, stack: &mut Stack, work: Work) -> Result<(), Halt> {
        stack.work += work;
        let Leader { run, lookout, give_up_at, .. } = match self {
            Self::Leader(leader) => leader,
            Self::Worker { shift, stop_at } => {
                if shift.is_ending.load(Relaxed) {
                    *stop_at = (stack.work + GRACE).min(*stop_at);
                }
                return if stack.work > *stop_at { Err(Halt::OverBudget) } else { Ok(()) };
            }
        };
        run.spend(stack.work - run.work, 0, stack.store.bytes()).map_err(|_| Halt::Cancelled)?;
        if run.work > *give_up_at {
            return Err(Halt::OverBudget);
        } else if let Some(lookout) = lookout
            && let Some(advice) = lookout.look(&stack.store, &stack.plan, run.work)
        {
            return Err(Halt::Advised(advice));
        }
        if stack.store.bytes() > stack.plan.max_memory { make_room(stack) } else { Ok(()) }
    }
}

/// Returns the work that was done, or `None` if there is too little work or memory for two workers.
fn run_shift(
    stack: &mut Stack,
    waiting: &[usize],
    level: u32,
    most_workers: usize,
    job: Job,
) -> Option<Work> {
    let (store, plan) = (stack.store.store_mut()?, stack.plan);
    let squares = waiting.iter().map(|&at| stack.pinned[at]);
    let squares = squares.unique_with_hasher(FixedState::default()).collect_vec();
    let free = plan.max_memory.saturating_sub(store.bytes());
    let workers = most_workers.min(squares.len() / SQUARES_PER_WORKER).min(free / BYTES_PER_WORKER);
    // If the system has no room for a shift, it may still have some for the leader.
    let store = (workers > 1).then(|| Shared::new(store, free, workers))?.ok()?;
    // A unit of work takes about a byte. A collection loses unfinished work, so a shift must not fill the memory.
    let allowance = SHIFT.min((plan.max_memory / 8 / workers) as Work);
    let (taken, is_ending) = Default::default();
    let shift = Shift { squares, level, workers, allowance, taken, is_ending };
    let work = AtomicU64::new(0);
    share(workers, 0..workers, |_| {
        work.fetch_add(job(Stack::new(store.writer(), plan), &shift), Relaxed);
        shift.is_ending.store(true, Relaxed);
    });
    Some(work.into_inner())
}

#[cold]
fn make_room(stack: &mut Stack) -> Result<(), Halt> {
    let store = stack.store.store_mut().ok_or(Halt::Full)?;
    // A collection must free a good share of the memory, or the search would do little else.
    for (results, eighths) in [(Results::Follow, 5), (Results::Forget, 7)] {
        store.collect(&mut stack.pinned, results);
        if store.bytes() <= stack.plan.max_memory / 8 * eighths {
            return Ok(());
        }
    }
    Err(Halt::Full)
}
