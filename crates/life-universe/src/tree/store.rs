//! Every distinct square, stored once and known by a 32-bit [`Id`].
//!
//! Equal squares have equal ids, and an empty square of any size is [`EMPTY`].

use std::sync::atomic::Ordering::{Acquire, Release};

use bytemuck::cast;

use super::cell::AtomicU64;
use super::key::Key;
use super::leaf::Leaf;
use super::table::{Batch, Interner, Item, mix};
use crate::arena::prefetch;
use crate::error::Full;

pub(crate) type Id = u32;
/// The north-west, north-east, south-west and south-east quarters of a square.
pub(crate) type Quad = [Id; 4];

pub(crate) const EMPTY: Id = 0;
/// Set in the id of a leaf, so that a node of leaves never equals a node of nodes.
pub(crate) const LEAF_BIT: Id = 1 << 31;
/// Set in the id of a node that stands for two squares, one on top of the other. Only a search sees those.
pub(crate) const OVERLAY_BIT: Id = 1 << 30;
/// The bits of an id that are its number in a table.
pub(super) const NUMBER: Id = OVERLAY_BIT - 1;

/// What is remembered of a node.
#[derive(Clone, Copy)]
pub(crate) struct Memo {
    /// Mostly the middle of the square, some generations later.
    pub(crate) result: Id,
    pub(crate) key: Key,
}

impl Item for Quad {
    #[inline]
    fn hash(&self) -> u32 {
        let [nw, ne, sw, se] = self.map(u64::from);
        mix((nw | ne << 32) ^ 0xA076_1D64_78BD_642F, (sw | se << 32) ^ 0xE703_7ED1_A0B4_28DB)
    }

    #[inline]
    fn is_same(&self, other: &Self) -> bool {
        cast::<Self, u128>(*self) == cast(*other)
    }
}

pub(crate) struct Store {
    /// A node's note is its [`Memo`], in one word so that a thread never sees half of one.
    pub(super) nodes: Interner<Quad, AtomicU64>,
    pub(super) leaves: Interner<Leaf>,
}

impl Store {
    pub(crate) fn new() -> Result<Self, Full> {
        Ok(Self { nodes: Interner::new()?, leaves: Interner::new()? })
    }

    /// About how many distinct leaves are stored, the empty one aside.
    pub(crate) fn leaf_count(&self) -> u64 {
        self.leaves.len() as u64 - 1
    }

    /// One more than the id of the newest node.
    pub(crate) fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// An upper bound on the memory in use.
    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        self.nodes.bytes() + self.leaves.bytes()
    }

    #[inline]
    pub(crate) fn children(&self, id: Id) -> Quad {
        *self.nodes.entries[(id & NUMBER) as usize].get()
    }

    #[inline]
    pub(crate) fn leaf(&self, id: Id) -> &Leaf {
        self.leaves.entries[(id & NUMBER) as usize].get()
    }

    #[inline]
    pub(crate) fn leaves(&self, [nw, ne, sw, se]: Quad) -> [&Leaf; 4] {
        [self.leaf(nw), self.leaf(ne), self.leaf(sw), self.leaf(se)]
    }

    #[inline]
    pub(crate) fn memo(&self, id: Id) -> Memo {
        self.memos()(id)
    }

    /// [`Self::memo`] for a loop, which would otherwise find the table again after each atomic load.
    #[inline]
    pub(crate) fn memos(&self) -> impl Fn(Id) -> Memo {
        let entries = &*self.nodes.entries;
        move |id| {
            let [result, key]: [u32; 2] = cast(entries[(id & NUMBER) as usize].note.load(Acquire));
            Memo { result, key: cast(key) }
        }
    }

    #[inline]
    pub(crate) fn remember(&self, id: Id, key: Key, result: Id) {
        self.nodes.entries[(id & NUMBER) as usize].note.store(cast([result, cast(key)]), Release);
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
        self.leaves.alone(1, |leaves, room| leaves.intern(room, leaf, leaf.hash())).map(leaf_id)
    }

    /// The square with these quarters.
    pub(crate) fn join(&mut self, quad: Quad) -> Result<Id, Full> {
        self.nodes.alone(1, |nodes, room| nodes.intern(room, &quad, quad.hash()))
    }

    #[inline]
    pub(crate) fn queue_node(&self, batch: &mut Batch<Quad>, quad: Quad) {
        self.queue_nodes(batch, [quad]);
    }

    #[inline]
    pub(crate) fn queue_nodes<const N: usize>(&self, batch: &mut Batch<Quad>, quads: [Quad; N]) {
        let mut hashed = [([EMPTY; 4], 0); N];
        for (hashed, quad) in hashed.iter_mut().zip(quads) {
            *hashed = (quad, quad.hash());
        }
        self.nodes.queue(batch, hashed);
    }

    #[inline]
    pub(crate) fn queue_leaf(&self, batch: &mut Batch<Leaf>, leaf: Leaf) {
        self.leaves.queue(batch, [(leaf, leaf.hash())]);
    }

    /// For a leaf that is put in a batch directly.
    #[inline]
    pub(crate) fn expect_leaf(&self, hash: u32) {
        self.leaves.expect(hash);
    }

    #[inline]
    pub(crate) fn prefetch_children(&self, id: Id) {
        let children = self.children(id);
        let are_leaves = children.iter().fold(0, |any, child| any | child) & LEAF_BIT != 0;
        for child in children {
            if are_leaves {
                prefetch(&self.leaves.entries, (child & NUMBER) as usize);
            } else {
                prefetch(&self.nodes.entries, child as usize);
            }
        }
    }
}

pub(super) fn leaf_id(number: u32) -> Id {
    if number == 0 { EMPTY } else { number | LEAF_BIT }
}
