//! Making overlays and taking them apart, and moving their layers as streams.

use std::array;

use itertools::izip;

use super::lanes;
use super::ships::Motion;
use crate::engine::advance::Work;
use crate::engine::stack::lines::{Velocity, opposite};
use crate::engine::stack::{BLOCK_WORK, NODE_WORK, Stack};
use crate::error::Full;
use crate::tree::key::Key;
use crate::tree::leaf::{EMPTY_LEAF, LEAF_LEVEL, Leaf, SIDE, crop};
use crate::tree::store::{EMPTY, Id, OVERLAY_BIT, Quad};

/// Squares up to this level are flattened. Only a larger one can be moved as a stream, since that moves it by
/// sixteenths of its side, which must be whole leaves.
pub(crate) const FLAT_LEVEL: u32 = LEAF_LEVEL + 3;

/// The node that stores an overlay. Its last two quarters are no real ids, so it never equals a square.
fn node_of([lower, upper]: [Id; 2]) -> Quad {
    [lower, upper, OVERLAY_BIT, OVERLAY_BIT]
}

impl Stack<'_> {
    fn layers(&self, id: Id) -> [Id; 2] {
        if id & OVERLAY_BIT == 0 {
            return [id, EMPTY];
        }
        let [lower, upper, ..] = self.store.children(id);
        [lower, upper]
    }

    /// Applies `change` to the squares in `pinned[start..]`. It knows only plain squares, so overlays are taken apart
    /// for it, and what it makes of their layers is put together again.
    #[inline]
    pub(crate) fn in_each_layer(
        &mut self,
        start: usize,
        change: impl FnOnce(&mut Self, usize) -> Result<(), Full>,
    ) -> Result<(), Full> {
        let has_overlay =
            self.plan.has_layers() && self.pinned[start..].iter().any(|id| id & OVERLAY_BIT != 0);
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

    /// Replaces `pinned[start..]`, some lower layers and then as many upper ones, with the squares that they make.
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
    pub(crate) fn move_streams(&mut self, id: Id, level: u32) -> Result<Option<Id>, Full> {
        if !(FLAT_LEVEL + 1..=lanes::MOST_LEVEL).contains(&level) {
            return Ok(None);
        }
        let [lower, upper] = self.layers(id);
        for (line, velocity) in self.plan.layered.each() {
            if let Some(forward) = self.lanes(upper, level, velocity)?
                && let Some(back) = self.lanes(lower, level, opposite(velocity))?
                && self.are_apart(forward, back)
            {
                self.work += NODE_WORK;
                let start = self.pinned.len();
                self.push_moved(lower, opposite(velocity), Key::moved(line.0, false))?;
                self.push_moved(upper, velocity, Key::moved(line.0, true))?;
                self.lay_over(start)?;
                return Ok(self.pinned.pop());
            }
        }
        Ok(None)
    }

    /// Pushes the result of a square that is one stream, without stepping any cell.
    ///
    /// Cut the square into 16x16 pieces. Its result is the middle 8x8 of them, a full step later. In that time a
    /// ship moves by as many pieces as it does cells in a period. So the result is the 8x8 pieces that lie that
    /// far upstream now: for a glider going south-east, those from (3, 3) in place of those from (4, 4).
    fn push_moved(&mut self, id: Id, velocity: Velocity, key: Key) -> Result<(), Full> {
        let (store, start, memo) = (&*self.store, self.pinned.len(), self.store.memo(id));
        if memo.key == key || id == EMPTY {
            self.pinned.push(memo.result);
            return Ok(());
        }
        let piece_at = |[x, y]: [usize; 2]| {
            (0..4).rev().fold(id, |id, bit| store.children(id)[x >> bit & 1 | (y >> bit & 1) << 1])
        };
        // The pieces are pushed in Z-order, so that each four in a row make a square: the even bits of `place`
        // are the column, and the odd ones the row.
        self.pinned.extend((0..64).map(|place: i32| {
            piece_at(array::from_fn(|axis| {
                let bits = place >> axis;
                let along = bits & 1 | bits >> 1 & 2 | bits >> 2 & 4;
                (4 - velocity[axis] + along).unsigned_abs() as usize
            }))
        }));
        (0..3).try_for_each(|_| self.join_four(start))?;
        self.store.remember(id, key, self.pinned[start]);
        Ok(())
    }

    /// Splits the results in `pinned[end..]`, of the 64x64 squares in `pinned[start..end]`, into layers.
    pub(crate) fn split_leaves(&mut self, start: usize, end: usize) -> Result<(), Full> {
        /// Ships are found one period in, and a result is 16 generations in, so they move on for this many more.
        const REST: isize = 3;
        if !self.plan.has_layers() || self.plan.skips_splitting {
            return Ok(());
        }
        let (store, mut split) = (&*self.store, Vec::new());
        for (at, (&block, &result)) in
            (end..).zip(izip!(&self.pinned[start..end], &self.pinned[end..]))
        {
            let (all, mut upper) = (store.leaf(result), EMPTY_LEAF);
            for (_, velocity) in self.plan.layered.each().filter(|_| result != EMPTY) {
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
                split.push(at);
            }
        }
        self.work += BLOCK_WORK * (end - start) as Work;
        let (mut layers, mut overlays) = (Vec::new(), Vec::new());
        self.store.add_leaves(&mut self.leaves, &mut layers)?;
        for &layers in layers.as_chunks().0 {
            self.store.queue_node(&mut self.nodes, node_of(layers));
        }
        self.store.add_nodes(&mut self.nodes, &mut overlays)?;
        for (at, overlay) in izip!(split, overlays) {
            self.store.remember(overlay, Key::FLATTENED, self.pinned[at]);
            self.pinned[at] = overlay | OVERLAY_BIT;
        }
        Ok(())
    }

    /// Pushes the plain form of each overlay of two leaves in `pinned[start..]`.
    pub(crate) fn merge_leaves(&mut self, start: usize) -> Result<(), Full> {
        for &id in &self.pinned[start..] {
            let [lower, upper] = self.layers(id).map(|id| self.store.leaf(id));
            let leaf: Leaf = array::from_fn(|y| lower[y] | upper[y]);
            self.store.queue_leaf(&mut self.leaves, leaf);
        }
        self.store.add_leaves(&mut self.leaves, &mut self.pinned)
    }

    /// Pushes the four quarters of each overlay in `pinned[start..]`. Those with cells in both layers are overlays.
    pub(crate) fn push_quarters(&mut self, start: usize) -> Result<(), Full> {
        let end = self.pinned.len();
        for layer in 0..2 {
            for at in start..end {
                self.pinned.extend(self.store.children(self.layers(self.pinned[at])[layer]));
            }
        }
        // A quarter with only an upper layer is plain already, once that is called the lower.
        let (lowers, uppers) = self.pinned[end..].split_at_mut(4 * (end - start));
        for (lower, upper) in izip!(lowers, uppers).filter(|(lower, _)| **lower == EMPTY) {
            std::mem::swap(lower, upper);
        }
        self.lay_over(end)
    }
}
