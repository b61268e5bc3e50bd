//! StreamLife, Adam P. Goucher's variation of HashLife for streams of ships that pass each other.
//!
//! A square that holds two such streams is never seen twice, since every part of one meets every part of the
//! other. So the cells are kept in two *layers*: ships that go forward along a line in the upper, and all else in the
//! lower. A square with an upper layer is an *overlay*, a node that names its two layers.
//!
//! ```text
//! result(overlay):
//!     if its layers are streams that cannot touch, move each of them
//!     if it is small, flatten it, and find its result as HashLife does, parting the last leaves into layers
//!     otherwise go on as HashLife does, cutting and joining each layer by itself
//! ```
//!
//! A cell in the wrong layer costs only time, since `lanes` proves every move.

use std::array;

use itertools::izip;

use super::ships::{Motion, Velocity, opposite};
use super::{BLOCK_WORK, Halt, NODE_WORK, Search, lanes};
use crate::engine::advance::Work;
use crate::error::Full;
use crate::tree::leaf::{EMPTY_LEAF, LEAF_LEVEL, Leaf, SIDE, crop};
use crate::tree::store::{EMPTY, Id, OVERLAY_BIT, Quad};

/// Squares up to this level are flattened. A sixteenth of a larger one is a whole number of leaves.
pub(super) const FLAT_LEVEL: u32 = LEAF_LEVEL + 3;
/// The step in the memo of an overlay whose plain form is known.
pub(super) const FLATTENED: u32 = u32::MAX;

/// Set in the step of a memo that has a stream's result. The low bits tell its velocity.
const CARRIED: u32 = 1 << 22;

/// The node of an overlay. No square has such quarters.
fn node_of([lower, upper]: [Id; 2]) -> Quad {
    [lower, upper, OVERLAY_BIT, OVERLAY_BIT]
}

impl Search<'_, '_> {
    fn layers(&self, id: Id) -> [Id; 2] {
        if id & OVERLAY_BIT == 0 {
            return [id, EMPTY];
        }
        let [lower, upper, ..] = self.store.children(id);
        [lower, upper]
    }

    /// Applies `change`, which replaces the plain squares in `pinned[start..]` with others, to overlays too.
    #[inline]
    pub(super) fn in_each_layer(
        &mut self,
        start: usize,
        change: impl FnOnce(&mut Self, usize) -> Result<(), Full>,
    ) -> Result<(), Full> {
        let has_overlay = self.plan.parts_streams()
            && self.pinned[start..].iter().any(|id| id & OVERLAY_BIT != 0);
        if has_overlay {
            for at in start..self.pinned.len() {
                let [lower, upper] = self.layers(self.pinned[at]);
                self.pinned[at] = lower;
                self.pinned.push(upper);
            }
        }
        change(self, start)?;
        if has_overlay { self.lay_over(start) } else { Ok(()) }
    }

    /// Lays the second half of `pinned[start..]` over the first.
    fn lay_over(&mut self, start: usize) -> Result<(), Full> {
        let (middle, end) = (start.midpoint(self.pinned.len()), self.pinned.len());
        for (&lower, &upper) in izip!(&self.pinned[start..], &self.pinned[middle..]) {
            if upper != EMPTY {
                self.store.queue_node(&mut self.nodes, node_of([lower, upper]));
            }
        }
        self.store.add_nodes(&mut self.nodes, &mut self.pinned)?;
        let (squares, overlays) = self.pinned[start..].split_at_mut(end - start);
        let (lowers, uppers) = squares.split_at_mut(middle - start);
        let covered = izip!(lowers, uppers).filter(|(_, upper)| **upper != EMPTY);
        for ((square, _), overlay) in covered.zip(overlays) {
            *square = *overlay | OVERLAY_BIT;
        }
        self.pinned.truncate(middle);
        Ok(())
    }

    /// A square's result for its full step, if its layers are opposite streams that cannot touch.
    pub(super) fn move_streams(&mut self, id: Id, level: u32) -> Result<Option<Id>, Full> {
        if !(FLAT_LEVEL + 1..=lanes::MOST_LEVEL).contains(&level) {
            return Ok(None);
        }
        let [lower, upper] = self.layers(id);
        for (line, velocity) in self.plan.parted.each() {
            if let Some(forward) = self.lanes(upper, level, velocity)?
                && let Some(back) = self.lanes(lower, level, opposite(velocity))?
                && self.are_apart(forward, back)
            {
                self.work += NODE_WORK;
                let start = self.pinned.len();
                self.push_carried(lower, opposite(velocity), CARRIED | line.0)?;
                self.push_carried(upper, velocity, CARRIED | line.0 << 4)?;
                self.lay_over(start)?;
                return Ok(self.pinned.pop());
            }
        }
        Ok(None)
    }

