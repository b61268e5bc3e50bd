//! Computing a value for the whole pattern from its leaves up, in time for its distinct squares.
//!
//! A square's value is remembered only if the square may be met again. In a sparse pattern few are, and
//! remembering them all would take more memory than the tree.
//!
//! The pattern can also be folded as if its root had another centre, which is how it is moved. The new squares
//! do not line up with the stored ones, but each lies within a *quad*: two by two stored squares of its own size.
//! Its quarters lie within quads of the level below, and one bit of the offset says which. All squares of a level
//! have the same offset in their quads, so equal quads give equal values.

use std::array;

use foldhash::HashMap;
use num_bigint::BigInt;

use super::leaf::{LEAF_LEVEL, Leaf, crop, gather};
use super::store::{EMPTY, Id, LEAF_BIT, Quad};
use super::{MAX_LEVEL, MIN_LEVEL, TOO_WIDE, Tree, in_leaf, quarter};
use crate::Error;
use crate::bounds::Point;

/// The memory to allow for each remembered value: double its peak cost, which leaves as much for the caller.
const ENTRY_BYTES: usize = 256;

/// A square whose parts have been folded to values.
pub(crate) enum Folded<'a, T> {
    Leaf(&'a Leaf),
    Node { level: u32, parts: [T; 4] },
}

impl Tree {
    /// An empty square gives the default.
    pub(crate) fn fold<T: Clone + Default, E>(
        &self,
        combine: impl FnMut(Folded<T>) -> Result<T, E>,
    ) -> Result<T, E> {
        Folder::new(self, combine).square(self.root, self.level)
    }

    /// Folds the pattern as if its root had this centre. Also returns that root's level.
    pub(crate) fn fold_centred<T: Clone + Default>(
        &self,
        centre: &Point,
        combine: impl FnMut(Folded<T>) -> Result<T, Error>,
    ) -> Result<(T, u32), Error> {
        let Some(bounds) = self.bounds().filter(|_| *centre != self.centre) else {
            return Ok((self.fold(combine)?, self.level));
        };
        let (start, end, corner) = (bounds.start(), bounds.end(), self.corner());
        let reach = (0..2)
            .flat_map(|axis| [&centre[axis] - &start[axis], &end[axis] - &centre[axis]])
            .max();
        let level = u32::try_from((reach.unwrap_or_default() - 1_u8).bits() + 1).ok();
        let level = level.filter(|&level| level <= MAX_LEVEL).ok_or(TOO_WIDE)?.max(MIN_LEVEL);
        let offset =
            array::from_fn(|axis| &centre[axis] - (BigInt::ONE << (level - 1)) - &corner[axis]);
        Ok((Folder::new(self, combine).square_at(&offset, level)?, level))
    }

    /// The root and level that the pattern would have with this centre, in another tree's store.
    pub(crate) fn copy_centred_into(
        &self,
        centre: &Point,
        other: &mut Self,
    ) -> Result<(Id, u32), Error> {
        self.fold_centred(centre, |square| {
            other.check_memory()?;
            Ok(match square {
                Folded::Leaf(leaf) => other.store.add_leaf(leaf),
                Folded::Node { parts, .. } => other.store.join(parts),
            }?)
        })
    }

    /// The pattern alone, in a store of its own and with this centre.
    pub(crate) fn centred_on(&self, centre: &Point, max_memory: usize) -> Result<Self, Error> {
        let mut copy = Self::empty(centre.clone(), max_memory)?;
        (copy.root, copy.level) = self.copy_centred_into(centre, &mut copy)?;
        copy.trim()?;
        Ok(copy)
    }

    /// Whether `other`, seen from `centre`, has the cells that this tree has around its own. They are compared
    /// by adding them to this store, where equal patterns get the same root.
    pub(crate) fn matches(mut self, other: &Self, centre: &Point) -> Result<bool, Error> {
        self.trim()?;
        let own = (self.root, self.level);
        (self.root, self.level) = other.copy_centred_into(centre, &mut self)?;
        self.trim()?;
        Ok((self.root, self.level) == own)
    }

    /// A bit for each node that stands in more than one place.
    fn repeated_nodes(&self) -> Vec<u64> {
        let words = self.store.node_count().div_ceil(64);
        let (mut seen, mut repeated, mut pending) =
            (vec![0; words], vec![0; words], vec![self.root]);
        while let Some(id) = pending.pop() {
            let (word, bit) = (id as usize / 64, 1 << (id % 64));
            if id != EMPTY && id & LEAF_BIT == 0 && repeated[word] & bit == 0 {
                repeated[word] |= seen[word] & bit;
                seen[word] |= bit;
                pending.extend(self.store.children(id));
            }
        }
        repeated
    }
}

