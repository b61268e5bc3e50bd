//! HashLife's recursion, a batch of squares at a time.
//!
//! Solving one square is a chain of seven or so cache misses, each waiting on the last. But squares
//! of one level depend only on the level below and never on each other. So each stage is done for a
//! whole batch before the next begins, and the misses of the batch overlap. The work is the same.
//!
//! Garbage may be collected in the midst of the recursion. That renumbers every square, so the ids
//! in use are all on one stack, `pinned`, which the collector updates.
//!
//! `crew` shares a search among threads, and `overlay` makes it StreamLife.

mod crew;
mod lanes;
mod lookout;
mod overlay;
mod plan;
mod ships;
#[cfg(test)]
mod tests;

use std::hint::select_unpredictable;
use std::mem::replace;

use grid_kit::set_bits;
use num_bigint::BigUint;

use self::crew::Role;
pub(super) use self::lookout::Lookout;
use self::plan::Plan;
use self::ships::Lines;
use super::advance::{Advance, Work};
use crate::bits::mask_of;
use crate::error::Full;
use crate::tree::Tree;
use crate::tree::leaf::{EMPTY_LEAF, LEAF_LEVEL, Leaf, SIDE, crop, gather};
use crate::tree::store::{EMPTY, Id, Memo, OVERLAY_BIT, Quad};
use crate::tree::table::{Batch, Item};
use crate::tree::writer::Writer;

/// The level of the squares that the kernel steps.
const BLOCK_LEVEL: u32 = LEAF_LEVEL + 1;

/// Replaces an entry of `waiting` once that square's result is known.
const SETTLED: usize = usize::MAX;

const NODE_WORK: Work = 200;
const BLOCK_WORK: Work = 450;

pub(super) enum Halt {
    Full,
    Cancelled,
    OverBudget,
    /// The search is spending its time on streams that pass each other along this line.
    Streams(Lines),
    /// Parting streams has just been found to pay. That costs the same for a step of any length, so take long ones.
    StepTooShort,
}

impl From<Full> for Halt {
    fn from(_: Full) -> Self {
        Self::Full
    }
}

/// The root's result for a step of `2^exponent` generations, if that takes no more than `budget`.
///
/// The step starts as plain HashLife, and starts again as StreamLife if that turns out to pay.
pub(super) fn result(
    tree: &mut Tree,
    run: &mut Advance,
    exponent: u32,
    budget: Work,
) -> Result<Id, Halt> {
    result_from(Lines::NONE, tree, run, exponent, budget)
}

fn result_from(
    parted: Lines,
    tree: &mut Tree,
    run: &mut Advance,
    exponent: u32,
    budget: Work,
) -> Result<Id, Halt> {
    let give_up_at = run.work.saturating_add(budget);
    let mut plan = Plan {
        stepper: run.stepper(),
        exponent,
        is_space_lit: run.is_space_lit(),
        parted,
        is_parting_moot: false,
        max_memory: tree.max_memory,
    };
    loop {
        let (work, level) = (run.work, tree.level);
        let ahead = run.left() / (&run.done + (BigUint::ONE << exponent));
        if let Some(lookout) = &mut run.lookout {
            lookout.restart(&tree.store, work, ahead.try_into().unwrap_or(Work::MAX));
        }
        let (store, role) = (Writer::sole(&mut tree.store), Role::leader(run, give_up_at, level));
        let mut search =
            Search { pinned: vec![tree.root; 2], work, ..Search::new(store, plan, role) };
        let outcome = search.results(1, level).and_then(|()| search.flatten(1, level - 1));
        tree.root = search.pinned[0];
        match outcome {
            Err(Halt::Streams(line)) => plan.parted.0 |= line.0,
            outcome => return outcome.map(|()| search.pinned[1]),
        }
    }
}

/// One thread's part in a search.
struct Search<'a, 'r> {
    store: Writer<'a>,
    plan: Plan<'a>,
    role: Role<'a, 'r>,
    pinned: Vec<Id>,
    /// Positions in `pinned` of squares that await their results, level above level.
    waiting: Vec<usize>,
    nodes: Batch<Quad>,
    leaves: Batch<Leaf>,
    /// The work of the run so far, or of a worker's shift.
    work: Work,
}

