//! Who runs a search, and when it stops.
//!
//! One thread, the leader, runs the whole recursion. When it has many squares of one level to solve, it first
//! shares them out for a *shift* of a few milliseconds. The workers pass nothing back: they only leave results
//! in the store, where the leader then finds them. So a worker may stop at any point. The leader takes up what is
//! unfinished, finds its finished parts in the store, and shares out the rest a level further down.
//!
//! Only the leader grows the store, collects garbage and hears of a cancellation, all between shifts.

use std::mem::take;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use foldhash::fast::FixedState;
use grid_kit::threads::share;
use itertools::Itertools;

use super::{Halt, Plan, Search};
use crate::engine::advance::{Advance, Work};
use crate::tree::collect::Results;
use crate::tree::store::Id;
use crate::tree::writer::{Shared, Spares};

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

pub(super) enum Role<'a, 'r> {
    Leader(Leader<'a, 'r>),
    Worker { shift: &'a Shift, stop_at: Work },
}

pub(super) struct Leader<'a, 'r> {
    run: &'a mut Advance<'r>,
    give_up_at: Work,
    /// For each worker.
    spares: Vec<Spares>,
    /// The work that a square of each level has lately taken.
    costs: Vec<Work>,
}

impl<'a, 'r> Role<'a, 'r> {
    pub(super) fn leader(run: &'a mut Advance<'r>, give_up_at: Work, level: u32) -> Self {
        let costs = vec![0; level as usize + 1];
        Self::Leader(Leader { run, give_up_at, spares: Vec::new(), costs })
    }
}

pub(super) struct Shift {
    squares: Vec<Id>,
    level: u32,
    workers: usize,
    /// How many squares have been taken.
    taken: AtomicUsize,
    is_ending: AtomicBool,
    work: AtomicU64,
}

impl Shift {
    /// The next squares: many at first, and fewer towards the end. Neighbours, which need the same parts, come together.
    fn take(&self) -> Option<&[Id]> {
        let len = self.squares.len();
        let after = |at: usize| len.min(at + FEWEST_TAKEN.max((len - at) / (2 * self.workers)));
        let at = self.taken.fetch_update(Relaxed, Relaxed, |at| (at < len).then(|| after(at)));
        at.ok().map(|at| &self.squares[at..after(at)])
    }

    /// One worker's part.
    fn work(&self, store: &Shared, plan: Plan, spares: &mut Spares) {
        // A unit of work takes about a byte. A collection loses unfinished work, so a shift must not fill the memory.
        let stop_at = SHIFT.min((plan.max_memory / 8 / self.workers) as Work);
        let role = Role::Worker { shift: self, stop_at };
        let mut search = Search::new(store.writer(take(spares)), plan, role);
        while let Some(squares) = self.take() {
            search.pinned.clear();
            search.pinned.extend(squares);
            if search.results(0, self.level).is_err() {
                break;
            }
        }
        self.is_ending.store(true, Relaxed);
        self.work.fetch_add(search.work, Relaxed);
        *spares = search.store.into_spares();
    }
}

impl Search<'_, '_> {
    /// Has workers solve some or all of the squares in `waiting[first..]`, if they are worth it.
    #[inline]
    pub(super) fn share_out(&mut self, first: usize, level: u32) -> Result<(), Halt> {
        let count = self.waiting.len() - first;
        let Role::Leader(Leader { costs, .. }) = &self.role else { return Ok(()) };
        let by_work = usize::try_from(count as Work * costs[level as usize] / WORK_PER_WORKER);
        let wanted = (count / SQUARES_PER_WORKER).min(by_work.unwrap_or(usize::MAX));
        match self.plan.stepper.threads_for(wanted) {
            1 => Ok(()),
            most => self.run_shift(first, level, most),
        }
    }

    fn run_shift(&mut self, first: usize, level: u32, most_workers: usize) -> Result<(), Halt> {
        let (Role::Leader(Leader { spares, .. }), Some(store)) =
            (&mut self.role, self.store.store_mut())
        else {
            return Ok(());
        };
        let squares = self.waiting[first..].iter().map(|&at| self.pinned[at]);
        let squares = squares.unique_with_hasher(FixedState::default()).collect_vec();
        let (plan, free) = (self.plan, self.plan.max_memory.saturating_sub(store.bytes()));
        let workers =
            most_workers.min(squares.len() / SQUARES_PER_WORKER).min(free / BYTES_PER_WORKER);
        // If the system has no room for a shift, it may still have some for the leader.
        let Some(Ok(store)) = (workers > 1).then(|| Shared::new(store, free, workers)) else {
            return Ok(());
        };
        let (taken, is_ending, work) = Default::default();
        let shift = Shift { squares, level, workers, taken, is_ending, work };
        spares.resize(spares.len().max(workers), Spares::default());
        share(workers, spares[..workers].iter_mut(), |spares| shift.work(&store, plan, spares));
        drop(store);
        self.pause(shift.work.into_inner())
    }

    /// Notes that `count` squares of this level took all the work since `before`.
    #[inline]
    pub(super) fn note_cost(&mut self, level: u32, count: usize, before: Work) {
        if let (Role::Leader(Leader { costs, .. }), 1..) = (&mut self.role, count) {
            let cost = &mut costs[level as usize];
            *cost = cost.midpoint((self.work - before) / count as Work);
        }
    }

    /// Counts work. This is the one point at which a search may be stopped or have its garbage collected.
    #[inline]
    pub(super) fn pause(&mut self, work: Work) -> Result<(), Halt> {
        self.work += work;
        let Leader { run, give_up_at, .. } = match &mut self.role {
            Role::Leader(leader) => leader,
            Role::Worker { shift, stop_at } => {
                if shift.is_ending.load(Relaxed) {
                    *stop_at = (self.work + GRACE).min(*stop_at);
                }
                return if self.work > *stop_at { Err(Halt::OverBudget) } else { Ok(()) };
            }
        };
        run.spend(self.work - run.work, 0, self.store.bytes()).map_err(|_| Halt::Cancelled)?;
        if run.work > *give_up_at {
            return Err(Halt::OverBudget);
        } else if let Some(lookout) = &mut run.lookout
            && let Some(halt) = lookout.look(&self.store, &self.plan, run.work)
        {
            return Err(halt);
        }
        if self.store.bytes() > self.plan.max_memory { self.make_room() } else { Ok(()) }
    }

    #[cold]
    fn make_room(&mut self) -> Result<(), Halt> {
        if let (Role::Leader(leader), Some(store)) = (&mut self.role, self.store.store_mut()) {
            leader.spares.clear();
            // A collection must free a good share of the memory, or the search would do little else.
            for (results, eighths) in [(Results::Follow, 5), (Results::Forget, 7)] {
                store.collect(&mut self.pinned, results);
                if store.bytes() <= self.plan.max_memory / 8 * eighths {
                    return Ok(());
                }
            }
        }
        Err(Halt::Full)
    }
}
