//! Every distinct square, stored once and known by a 32-bit [`Id`].
//!
//! Equal squares have equal ids, and an empty square of any size is [`EMPTY`]. A square's parts are
//! always older than it, so they have lower numbers.

use bytemuck::{Pod, Zeroable, cast};

use super::leaf::Leaf;
use super::table::{Batch, Interner, Item, mix};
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
    /// The middle of this square, some generations later.
    pub(crate) result: Id,
    /// Which step the result is for, as the search numbers them. 0 while there is no result.
    pub(crate) step: u32,
}

impl Node {
    #[inline]
    const fn new(children: Quad) -> Self {
        Self { children, result: EMPTY, step: 0 }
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
        cast::<Quad, u128>(self.children) == cast(other.children)
    }
}

pub(crate) struct Store {
    pub(super) nodes: Interner<Node>,
    pub(super) leaves: Interner<Leaf>,
}

impl Store {
    pub(crate) fn new() -> Result<Self, Full> {
        Ok(Self { nodes: Interner::new()?, leaves: Interner::new()? })
    }

    /// The distinct leaves that are stored, the empty one aside.
    pub(crate) fn leaf_count(&self) -> u64 {
        self.leaves.items.len() as u64 - 1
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
    pub(crate) fn remember(&mut self, id: Id, step: u32, result: Id) {
        let node = &mut self.nodes.items[id as usize];
        (node.step, node.result) = (step, result);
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
        self.leaves.intern(leaf, leaf.hash()).map(leaf_id)
    }

    /// The square with these quarters.
    pub(crate) fn join(&mut self, quad: Quad) -> Result<Id, Full> {
        let node = Node::new(quad);
        self.nodes.intern(&node, node.hash())
    }

    #[inline]
    pub(crate) fn queue_node(&self, batch: &mut Batch<Node>, quad: Quad) {
        let node = Node::new(quad);
        self.nodes.queue(batch, node, node.hash());
    }

    #[inline]
    pub(crate) fn queue_leaf(&self, batch: &mut Batch<Leaf>, leaf: Leaf, hash: u32) {
        self.leaves.queue(batch, leaf, hash);
    }

    /// Joins all that are queued, and pushes their ids.
    pub(crate) fn add_nodes(
        &mut self,
        batch: &mut Batch<Node>,
        ids: &mut Vec<Id>,
    ) -> Result<(), Full> {
        self.nodes.intern_all(batch, ids)
    }

    /// Adds all that are queued, and pushes their ids.
    pub(crate) fn add_leaves(
        &mut self,
        batch: &mut Batch<Leaf>,
        ids: &mut Vec<Id>,
    ) -> Result<(), Full> {
        let start = ids.len();
        self.leaves.intern_all(batch, ids)?;
        for id in &mut ids[start..] {
            *id = leaf_id(*id);
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn prefetch_children(&self, id: Id) {
        let children = self.children(id);
        let are_leaves = children.iter().fold(0, |any, child| any | child) & LEAF_BIT != 0;
        for child in children {
            if are_leaves {
                self.leaves.items.prefetch((child & !LEAF_BIT) as usize);
            } else {
                self.nodes.items.prefetch(child as usize);
            }
        }
    }
}

fn leaf_id(number: u32) -> Id {
    if number == 0 { EMPTY } else { number | LEAF_BIT }
}
