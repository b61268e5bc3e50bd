//! The squares that a search is working on, and the ways to cut, join and step a whole batch of them.
//!
//! Garbage may be collected in the midst of a search, and that renumbers every square. So the ids in use are all
//! on one stack, `pinned`, which the collector updates. A batch is the top of that stack, from some `start` on.

pub(super) mod lines;
pub(super) mod plan;

use self::plan::Plan;
use super::advance::Work;
use crate::error::Full;
use crate::tree::leaf::{EMPTY_LEAF, LEAF_LEVEL, Leaf, SIDE, crop, gather};
use crate::tree::store::{EMPTY, Id, Quad};
use crate::tree::table::{Batch, Item};
use crate::tree::writer::Writer;

/// The level of the squares that the kernel steps.
pub(super) const BLOCK_LEVEL: u32 = LEAF_LEVEL + 1;

/// The work of solving a square above that level, and one of it.
pub(super) const NODE_WORK: Work = 200;
pub(super) const BLOCK_WORK: Work = 450;

/// Each thread of a search has one.
pub(super) struct Stack<'a> {
    pub(super) store: Writer<'a>,
    pub(super) plan: Plan<'a>,
    pub(super) pinned: Vec<Id>,
    /// Squares that are queued to be added to the store together.
    pub(super) nodes: Batch<Quad>,
    pub(super) leaves: Batch<Leaf>,
    /// The work of the run so far, or of a worker's shift.
    pub(super) work: Work,
}

impl<'a> Stack<'a> {
    pub(super) fn new(store: Writer<'a>, plan: Plan<'a>) -> Self {
        let (pinned, nodes, leaves) = Default::default();
        Self { store, plan, pinned, nodes, leaves, work: 0 }
    }

    /// Replaces each square in `pinned[start..]` with its nine overlapping parts.
    pub(super) fn cut_into_ninths(&mut self, start: usize) -> Result<(), Full> {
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
    pub(super) fn cut_into_middles(&mut self, start: usize, level: u32) -> Result<(), Full> {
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
    pub(super) fn join_nine_into_four(&mut self, start: usize) -> Result<(), Full> {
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
    pub(super) fn join_four(&mut self, start: usize) -> Result<(), Full> {
        let store = &*self.store;
        for &quad in self.pinned[start..].as_chunks().0 {
            store.queue_node(&mut self.nodes, quad);
        }
        self.pinned.truncate(start);
        self.store.add_nodes(&mut self.nodes, &mut self.pinned)
    }

    /// The base case: pushes the result of each 64x64 square in `pinned[start..]`.
    pub(super) fn step_blocks(&mut self, start: usize) -> Result<(), Full> {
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
