//! One step of HashLife.
//!
//! Nothing travels faster than a cell a generation, so a square `4n` wide determines its middle, `2n` wide, for
//! `n` generations. That middle is the square's *result*:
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
//!
//! Written so, each square is a chain of seven or so cache misses, each waiting on the last. But the squares of one
//! level depend only on the level below, and never on each other. So we do each line for a whole batch of squares
//! before the next line. The work is the same, and the misses of a batch overlap:
//!
//! ```text
//! results(squares):                                          Search::answer
//!     replace each that is remembered with its result
//!     for each batch of the rest:
//!         cut every square of the batch into nine            Search::solve
//!         results(all of those)
//!         join each nine into four
//!         results(all of those)
//!         join each four into one
//!         remember them
//! ```
//!
//! That is all of HashLife. Whatever else is here speaks of layers, and is idle until `streamlife` is called for.

use std::hint::select_unpredictable;
use std::mem::replace;

use grid_kit::set_bits;
use num_bigint::BigUint;

use super::crew::{Halt, Role, Shift};
use crate::bits::mask_of;
use crate::engine::advance::{Advance, Work};
use crate::engine::stack::lines::Lines;
use crate::engine::stack::plan::Plan;
use crate::engine::stack::{BLOCK_LEVEL, BLOCK_WORK, NODE_WORK, Stack};
use crate::engine::streamlife::{Advice, FLAT_LEVEL, Lookout};
use crate::tree::Tree;
use crate::tree::key::Key;
use crate::tree::leaf::LEAF_LEVEL;
use crate::tree::store::{EMPTY, Id, OVERLAY_BIT};
use crate::tree::writer::Writer;

/// Replaces an entry of `waiting` once that square's result is known.
const SETTLED: usize = usize::MAX;

/// The root's result for a step of `2^exponent` generations, if that takes no more than `budget`.
///
/// The streams along `layered` are kept in layers. Each time that `lookout` names another line, the step starts again.
pub(super) fn result(
    tree: &mut Tree,
    run: &mut Advance,
    exponent: u32,
    budget: Work,
    layered: Lines,
    mut lookout: Option<&mut Lookout>,
) -> Result<Id, Halt> {
    let give_up_at = run.work.saturating_add(budget);
    let mut plan = Plan {
        stepper: run.stepper(),
        exponent,
        is_space_lit: run.is_space_lit(),
        layered,
        skips_splitting: false,
        max_memory: tree.max_memory,
    };
    loop {
        let (work, level) = (run.work, tree.level);
        if let Some(lookout) = &mut lookout {
            let ahead = run.left() / (&run.done + (BigUint::ONE << exponent));
            lookout.restart(&tree.store, work, ahead.try_into().unwrap_or(Work::MAX));
        }
        // One copy of the root is replaced with its result, and the other follows it through collections.
        let stack = Stack::new(Writer::sole(&mut tree.store), plan);
        let stack = Stack { pinned: vec![tree.root; 2], work, ..stack };
        let role = Role::leader(run, lookout.as_deref_mut(), give_up_at, level);
        let mut search = Search { stack, role, waiting: Vec::new() };
        let outcome = search.results(1, level).and_then(|()| search.flatten(1, level - 1));
        tree.root = search.stack.pinned[0];
        match outcome {
            Err(Halt::Advised(Advice::Layer(line))) => plan.layered.0 |= line.0,
            outcome => return outcome.map(|()| search.stack.pinned[1]),
        }
    }
}

/// Solves the squares of a shift until none is left or it is time to stop. Returns the work done.
fn work_shift(stack: Stack, shift: &Shift) -> Work {
    let mut search = Search { stack, role: Role::worker(shift), waiting: Vec::new() };
    while let Some(squares) = shift.take() {
        search.stack.pinned.clear();
        search.stack.pinned.extend(squares);
        if search.results(0, shift.level).is_err() {
            break;
        }
    }
    search.stack.work
}

/// One thread's part in a search.
struct Search<'a, 'r> {
    stack: Stack<'a>,
    role: Role<'a, 'r>,
    /// Positions in `pinned` of squares that await their results, level above level.
    waiting: Vec<usize>,
}

impl Search<'_, '_> {
    /// Replaces the squares of this `level` in `pinned[start..]` with their results.
    fn results(&mut self, start: usize, level: u32) -> Result<(), Halt> {
        if level == FLAT_LEVEL {
            self.flatten(start, level)?;
        }
        self.answer::<false>(start, level)
    }

    /// Replaces each overlay in `pinned[start..]` with a plain square that has the cells of both its layers.
    fn flatten(&mut self, start: usize, level: u32) -> Result<(), Halt> {
        if self.stack.plan.has_layers() { self.answer::<true>(start, level) } else { Ok(()) }
    }