impl<'a, 'r> Search<'a, 'r> {
    fn new(store: Writer<'a>, plan: Plan<'a>, role: Role<'a, 'r>) -> Self {
        let (pinned, waiting, nodes, leaves) = Default::default();
        Self { store, plan, role, pinned, waiting, nodes, leaves, work: 0 }
    }

    /// Replaces the squares of this `level` in `pinned[start..]` with their results.
    fn results(&mut self, start: usize, level: u32) -> Result<(), Halt> {
        if level == overlay::FLAT_LEVEL {
            self.flatten(start, level)?;
        }
        self.answer::<false>(start, level)
    }

    /// Replaces each overlay in `pinned[start..]` with a plain square that has the cells of both its layers.
    fn flatten(&mut self, start: usize, level: u32) -> Result<(), Halt> {
        if self.plan.parts_streams() { self.answer::<true>(start, level) } else { Ok(()) }
    }

    /// What [`Self::results`] and [`Self::flatten`] share: recalling what is known, and finding the rest in batches.
    fn answer<const FLATTEN: bool>(&mut self, start: usize, level: u32) -> Result<(), Halt> {
        let (step, ignored) = if FLATTEN { (overlay::FLATTENED, 0) } else { self.plan.step(level) };
        let is_known = |memo: Memo| (memo.step ^ step) & !ignored == 0;
        let (first, end, before) = (self.waiting.len(), self.pinned.len(), self.work);
        for (from, ids) in (start..).step_by(64).zip(self.pinned[start..].chunks_mut(64)) {
            let memo_of = self.store.memos();
            let unknown = mask_of(ids.iter_mut().map(|id| {
                let asked = if FLATTEN && *id & OVERLAY_BIT == 0 { EMPTY } else { *id };
                let memo = memo_of(asked);
                *id = select_unpredictable(is_known(memo), memo.result, *id);
                !is_known(memo) && asked != EMPTY
            }));
            self.waiting.extend(set_bits(unknown).map(|at| from + at));
        }
        if !FLATTEN {
            self.share_out(first, level)?;
        }

        let may_move = !FLATTEN && self.plan.parts_streams() && self.plan.is_full_step(level);
        for from in (first..self.waiting.len()).step_by(self.plan.batch_size()) {
            let batch = from..self.waiting.len().min(from + self.plan.batch_size());
            // A square may be here twice, or have been solved by an earlier batch or another thread.
            for entry in batch.clone() {
                let id = self.pinned[self.waiting[entry]];
                let memo = self.store.memo(id);
                if is_known(memo) {
                    self.pinned[replace(&mut self.waiting[entry], SETTLED)] = memo.result;
                } else if self.pinned[end..].contains(&id) {
                } else if may_move && let Some(result) = self.move_streams(id, level)? {
                    self.store.remember(id, step, result);
                    self.pinned[replace(&mut self.waiting[entry], SETTLED)] = result;
                } else {
                    self.store.prefetch_children(id);
                    self.pinned.push(id);
                }
            }
            if let count @ 1.. = self.pinned.len() - end {
                self.pause(
                    count as Work * if level == BLOCK_LEVEL { BLOCK_WORK } else { NODE_WORK },
                )?;
                if FLATTEN { self.merge_layers(end, level) } else { self.solve(end, level) }?;
                let (squares, results) = self.pinned[end..].split_at(count);
                for (&id, &result) in squares.iter().zip(results) {
                    self.store.remember(id, step, result);
                }
                self.pinned.truncate(end);
            }
            let memo_of = self.store.memos();
            for &at in self.waiting[batch].iter().filter(|&&at| at != SETTLED) {
                self.pinned[at] = memo_of(self.pinned[at]).result;
            }
        }
        if !FLATTEN {
            self.note_cost(level, self.waiting.len() - first, before);
        }
        self.waiting.truncate(first);
        Ok(())
    }

    /// Pushes the result of each square in `pinned[start..]`.
    fn solve(&mut self, start: usize, level: u32) -> Result<(), Halt> {
        let end = self.pinned.len();
        if level == BLOCK_LEVEL {
            self.step_blocks(start)?;
            return Ok(self.part_leaves(start, end)?);
        }
        self.pinned.extend_from_within(start..);
        if !self.plan.is_full_step(level) {
            self.in_each_layer(end, |search, end| search.cut_into_middles(end, level))?;
        } else if self.plan.parts_streams() && level <= overlay::FLAT_LEVEL {
            self.cut_into_ninths(end)?;
            let was_moot = replace(&mut self.plan.is_parting_moot, true);
            self.results(end, level - 1)?;
            self.plan.is_parting_moot = was_moot;
            self.flatten(end, level - 2)?;
        } else {
            self.in_each_layer(end, Self::cut_into_ninths)?;
            self.results(end, level - 1)?;
        }
        self.in_each_layer(end, Self::join_nine_into_four)?;
        self.results(end, level - 1)?;
        Ok(self.in_each_layer(end, Self::join_four)?)
    }

