//! Adding squares to a [`Store`], alone or beside other threads.

use std::ops::Deref;

use super::leaf::Leaf;
use super::store::{Id, Quad, Store, leaf_id};
use super::table::{Batch, Item, Room, Supply};
use crate::error::Full;

/// A store that several threads may add to, each through its own [`Writer`].
pub(crate) struct Shared<'a> {
    store: &'a mut Store,
    supplies: [Supply; 2],
}

impl<'a> Shared<'a> {
    /// Writers fail with [`Full`] before they add more than `bytes`, and whenever a table must grow.
    pub(crate) fn new(store: &'a mut Store, bytes: usize, threads: usize) -> Result<Self, Full> {
        let nodes = store.nodes.supply(bytes / 2, threads)?;
        Ok(Self { supplies: [nodes, store.leaves.supply(bytes / 2, threads)?], store })
    }

    pub(crate) fn writer(&self) -> Writer<'_> {
        Writer(Access::Shared(self.store, self.supplies.each_ref().map(Supply::room)))
    }
}

impl Drop for Shared<'_> {
    fn drop(&mut self) {
        self.store.nodes.take_back(&self.supplies[0]);
        self.store.leaves.take_back(&self.supplies[1]);
    }
}

pub(crate) struct Writer<'a>(Access<'a>);

enum Access<'a> {
    Sole(&'a mut Store),
    Shared(&'a Store, [Room<'a>; 2]),
}

impl<'a> Writer<'a> {
    pub(crate) fn sole(store: &'a mut Store) -> Self {
        Self(Access::Sole(store))
    }

    /// The store, unless it is shared.
    pub(crate) fn store_mut(&mut self) -> Option<&mut Store> {
        if let Access::Sole(store) = &mut self.0 { Some(store) } else { None }
    }

    pub(crate) fn join(&mut self, quad: Quad) -> Result<Id, Full> {
        match &mut self.0 {
            Access::Sole(store) => store.join(quad),
            Access::Shared(store, [room, _]) => store.nodes.intern(room, &quad, quad.hash()),
        }
    }

    pub(crate) fn add_leaf(&mut self, leaf: &Leaf) -> Result<Id, Full> {
        match &mut self.0 {
            Access::Sole(store) => store.add_leaf(leaf),
            Access::Shared(store, [_, room]) => {
                store.leaves.intern(room, leaf, leaf.hash()).map(leaf_id)
            }
        }
    }

    /// Joins all that are queued, and pushes their ids.
    #[inline]
    pub(crate) fn add_nodes(
        &mut self,
        batch: &mut Batch<Quad>,
        ids: &mut Vec<Id>,
    ) -> Result<(), Full> {
        match &mut self.0 {
            Access::Sole(store) => {
                store.nodes.alone(batch.len(), |nodes, room| nodes.intern_all(room, batch, ids))
            }
            Access::Shared(store, [room, _]) => store.nodes.intern_all(room, batch, ids),
        }
    }

    /// Adds all that are queued, and pushes their ids.
    #[inline]
    pub(crate) fn add_leaves(
        &mut self,
        batch: &mut Batch<Leaf>,
        ids: &mut Vec<Id>,
    ) -> Result<(), Full> {
        let start = ids.len();
        match &mut self.0 {
            Access::Sole(store) => {
                store.leaves.alone(batch.len(), |leaves, room| leaves.intern_all(room, batch, ids))
            }
            Access::Shared(store, [_, room]) => store.leaves.intern_all(room, batch, ids),
        }?;
        for id in &mut ids[start..] {
            *id = leaf_id(*id);
        }
        Ok(())
    }
}

impl Deref for Writer<'_> {
    type Target = Store;

    #[inline]
    fn deref(&self) -> &Store {
        match &self.0 {
            Access::Sole(store) => store,
            Access::Shared(store, _) => store,
        }
    }
}