    /// What [`Self::results`] and [`Self::flatten`] share: recalling what is known, and finding the rest in batches.
    fn answer<const FLATTEN: bool>(&mut self, start: usize, level: u32) -> Result<(), Halt> {
        let key = if FLATTEN { Key::FLATTENED } else { self.stack.plan.key(level) };
        let is_known = key.is_answered_by();
        let (first, end, before) = (self.waiting.len(), self.stack.pinned.len(), self.stack.work);
        for (from, ids) in (start..).step_by(64).zip(self.stack.pinned[start..].chunks_mut(64)) {
            let memo_of = self.stack.store.memos();
            let unknown = mask_of(ids.iter_mut().map(|id| {
                // An empty square is its own answer, and so is a plain one when flattening.
                let asked = if FLATTEN && *id & OVERLAY_BIT == 0 { EMPTY } else { *id };
                let memo = memo_of(asked);
                *id = select_unpredictable(is_known(memo.key), memo.result, *id);
                !is_known(memo.key) && asked != EMPTY
            }));
            self.waiting.extend(set_bits(unknown).map(|at| from + at));
        }
        if !FLATTEN {
            self.role.share_out(&mut self.stack, &self.waiting[first..], level, work_shift)?;
        }

        let may_move =
            !FLATTEN && self.stack.plan.has_layers() && self.stack.plan.is_full_step(level);
        for from in (first..self.waiting.len()).step_by(self.stack.plan.batch_size()) {
            let batch = from..self.waiting.len().min(from + self.stack.plan.batch_size());
            // A square may be here twice, or have been solved by an earlier batch or another thread.
            for entry in batch.clone() {
                let id = self.stack.pinned[self.waiting[entry]];
                let memo = self.stack.store.memo(id);
                if is_known(memo.key) {
                    self.stack.pinned[replace(&mut self.waiting[entry], SETTLED)] = memo.result;
                } else if self.stack.pinned[end..].contains(&id) {
                    // It is in the batch already.
                } else if may_move && let Some(result) = self.stack.move_streams(id, level)? {
                    self.stack.store.remember(id, key, result);
                    self.stack.pinned[replace(&mut self.waiting[entry], SETTLED)] = result;
                } else {
                    self.stack.store.prefetch_children(id);
                    self.stack.pinned.push(id);
                }
            }
            if let count @ 1.. = self.stack.pinned.len() - end {
                let each = if level == BLOCK_LEVEL { BLOCK_WORK } else { NODE_WORK };
                self.role.pause(&mut self.stack, count as Work * each)?;
                if FLATTEN { self.merge_layers(end, level) } else { self.solve(end, level) }?;
                let (squares, results) = self.stack.pinned[end..].split_at(count);
                for (&id, &result) in squares.iter().zip(results) {
                    self.stack.store.remember(id, key, result);
                }
                self.stack.pinned.truncate(end);
            }
            let memo_of = self.stack.store.memos();
            for &at in self.waiting[batch].iter().filter(|&&at| at != SETTLED) {
                self.stack.pinned[at] = memo_of(self.stack.pinned[at]).result;
            }
        }
        if !FLATTEN {
            self.role.note_cost(level, self.waiting.len() - first, self.stack.work - before);
        }
        self.waiting.truncate(first);
        Ok(())
    }

    /// Pushes the result of each square in `pinned[start..]`.
    fn solve(&mut self, start: usize, level: u32) -> Result<(), Halt> {
        let end = self.stack.pinned.len();
        if level == BLOCK_LEVEL {
            self.stack.step_blocks(start)?;
            return Ok(self.stack.split_leaves(start, end)?);
        }
        self.stack.pinned.extend_from_within(start..);
        if !self.stack.plan.is_full_step(level) {
            self.stack.in_each_layer(end, |stack, end| stack.cut_into_middles(end, level))?;
        } else if self.stack.plan.has_layers() && level <= FLAT_LEVEL {
            // The nine results are flattened at once, so only the last four are worth splitting into layers.
            self.stack.cut_into_ninths(end)?;
            let skipped = replace(&mut self.stack.plan.skips_splitting, true);
            self.results(end, level - 1)?;
            self.stack.plan.skips_splitting = skipped;
            self.flatten(end, level - 2)?;
        } else {
            self.stack.in_each_layer(end, Stack::cut_into_ninths)?;
            self.results(end, level - 1)?;
        }
        self.stack.in_each_layer(end, Stack::join_nine_into_four)?;
        self.results(end, level - 1)?;
        Ok(self.stack.in_each_layer(end, Stack::join_four)?)
    }

    /// Pushes the plain form of each overlay in `pinned[start..]`.
    fn merge_layers(&mut self, start: usize, level: u32) -> Result<(), Halt> {
        if level == LEAF_LEVEL {
            return Ok(self.stack.merge_leaves(start)?);
        }
        let end = self.stack.pinned.len();
        self.stack.push_quarters(start)?;
        self.flatten(end, level - 1)?;
        Ok(self.stack.join_four(end)?)
    }
}
