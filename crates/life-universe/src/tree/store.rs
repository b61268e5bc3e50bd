//! Every distinct square, stored once and known by a 32-bit [`Id`].
//!
//! Equal squares have equal ids, and an empty square of any size is [`EMPTY`]. A square's parts are
//! always older than it, so they have lower numbers.

use bytemuck::{Pod, Zeroable};

use super::leaf::{EMPTY_LEAF, LEAF_LEVEL, Leaf, SIDE, crop, gather};
use super::table::{Item, Table, mix};
use crate::error::Full;

pub(crate) type Id = u32;
/// The north-west, north-east, south-west and south-east quarters of a square.
pub(crate) type Quad = [Id; 4];

pub(crate) const EMPTY: Id = 0;
/// Set in the id of a leaf, so that a node of leaves never equals a node of nodes.
pub(super) const LEAF_BIT: Id = 1 << 31;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Node {
    pub(crate) children: Quad,
    /// The middle of this square, `2^(pace - 1)` generations later.
    pub(crate) result: Id,
    /// 0 while there is no result.
    pub(crate) pace: u32,
}

impl Node {
    #[inline]
    const fn new(children: Quad) -> Self {
        Self { children, result: EMPTY, pace: 0 }
    }
}

impl Item for Node {
    #[inline]
    fn hash(&self) -> u32 {
        let [nw, ne, sw, se] = self.children.map(u64::from);
        mix((nw | ne << 32) ^ 0xA076_1D64_78BD_642F, (sw | se << 32) ^ 0xE703_7ED1_A0B4_28DB)
    }

    #[inline]
    fn is_same(&self, other: &Self) -> bool {
        self.children == other.children
    }
}

pub(crate) struct Store {
    pub(super) nodes: Table<Node>,
    pub(super) leaves: Table<Leaf>,
}

impl Store {
    pub(crate) fn new() -> Result<Self, Full> {
        Ok(Self { nodes: Table::new()?, leaves: Table::new()? })
    }

    /// An upper bound on the memory in use.
    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        self.nodes.bytes() + self.leaves.bytes()
    }

    #[inline]
    pub(crate) fn node(&self, id: Id) -> &Node {
        &self.nodes.items[id as usize]
    }

    #[inline]
    pub(crate) fn children(&self, id: Id) -> Quad {
        self.node(id).children
    }

    #[inline]
    pub(crate) fn leaf(&self, id: Id) -> &Leaf {
        &self.leaves.items[(id & !LEAF_BIT) as usize]
    }

    #[inline]
    pub(crate) fn leaves(&self, [nw, ne, sw, se]: Quad) -> [&Leaf; 4] {
        [self.leaf(nw), self.leaf(ne), self.leaf(sw), self.leaf(se)]
    }

    #[inline]
    pub(crate) fn remember(&mut self, id: Id, pace: u32, result: Id) {
        let node = &mut self.nodes.items[id as usize];
        (node.pace, node.result) = (pace, result);
    }

    /// The nine overlapping squares, in reading order, that are the size of a quarter of `quad` and
    /// lie half their size apart.
    #[inline]
    pub(crate) fn ninths(&self, [nw, ne, sw, se]: Quad) -> [Quad; 9] {
        let [a, b, c, d] =
            [self.children(nw), self.children(ne), self.children(sw), self.children(se)];
        [
            a,
            [a[1], b[0], a[3], b[2]],
            b,
            [a[2], a[3], c[0], c[1]],
            [a[3], b[2], c[1], d[0]],
            [b[2], b[3], d[0], d[1]],
            c,
            [c[1], d[0], c[3], d[2]],
            d,
        ]
    }

    pub(crate) fn add_leaf(&mut self, leaf: &Leaf) -> Result<Id, Full> {
        self.add_hashed_leaf(leaf, leaf.hash())
    }

    #[inline]
    pub(crate) fn add_hashed_leaf(&mut self, leaf: &Leaf, hash: u32) -> Result<Id, Full> {
        if leaf.is_same(&EMPTY_LEAF) {
            return Ok(EMPTY);
        }
        Ok(self.leaves.intern(leaf, hash)? | LEAF_BIT)
    }

    /// The square with these quarters.
    #[inline]
    pub(crate) fn join(&mut self, quad: Quad) -> Result<Id, Full> {
        self.join_all([quad]).map(|[id]| id)
    }

    /// [`Self::join`] for several squares, whose cache misses then overlap.
    #[inline]
    pub(crate) fn join_all<const N: usize>(&mut self, quads: [Quad; N]) -> Result<[Id; N], Full> {
        let mut hashes = [0; N];
        for (hash, &quad) in hashes.iter_mut().zip(&quads) {
            *hash = Node::new(quad).hash();
            self.nodes.prefetch_slot(*hash);
        }
        let mut ids = [EMPTY; N];
        for i in 0..N {
            if quads[i] != [EMPTY; 4] {
                ids[i] = self.nodes.intern(&Node::new(quads[i]), hashes[i])?;
            }
        }
        Ok(ids)
    }

    /// The middle of the square of this `level` whose quarters are `quad`: half as wide.
    pub(crate) fn middle(&mut self, quad: Quad, level: u32) -> Result<Id, Full> {
        if level == LEAF_LEVEL + 1 {
            self.add_leaf(&crop(&gather(self.leaves(quad)), SIDE / 2, SIDE / 2))
        } else {
            self.join(self.ninths(quad)[4])
        }
    }

    #[inline]
    pub(crate) fn prefetch_leaf(&self, id: Id) {
        self.leaves.items.prefetch((id & !LEAF_BIT) as usize);
    }

    #[inline]
    pub(crate) fn prefetch_leaf_slot(&self, hash: u32) {
        self.leaves.prefetch_slot(hash);
    }
}
