//! A pattern at rest: a quadtree in which equal squares are one node.
//!
//! Every file is read into a tree and written from one. Its size depends on how many different squares
//! the pattern has, not on how wide it is. HashLife runs on it directly, and the other engines unpack it.
//!
//! The root is centred on a point that the tree carries, so a pattern can be placed anywhere without
//! touching its nodes. Recursion here is as deep as the tree, at most [`MAX_LEVEL`].

pub(crate) mod canvas;
mod cell;
pub(crate) mod collect;
mod crop;
mod edit;
mod extent;
pub(crate) mod fold;
pub(crate) mod key;
pub(crate) mod leaf;
mod measure;
pub(crate) mod store;
pub(crate) mod table;
pub(crate) mod turn;
pub(crate) mod view;
pub(crate) mod writer;

use num_bigint::{BigInt, Sign};

use self::collect::Results;
use self::leaf::{LEAF_LEVEL, SIDE};
use self::store::{EMPTY, Id, Store};
use crate::bounds::Point;
use crate::error::{Error, Full};

/// The root is always a node, never a leaf.
pub(crate) const MIN_LEVEL: u32 = LEAF_LEVEL + 1;
pub(crate) const MAX_LEVEL: u32 = 640;
const TOO_WIDE: Error = Error::TooLarge("the universe is at most 2^640 cells wide");

pub(crate) struct Tree {
    pub(crate) store: Store,
    pub(crate) root: Id,
    pub(crate) level: u32,
    /// The top-left cell of the root's south-east quarter.
    pub(crate) centre: Point,
    pub(crate) max_memory: usize,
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

    fn holds(&self, offset: &Point) -> bool {
        offset.iter().all(|at| at.sign() != Sign::Minus && at.bits() <= self.level.into())
    }

    /// The square of this level that holds the cell at `offset` from the root's corner.
    fn square_at(&self, offset: &Point, level: u32) -> Id {
        (level..self.level)
            .rev()
            .fold(self.root, |id, level| self.store.children(id)[quarter(offset, level)])
    }

    /// Surrounds the root with empty space until it has this level.
    pub(crate) fn grow_to(&mut self, level: u32) -> Result<(), Error> {
        if level > MAX_LEVEL {
            return Err(TOO_WIDE);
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
}

/// Which of four squares of this level holds the cell.
fn quarter([x, y]: &Point, level: u32) -> usize {
    usize::from(x.bit(level.into())) + 2 * usize::from(y.bit(level.into()))
}

/// The cell's column and row in its leaf.
fn in_leaf(offset: &Point) -> [usize; 2] {
    offset.each_ref().map(|at| usize::try_from(at & BigInt::from(SIDE - 1)).unwrap_or(0))
}
