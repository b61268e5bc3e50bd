//! Cutting the same pattern into squares along different lines.
//!
//! A square at any offset lies within two by two aligned squares of its size. One bit of the offset
//! says which three by three of their quarters it touches, and each of its own quarters lies within
//! two by two of those. All squares of a level share their offset, so each quad is cut only once.

use foldhash::HashMap;
use num_bigint::BigInt;

use super::leaf::{LEAF_LEVEL, SIDE, crop, gather};
use super::store::{EMPTY, Id, Quad};
use super::{Point, Tree};
use crate::Error;
use crate::error::Full;

impl Tree {
    /// The same cells at the same coordinates, in a tree with this centre and no spare levels.
    pub(crate) fn centred_on(&self, centre: Point) -> Result<Self, Error> {
        let mut tree = self.copy()?;
        let moves = [0, 1].map(|axis| &centre[axis] - &self.centre[axis]);
        let reach = u32::try_from(moves[0].bits().max(moves[1].bits())).unwrap_or(u32::MAX);
        // The new root, one level lower, must both hold the pattern and lie within the old one.
        tree.grow_to(reach.max(self.level - 1).saturating_add(3))?;
        let level = tree.level - 1;
        let offset = moves.map(|by| by + (BigInt::ONE << (level - 1)));
        let quad = tree.store.children(tree.root);
        tree.root = tree.cut(quad, level, &offset, &mut HashMap::default())?;
        (tree.level, tree.centre) = (level, centre);
        tree.trim()?;
        Ok(tree)
    }

    /// The square of this `level` that starts `offset % 2^level` into the four of `quad`.
    fn cut(
        &mut self,
        quad: Quad,
        level: u32,
        offset: &Point,
        known: &mut HashMap<Quad, Id>,
    ) -> Result<Id, Full> {
        if quad == [EMPTY; 4] {
            return Ok(EMPTY);
        } else if let Some(&id) = known.get(&quad) {
            return Ok(id);
        }
        self.check_memory()?;
        let id = if level == LEAF_LEVEL {
            let low = |by: &BigInt| by.iter_u32_digits().next().unwrap_or(0) as usize % SIDE;
            let leaf = crop(&gather(self.store.leaves(quad)), low(&offset[0]), low(&offset[1]));
            self.store.add_leaf(&leaf)?
        } else {
            let [x, y] = offset.each_ref().map(|by| usize::from(by.bit((level - 1).into())));
            let ninths = self.store.ninths(quad);
            let mut parts = [EMPTY; 4];
            for (part, place) in parts.iter_mut().zip([0, 1, 3, 4]) {
                *part = self.cut(ninths[3 * y + x + place], level - 1, offset, known)?;
            }
            self.store.join(parts)?
        };
        known.try_reserve(1).map_err(|_| Full)?;
        known.insert(quad, id);
        Ok(id)
    }
}
