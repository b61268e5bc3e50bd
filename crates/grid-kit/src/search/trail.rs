//! The step by which a search came to each cell: enough to walk any path back to its start.

use alloc::vec;
use alloc::vec::Vec;
use core::iter;

use super::Distances;
use super::framed::Framed;
use crate::{Dir, Pos, Shape};

/// 0, so that a short search touches little memory.
const NOT_REACHED: u8 = 0;
pub(super) const START: u8 = u8::MAX;

#[derive(Clone)]
pub(super) struct Trail {
    pub(super) shape: Shape,
    /// A [`back_mark`], or one of the marks above.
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
        self.back[self.shape.index_of(pos)] = back_mark(by);
    }

    fn way_back(&self, from: Pos) -> impl Iterator<Item = Pos> {
        way_back(self.shape, from, |pos| self.back[self.shape.index_of(pos)])
    }

    /// From a start to `goal`, which has been reached.
    pub(super) fn path_to(&self, goal: Pos) -> Vec<Pos> {
        let mut path: Vec<Pos> = self.way_back(goal).collect();
        path.reverse();
        path
    }

    /// Walks back from each cell only as far as one that has its number, so O(cells) in all.
    pub(super) fn distances(&self) -> Distances {
        let (mut table, mut waiting) = (Framed::of_walls(self.shape), Vec::new());
        for pos in self.shape.positions().filter(|&pos| self.has(pos)) {
            let mut number = 0;
            for index in self.way_back(pos).map(|pos| table.index_of(pos)) {
                number = table.cells[index];
                if number > 0 {
                    break;
                }
                waiting.push(index);
            }
            for (index, number) in waiting.drain(..).rev().zip(number + 1..) {
                table.cells[index] = number;
            }
        }
        Distances { table }
    }
}

/// One more than the number of the direction that leads back.
#[inline]
pub(super) fn back_mark(arrived_by: Dir) -> u8 {
    arrived_by.opposite() as u8 + 1
}

/// From a cell that has been reached back to its start.
pub(super) fn way_back(
    shape: Shape,
    from: Pos,
    mark: impl Fn(Pos) -> u8,
) -> impl Iterator<Item = Pos> {
    iter::successors(Some(from), move |&pos| {
        let dir = Dir::CLOCKWISE.get(usize::from(mark(pos)) - 1)?;
        Some(shape.wrapping_step(pos, *dir))
    })
}
