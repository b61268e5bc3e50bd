//! Reading and changing cells. A change makes new squares on the way to the root, and leaves the old.

use std::array;

use foldhash::HashMap;

use super::leaf::{EMPTY_LEAF, LEAF_LEVEL};
use super::store::{EMPTY, Id};
use super::{Tree, in_leaf, quarter};
use crate::Error;
use crate::bounds::Point;
use crate::error::Full;

impl Tree {
    pub(crate) fn get(&self, cell: &Point) -> bool {
        self.offset_of(cell).is_some_and(|offset| {
            let [x, y] = in_leaf(&offset);
            self.store.leaf(self.square_at(&offset, LEAF_LEVEL))[y] >> x & 1 == 1
        })
    }

    pub(crate) fn set(&mut self, cell: &Point, alive: bool) -> Result<(), Error> {
        self.make_room()?;
        let offset = loop {
            match self.offset_of(cell) {
                Some(offset) => break offset,
                None if alive => self.grow_to(self.level + 1)?,
                None => return Ok(()),
            }
        };
        self.root = self.with_cell(self.root, self.level, &offset, alive)?;
        Ok(self.trim()?)
    }

    /// Adds the live cells of `other`, moved by `by`.
    pub(crate) fn add(&mut self, other: &Self, by: &Point) -> Result<(), Error> {
        self.make_room()?;
        let centre = array::from_fn(|axis| &self.centre[axis] - &by[axis]);
        let (added, level) = other.copy_centred_into(&centre, self)?;
        // Both squares must have one level. Only a root can grow, so each takes a turn as the root.
        let (own, own_level) = (self.root, self.level);
        self.grow_to(level)?;
        let (grown, grown_level) = (self.root, self.level);
        (self.root, self.level) = (added, level);
        let outcome = self.grow_to(grown_level).and_then(|()| {
            Ok(self.union(grown, self.root, grown_level, &mut HashMap::default())?)
        });
        (self.root, self.level) =
            outcome.as_ref().map_or((own, own_level), |&root| (root, grown_level));
        outcome.map(drop)
    }

    pub(super) fn make_room(&mut self) -> Result<(), Full> {
        if self.check_memory().is_err() {
            self.forget();
        }
        self.check_memory()
    }

    /// The cell's offset from the root's corner, if it is in the root.
    fn offset_of(&self, cell: &Point) -> Option<Point> {
        let corner = self.corner();
        Some(array::from_fn(|axis| &cell[axis] - &corner[axis])).filter(|offset| self.holds(offset))
    }

    fn with_cell(&mut self, id: Id, level: u32, offset: &Point, alive: bool) -> Result<Id, Full> {
        if level == LEAF_LEVEL {
            let ([x, y], mut leaf) = (in_leaf(offset), *self.store.leaf(id));
            leaf[y] = leaf[y] & !(1 << x) | u32::from(alive) << x;
            return self.store.add_leaf(&leaf);
        }
        let (mut quad, place) = (self.store.children(id), quarter(offset, level - 1));
        quad[place] = self.with_cell(quad[place], level - 1, offset, alive)?;
        self.store.join(quad)
    }

    fn union(
        &mut self,
        a: Id,
        b: Id,
        level: u32,
        known: &mut HashMap<[Id; 2], Id>,
    ) -> Result<Id, Full> {
        if a == EMPTY || b == EMPTY || a == b {
            return Ok(a.max(b));
        } else if let Some(&id) = known.get(&[a, b]) {
            return Ok(id);
        }
        self.check_memory()?;
        let id = if level == LEAF_LEVEL {
            let mut leaf = EMPTY_LEAF;
            for (y, row) in leaf.iter_mut().enumerate() {
                *row = self.store.leaf(a)[y] | self.store.leaf(b)[y];
            }
            self.store.add_leaf(&leaf)?
        } else {
            let (mut quad, others) = (self.store.children(a), self.store.children(b));
            for (own, other) in quad.iter_mut().zip(others) {
                *own = self.union(*own, other, level - 1, known)?;
            }
            self.store.join(quad)?
        };
        known.try_reserve(1).map_err(|_| Full)?;
        known.insert([a, b], id);
        Ok(id)
    }
}