struct Folder<'a, T, F> {
    tree: &'a Tree,
    combine: F,
    repeated: Vec<u64>,
    /// Remembered values, by quad. A stored square's key is `[id, EMPTY, EMPTY, EMPTY]`.
    known: HashMap<Quad, T>,
    /// How many of those the memory limit leaves room for.
    room: usize,
}

impl<'a, T: Clone + Default, E, F: FnMut(Folded<T>) -> Result<T, E>> Folder<'a, T, F> {
    fn new(tree: &'a Tree, combine: F) -> Self {
        let room = (tree.max_memory.saturating_sub(tree.store.bytes()) / ENTRY_BYTES).max(1 << 14);
        Self { tree, combine, room, repeated: tree.repeated_nodes(), known: HashMap::default() }
    }

    fn square(&mut self, id: Id, level: u32) -> Result<T, E> {
        let store = &self.tree.store;
        match (id, level) {
            (EMPTY, _) => Ok(T::default()),
            (_, LEAF_LEVEL) => (self.combine)(Folded::Leaf(store.leaf(id))),
            _ => self.node([id, EMPTY, EMPTY, EMPTY], level, |this, place| {
                this.square(store.children(id)[place], level - 1)
            }),
        }
    }

    /// The square of this level at `offset` from the root's corner.
    fn square_at(&mut self, offset: &Point, level: u32) -> Result<T, E> {
        let tree = self.tree;
        let moved = |place: usize, level: u32| -> Point {
            array::from_fn(|axis| &offset[axis] + (BigInt::from(place >> axis & 1) << level))
        };
        if level <= tree.level {
            let aligned = |place| {
                Some(moved(place, level))
                    .filter(|at| tree.holds(at))
                    .map_or(EMPTY, |at| tree.square_at(&at, level))
            };
            return self.cut(array::from_fn(aligned), level, offset, in_leaf(offset));
        }
        let (side, root_side) = (BigInt::ONE << level, BigInt::ONE << tree.level);
        if offset.iter().any(|at| *at >= root_side || at + &side <= BigInt::ZERO) {
            return Ok(T::default());
        }
        let mut parts = <[T; 4]>::default();
        for (place, part) in parts.iter_mut().enumerate() {
            *part = self.square_at(&moved(place, level - 1), level - 1)?;
        }
        (self.combine)(Folded::Node { level, parts })
    }

    /// The square of this `level` that starts `offset % 2^level` into the four of `quad`.
    fn cut(&mut self, quad: Quad, level: u32, offset: &Point, [x, y]: [usize; 2]) -> Result<T, E> {
        let store = &self.tree.store;
        if quad == [EMPTY; 4] {
            return Ok(T::default());
        } else if level == LEAF_LEVEL {
            return (self.combine)(Folded::Leaf(&crop(&gather(store.leaves(quad)), x, y)));
        }
        let (ninths, steps) = (store.ninths(quad), [0, 1, 3, 4]);
        let first = steps[quarter(offset, level - 1)];
        self.node(quad, level, |this, place| {
            this.cut(ninths[first + steps[place]], level - 1, offset, [x, y])
        })
    }

    /// The value of a square that is made from the nodes of `key`, given each of its parts.
    fn node(
        &mut self,
        key: Quad,
        level: u32,
        mut part: impl FnMut(&mut Self, usize) -> Result<T, E>,
    ) -> Result<T, E> {
        let may_recur = key
            .iter()
            .all(|&id| id == EMPTY || self.repeated[id as usize / 64] >> (id % 64) & 1 == 1);
        if may_recur && let Some(value) = self.known.get(&key) {
            return Ok(value.clone());
        }
        let parts = [part(self, 0)?, part(self, 1)?, part(self, 2)?, part(self, 3)?];
        let value = (self.combine)(Folded::Node { level, parts })?;
        // Past the memory budget, keep only every fourth level. That still avoids exponential work.
        if may_recur
            && (self.known.len() < self.room || level.is_multiple_of(4))
            && self.known.try_reserve(1).is_ok()
        {
            self.known.insert(key, value.clone());
        }
        Ok(value)
    }
}
