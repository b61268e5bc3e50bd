//! The step by which a search came to each cell: enough to walk any path back to its start.

use alloc::vec::Vec;
use core::iter;

use super::cell_map::CellMap;
use crate::{Dir, Pos, Shape};

const NOT_REACHED: u8 = 0;
const START: u8 = u8::MAX;

#[derive(Clone)]
pub(super) struct Trail {
    pub(super) shape: Shape,
    /// One more than the number of the direction that leads back, or one of the marks above.
    back: CellMap<u8>,
}

impl Trail {
    pub(super) fn new(shape: Shape) -> Self {
        Self { shape, back: CellMap::new(shape, NOT_REACHED) }
    }

    #[inline]
    #[track_caller]
    pub(super) fn has(&self, pos: Pos) -> bool {
        *self.back.get(self.shape.index_of(pos)) != NOT_REACHED
    }

    #[track_caller]
    pub(super) fn start_at(&mut self, pos: Pos) {
        *self.back.get_mut(self.shape.index_of(pos)) = START;
    }

    #[inline]
    pub(super) fn arrive(&mut self, pos: Pos, by: Dir) {
        *self.back.get_mut(self.shape.index_of(pos)) = by.opposite() as u8 + 1;
    }

    /// The cell before `pos`, unless that is a start or has not been reached.
    #[inline]
    pub(super) fn previous(&self, pos: Pos) -> Option<Pos> {
        let mark = *self.back.get(self.shape.index_of(pos));
        let dir = Dir::CLOCKWISE.get(usize::from(mark.wrapping_sub(1)))?;
        Some(self.shape.wrapping_step(pos, dir))
    }

    /// From a cell that has been reached back to its start.
    pub(super) fn way_back(&self, from: Pos) -> impl Iterator<Item = Pos> {
        iter::successors(Some(from), |&pos| self.previous(pos))
    }

    /// From a start to `goal`, which has been reached.
    pub(super) fn path_to(&self, goal: Pos) -> Vec<Pos> {
        let mut path: Vec<Pos> = self.way_back(goal).collect();
        path.reverse();
        path
    }
}
