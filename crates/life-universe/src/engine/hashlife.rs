//! HashLife: each distinct square's future is worked out once.
//!
//! Nothing travels faster than a cell a generation, so a square `4n` wide determines its middle, `2n`
//! wide, for `n` generations. That middle is the square's *result*:
//!
//! ```text
//! result(square):
//!     if it is remembered, return it
//!     if the square is 64x64, step it in the kernel
//!     nine = the results of nine overlapping half-size squares       n / 2 generations on
//!     four = the results of the four squares that those make up      n generations on
//!     remember and return the square made of four
//! ```
//!
//! For a step of fewer than `n` generations, `nine` are plain middles and only `four` move in time.
//! Any number of generations is a sum of such steps.
//!
//! The time goes on cache misses, so look-ups are made in batches whose misses overlap. Garbage may
//! be collected in the midst of the recursion. That renumbers every square, so each call keeps the
//! ids that it still needs in `pinned`.

use life_kernel::Stepper;

use super::{Run, Work};
use crate::Error;
use crate::error::Full;
use crate::tree::leaf::{LEAF_LEVEL, SIDE, crop, gather};
use crate::tree::store::{EMPTY, Id, Store};
use crate::tree::table::Item;
use crate::tree::{Results, Tree};

/// The level of the squares that the kernel steps.
const BLOCK_LEVEL: u32 = LEAF_LEVEL + 1;

const NODE_WORK: Work = 250;
const BLOCK_WORK: Work = 400;

pub(super) fn run(tree: &mut Tree, stepper: &Stepper, run: &mut Run) -> Result<(), Error> {
    let mut steps = Steps::new(run);
    while let Some(exponent) = steps.next(run) {
        step(tree, stepper, run, exponent, Work::MAX)?;
    }
    Ok(())
}

/// The sizes of a run's steps. They double, so that there is progress to report and to keep.
pub(super) struct Steps {
    first: u64,
    taken: u64,
}

impl Steps {
    pub(super) fn new(run: &Run) -> Self {
        Self { first: run.left().bits().saturating_sub(9).clamp(4, 12), taken: 0 }
    }

    /// The exponent of the next step: 1, 1, 2, 4, ... times the first, and never past the end.
    pub(super) fn next(&mut self, run: &Run) -> Option<u32> {
        let exponent =
            (self.first + self.taken.saturating_sub(1)).min(run.left().bits().checked_sub(1)?);
        self.taken += 1;
        exponent.try_into().ok()
    }
}

/// Advances by `2^exponent` generations, unless that takes more than `budget`. Says which.
pub(super) fn step(
    tree: &mut Tree,
    stepper: &Stepper,
    run: &mut Run,
    exponent: u32,
    budget: Work,
) -> Result<bool, Error> {
    // The pattern must start in the middle quarter and have no time to leave the middle half.
    tree.grow_to((tree.level + 2).max(exponent + 3))?;
    let mut search = Search {
        store: &mut tree.store,
        stepper,
        pinned: vec![tree.root],
        pace: exponent + 1,
        max_memory: tree.max_memory,
        give_up_at: run.work.saturating_add(budget),
        run,
    };
    let outcome = search.results::<1>(0, tree.level);
    tree.root = search.pinned[0];
    if outcome.is_ok() {
        tree.level -= 1;
        run.done += num_bigint::BigUint::ONE << exponent;
    }
    tree.trim()?;
    match outcome {
        Ok(()) => Ok(true),
        Err(Halt::OverBudget) => Ok(false),
        Err(Halt::Full) => Err(Error::OutOfMemory),
        Err(Halt::Cancelled) => Err(Error::Cancelled),
    }
}

enum Halt {
    Full,
    Cancelled,
    OverBudget,
}

impl From<Full> for Halt {
    fn from(_: Full) -> Self {
        Self::Full
    }
}

struct Search<'a, 'r> {
    store: &'a mut Store,
    stepper: &'a Stepper,
    run: &'a mut Run<'r>,
    pinned: Vec<Id>,
    /// One more than the exponent of the step.
    pace: u32,
    max_memory: usize,
    give_up_at: Work,
}