    /// Pushes a stream's result: the eight by eight sixteenths that its full step brings to the middle. A ship
    /// crosses as many sixteenths in that time as it does cells in a period.
    fn push_carried(&mut self, id: Id, velocity: Velocity, step: u32) -> Result<(), Full> {
        let (store, start, memo) = (&*self.store, self.pinned.len(), self.store.memo(id));
        if memo.step == step || id == EMPTY {
            self.pinned.push(memo.result);
            return Ok(());
        }
        // In Z-order, in which every four in a row make a square.
        self.pinned.extend((0..64).map(|place| {
            let along =
                |axis: usize| place >> axis & 1 | place >> (axis + 1) & 2 | place >> (axis + 2) & 4;
            let [x, y] =
                array::from_fn(|axis| (4 - velocity[axis] + along(axis)).unsigned_abs() as usize);
            (0..4).rev().fold(id, |id, bit| store.children(id)[x >> bit & 1 | (y >> bit & 1) << 1])
        }));
        (0..3).try_for_each(|_| self.join_four(start))?;
        self.store.remember(id, step, self.pinned[start]);
        Ok(())
    }

    /// Parts the results in `pinned[end..]`, of the 64x64 squares in `pinned[start..end]`, into layers.
    pub(super) fn part_leaves(&mut self, start: usize, end: usize) -> Result<(), Full> {
        /// The periods that are left of a block's 16 generations, once its ships have been found.
        const REST: isize = 3;
        if !self.plan.parts_streams() || self.plan.is_parting_moot {
            return Ok(());
        }
        let (store, mut parted) = (&*self.store, Vec::new());
        for (at, (&block, &result)) in
            (end..).zip(izip!(&self.pinned[start..end], &self.pinned[end..]))
        {
            let (all, mut upper) = (store.leaf(result), EMPTY_LEAF);
            for (_, velocity) in self.plan.parted.each().filter(|_| result != EMPTY) {
                let ships =
                    Motion::of(self.plan.stepper, store.leaves(store.children(block)), velocity)
                        .ships;
                let [x, y] =
                    velocity.map(|speed| (SIDE / 2).wrapping_add_signed(-REST * speed as isize));
                let ships = crop(&ships, x, y);
                upper = array::from_fn(|y| upper[y] | ships[y] & all[y]);
            }
            if upper != EMPTY_LEAF {
                for layer in [array::from_fn(|y| all[y] ^ upper[y]), upper] {
                    store.queue_leaf(&mut self.leaves, layer);
                }
                parted.push(at);
            }
        }
        self.work += BLOCK_WORK * (end - start) as Work;
        let (mut layers, mut overlays) = (Vec::new(), Vec::new());
        self.store.add_leaves(&mut self.leaves, &mut layers)?;
        for &layers in layers.as_chunks().0 {
            self.store.queue_node(&mut self.nodes, node_of(layers));
        }
        self.store.add_nodes(&mut self.nodes, &mut overlays)?;
        for (at, overlay) in izip!(parted, overlays) {
            self.store.remember(overlay, FLATTENED, self.pinned[at]);
            self.pinned[at] = overlay | OVERLAY_BIT;
        }
        Ok(())
    }

    /// Pushes the plain form of each overlay in `pinned[start..]`.
    pub(super) fn merge_layers(&mut self, start: usize, level: u32) -> Result<(), Halt> {
        let end = self.pinned.len();
        if level == LEAF_LEVEL {
            for &id in &self.pinned[start..] {
                let [lower, upper] = self.layers(id).map(|id| self.store.leaf(id));
                let leaf: Leaf = array::from_fn(|y| lower[y] | upper[y]);
                self.store.queue_leaf(&mut self.leaves, leaf);
            }
            return Ok(self.store.add_leaves(&mut self.leaves, &mut self.pinned)?);
        }
        for layer in 0..2 {
            for at in start..end {
                self.pinned.extend(self.store.children(self.layers(self.pinned[at])[layer]));
            }
        }
        // A quarter with one layer is plain already.
        let (lowers, uppers) = self.pinned[end..].split_at_mut(4 * (end - start));
        for (lower, upper) in izip!(lowers, uppers).filter(|(lower, _)| **lower == EMPTY) {
            std::mem::swap(lower, upper);
        }
        self.lay_over(end)?;
        self.flatten(end, level - 1)?;
        Ok(self.join_four(end)?)
    }
}
