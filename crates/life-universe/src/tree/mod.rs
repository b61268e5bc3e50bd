//! A pattern at rest: a quadtree in which equal squares are one node.
//!
//! Every file is read into a tree and written from one, and every query is answered by one. Its size
//! follows the pattern's variety, never its extent. HashLife runs on it directly; the other engines
//! unpack it for a run and pack a new one afterwards.
//!
//! The root is centred on a point that the tree carries, so a pattern can be placed anywhere without
//! touching its nodes. Recursion here is as deep as the tree, at most [`MAX_LEVEL`].

mod canvas;
mod collect;
pub(crate) mod leaf;
mod measure;
mod shift;
pub(crate) mod store;
pub(crate) mod table;
mod view;

use foldhash::{HashMap, HashMapExt};
use num_bigint::BigInt;

pub(crate) use self::canvas::Canvas;
pub(crate) use self::collect::Results;
use self::leaf::{LEAF_LEVEL, Leaf};
pub use self::measure::Bounds;
use self::store::{EMPTY, Id, Store};
pub(crate) use self::view::Run;
use crate::Error;
use crate::error::Full;

/// The root is always a node, never a leaf.
pub(crate) const MIN_LEVEL: u32 = LEAF_LEVEL + 1;
pub(crate) const MAX_LEVEL: u32 = 640;

/// `[x, y]`
pub(crate) type Point = [BigInt; 2];

pub(crate) struct Tree {
    pub(crate) store: Store,
    pub(crate) root: Id,
    pub(crate) level: u32,
    /// The top-left cell of the root's south-east quarter.
    pub(crate) centre: Point,
    pub(crate) max_memory: usize,
}

/// A square whose parts have been folded to values.
pub(crate) enum Folded<'a, T> {
    Leaf(&'a Leaf),
    Node { level: u32, parts: [T; 4] },
}

impl Tree {
    pub(crate) fn empty(centre: Point, max_memory: usize) -> Result<Self, Full> {
        Ok(Self { store: Store::new()?, root: EMPTY, level: MIN_LEVEL, centre, max_memory })
    }

    pub(crate) fn check_memory(&self) -> Result<(), Full> {
        if self.store.bytes() > self.max_memory { Err(Full) } else { Ok(()) }
    }

    /// The root's top-left cell.
    fn corner(&self) -> Point {
        self.centre.each_ref().map(|middle| middle - (BigInt::ONE << (self.level - 1)))
    }

    /// Surrounds the root with empty space until it has this level.
    pub(crate) fn grow_to(&mut self, level: u32) -> Result<(), Error> {
        if level > MAX_LEVEL {
            return Err(Error::TooLarge("the universe is at most 2^640 cells wide"));
        }
        while self.level < level {
            let [nw, ne, sw, se] = self.store.children(self.root);
            let mut join = |quad| self.store.join(quad);
            let quarters = [
                join([0, 0, 0, nw])?,
                join([0, 0, ne, 0])?,
                join([0, sw, 0, 0])?,
                join([se, 0, 0, 0])?,
            ];
            self.root = self.store.join(quarters)?;
            self.level += 1;
        }
        Ok(())
    }

    /// Undoes growth, as far as the live cells allow.
    pub(crate) fn trim(&mut self) -> Result<(), Full> {
        while self.level > MIN_LEVEL {
            let quarters = self.store.children(self.root).map(|id| self.store.children(id));
            let [[0, 0, 0, nw], [0, 0, ne, 0], [0, sw, 0, 0], [se, 0, 0, 0]] = quarters else {
                break;
            };
            self.root = self.store.join([nw, ne, sw, se])?;
            self.level -= 1;
        }
        Ok(())
    }

    /// Frees everything but the pattern.
    pub(crate) fn forget(&mut self) {
        self.store.collect(std::slice::from_mut(&mut self.root), Results::Forget);
    }

    /// The pattern alone, in a store of its own.
    pub(crate) fn copy(&self) -> Result<Self, Full> {
        let mut copy = Self::empty(self.centre.clone(), self.max_memory)?;
        (copy.root, copy.level) = (self.copy_into(&mut copy.store)?, self.level);
        Ok(copy)
    }

    /// The root's id in another store.
    pub(crate) fn copy_into(&self, store: &mut Store) -> Result<Id, Full> {
        self.fold(|square| match square {
            Folded::Leaf(leaf) => store.add_leaf(leaf),
            Folded::Node { parts, .. } => store.join(parts),
        })
    }

    /// Folds from the leaves up, once for each distinct node. An empty square gives the default.
    pub(crate) fn fold<T: Clone + Default, E>(
        &self,
        mut combine: impl FnMut(Folded<T>) -> Result<T, E>,
    ) -> Result<T, E> {
        self.fold_square(self.root, self.level, &mut HashMap::new(), &mut combine)
    }

    fn fold_square<T: Clone + Default, E>(
        &self,
        id: Id,
        level: u32,
        known: &mut HashMap<Id, T>,
        combine: &mut impl FnMut(Folded<T>) -> Result<T, E>,
    ) -> Result<T, E> {
        if id == EMPTY {
            return Ok(T::default());
        } else if level == LEAF_LEVEL {
            return combine(Folded::Leaf(self.store.leaf(id)));
        } else if let Some(value) = known.get(&id) {
            return Ok(value.clone());
        }
        let mut parts = <[T; 4]>::default();
        for (part, child) in parts.iter_mut().zip(self.store.children(id)) {
            *part = self.fold_square(child, level - 1, known, combine)?;
        }
        let value = combine(Folded::Node { level, parts })?;
        // The memo only saves time, so a failure to extend it is no reason to abort.
        if known.try_reserve(1).is_ok() {
            known.insert(id, value.clone());
        }
        Ok(value)
    }
}