impl Search<'_, '_> {
    /// Replaces the `N` squares of this `level` at `pinned[at..]` with their results.
    #[inline]
    fn results<const N: usize>(&mut self, at: usize, level: u32) -> Result<(), Halt> {
        let pace = self.pace.min(level - 1);
        let mut unknown = 0u32;
        for (i, id) in self.pinned[at..][..N].iter_mut().enumerate() {
            let node = self.store.node(*id);
            let is_known = node.pace == pace || *id == EMPTY;
            *id = std::hint::select_unpredictable(is_known, node.result, *id);
            unknown |= u32::from(!is_known) << i;
        }
        if unknown == 0 {
            return Ok(());
        } else if level == BLOCK_LEVEL {
            return self.step_blocks(at, unknown, pace);
        }
        for i in members(unknown) {
            // An earlier square of the batch may have been this same one.
            let node = self.store.node(self.pinned[at + i]);
            self.pinned[at + i] =
                if node.pace == pace { node.result } else { self.solve(at + i, level, pace)? };
        }
        Ok(())
    }

    /// Works out and remembers the result of the square at `pinned[at]`.
    fn solve(&mut self, at: usize, level: u32, pace: u32) -> Result<Id, Halt> {
        self.pause()?;
        let frame = self.pinned.len();
        let quad @ [nw, ne, sw, se] = self.store.children(self.pinned[at]);
        let ninths = self.store.ninths(quad);
        if pace == level - 1 {
            let between = [ninths[1], ninths[3], ninths[4], ninths[5], ninths[7]];
            let [north, west, middle, east, south] = self.store.join_all(between)?;
            self.pinned.extend_from_slice(&[nw, north, ne, west, middle, east, sw, south, se]);
            self.results::<9>(frame, level - 1)?;
        } else {
            for ninth in ninths {
                self.pinned.push(self.store.middle(ninth, level - 1)?);
            }
        }

        let nine = &mut self.pinned[frame..][..9];
        let around = |i: usize| [nine[i], nine[i + 1], nine[i + 3], nine[i + 4]];
        let four = self.store.join_all([around(0), around(1), around(3), around(4)])?;
        nine[..4].copy_from_slice(&four);
        self.pinned.truncate(frame + 4);
        self.results::<4>(frame, level - 1)?;

        let four = &self.pinned[frame..][..4];
        let result = self.store.join([four[0], four[1], four[2], four[3]])?;
        self.pinned.truncate(frame);
        self.store.remember(self.pinned[at], pace, result);
        Ok(result)
    }

    /// The base case, for the 64x64 squares at `pinned[at + i]` for each bit `i` of `which`.
    fn step_blocks(&mut self, at: usize, which: u32, pace: u32) -> Result<(), Halt> {
        for i in members(which) {
            for leaf in self.store.children(self.pinned[at + i]) {
                self.store.prefetch_leaf(leaf);
            }
        }
        for i in members(which) {
            let id = self.pinned[at + i];
            let leaves = self.store.leaves(self.store.children(id));
            let (leaf, hash) = self.stepper.advance_block(
                1 << (pace - 1),
                #[inline(always)]
                || gather(leaves),
                #[inline(always)]
                |block| {
                    let leaf = crop(block, SIDE / 2, SIDE / 2);
                    (leaf, leaf.hash())
                },
            );
            self.store.prefetch_leaf_slot(hash);
            let result = self.store.add_hashed_leaf(&leaf, hash)?;
            self.store.remember(id, pace, result);
            self.pinned[at + i] = result;
            self.run.work += BLOCK_WORK;
        }
        Ok(())
    }

    /// The one point at which a search may be stopped or have its garbage collected.
    #[inline]
    fn pause(&mut self) -> Result<(), Halt> {
        self.run.spend(NODE_WORK, 0).map_err(|_| Halt::Cancelled)?;
        if self.run.work > self.give_up_at {
            return Err(Halt::OverBudget);
        }
        if self.store.bytes() > self.max_memory { self.make_room() } else { Ok(()) }
    }

    #[cold]
    fn make_room(&mut self) -> Result<(), Halt> {
        // A collection must free a good share of the memory, or the search would do little else.
        for (results, eighths) in [(Results::Follow, 5), (Results::Forget, 7)] {
            self.store.collect(&mut self.pinned, results)?;
            if self.store.bytes() <= self.max_memory / 8 * eighths {
                return Ok(());
            }
        }
        Err(Halt::Full)
    }
}

/// The positions of the set bits.
pub(super) fn members(bits: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut rest = bits.into();
    std::iter::from_fn(move || {
        let lowest = (rest != 0).then(|| rest.trailing_zeros())?;
        rest &= rest - 1;
        Some(lowest as usize)
    })
}