    /// Replaces each square in `pinned[start..]` with its nine overlapping parts.
    fn cut_into_ninths(&mut self, start: usize) -> Result<(), Full> {
        let end = self.pinned.len();
        // The corners are the square's own children, and need no look-up.
        let store = &*self.store;
        for &id in &self.pinned[start..] {
            let [_, north, _, west, middle, east, _, south, _] = store.ninths(store.children(id));
            store.queue_nodes(&mut self.nodes, [north, west, middle, east, south]);
        }
        self.store.add_nodes(&mut self.nodes, &mut self.pinned)?;
        // Add the four corners to each square's five parts, in place. Going backwards overwrites nothing unread.
        self.pinned.resize(end + 9 * (end - start), EMPTY);
        let (squares, parts) = self.pinned[start..].split_at_mut(end - start);
        for (i, &id) in squares.iter().enumerate().rev() {
            let [nw, ne, sw, se] = self.store.children(id);
            let [north, west, middle, east, south] = parts.as_chunks().0[i];
            parts.as_chunks_mut().0[i] = [nw, north, ne, west, middle, east, sw, south, se];
        }
        self.pinned.drain(start..end);
        Ok(())
    }

    /// Replaces each square in `pinned[start..]` with the middles of its nine parts.
    fn cut_into_middles(&mut self, start: usize, level: u32) -> Result<(), Full> {
        for at in start..self.pinned.len() {
            for ninth in self.store.ninths(self.store.children(self.pinned[at])) {
                if level - 1 == BLOCK_LEVEL {
                    let leaf = crop(&gather(self.store.leaves(ninth)), SIDE / 2, SIDE / 2);
                    self.store.queue_leaf(&mut self.leaves, leaf);
                } else {
                    self.store.queue_node(&mut self.nodes, self.store.ninths(ninth)[4]);
                }
            }
        }
        self.pinned.truncate(start);
        self.store.add_leaves(&mut self.leaves, &mut self.pinned)?;
        self.store.add_nodes(&mut self.nodes, &mut self.pinned)
    }

    /// Replaces each three by three squares in `pinned[start..]` with the four larger ones that they make.
    fn join_nine_into_four(&mut self, start: usize) -> Result<(), Full> {
        let store = &*self.store;
        for &[a, b, c, d, e, f, g, h, i] in self.pinned[start..].as_chunks().0 {
            store.queue_nodes(
                &mut self.nodes,
                [[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]],
            );
        }
        self.pinned.truncate(start);
        self.store.add_nodes(&mut self.nodes, &mut self.pinned)
    }

    /// Replaces each two by two squares in `pinned[start..]` with one.
    fn join_four(&mut self, start: usize) -> Result<(), Full> {
        let store = &*self.store;
        for &quad in self.pinned[start..].as_chunks().0 {
            store.queue_node(&mut self.nodes, quad);
        }
        self.pinned.truncate(start);
        self.store.add_nodes(&mut self.nodes, &mut self.pinned)
    }

    /// The base case: pushes the result of each 64x64 square in `pinned[start..]`.
    fn step_blocks(&mut self, start: usize) -> Result<(), Full> {
        let (store, ids, batch) = (&*self.store, &self.pinned[start..], &mut self.leaves);
        batch.resize(ids.len(), (EMPTY_LEAF, 0));
        self.plan.stepper.advance_blocks(
            ids.len(),
            1 << self.plan.exponent.min(BLOCK_LEVEL - 2),
            #[inline(always)]
            |at| gather(store.leaves(store.children(ids[at]))),
            #[inline(always)]
            |at, block| {
                let leaf = crop(block, SIDE / 2, SIDE / 2);
                batch[at] = (leaf, leaf.hash());
                store.expect_leaf(batch[at].1);
            },
        );
        self.store.add_leaves(&mut self.leaves, &mut self.pinned)
    }
}
