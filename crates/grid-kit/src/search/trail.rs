//! The step by which a search came to each cell: enough to walk any path back to its start.

use alloc::vec;
use alloc::vec::Vec;
use core::iter;

use crate::{Dir, Pos, Shape};

/// 0, so that a short search touches little memory.
const NOT_REACHED: u8 = 0;
const START: u8 = u8::MAX;

#[derive(Clone)]
pub(super) struct Trail {
    pub(super) shape: Shape,
    /// One more than the number of the direction that leads back, or one of the marks above.
    back: Vec<u8>,
}

impl Trail {
    pub(super) fn new(shape: Shape) -> Self {
        Self { shape, back: vec![NOT_REACHED; shape.area()] }
    }

    #[inline]
    #[track_caller]
    pub(super) fn has(&self, pos: Pos) -> bool {
        self.back[self.shape.index_of(pos)] != NOT_REACHED
    }

    #[track_caller]
    pub(super) fn start_at(&mut self, pos: Pos) {
        self.back[self.shape.index_of(pos)] = START;
    }

    #[inline]
    pub(super) fn arrive(&mut self, pos: Pos, by: Dir) {
        self.back[self.shape.index_of(pos)] = by.opposite() as u8 + 1;
    }

    /// From a start to `goal`, which has been reached.
    pub(super) fn path_to(&self, goal: Pos) -> Vec<Pos> {
        let step_back = |&pos: &Pos| {
            let dir = Dir::CLOCKWISE.get(usize::from(self.back[self.shape.index_of(pos)]) - 1)?;
            Some(self.shape.wrapping_step(pos, *dir))
        };
        let mut path: Vec<Pos> = iter::successors(Some(goal), step_back).collect();
        path.reverse();
        path
    }
}
