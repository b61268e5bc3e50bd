//! A mask, with the steps that lead from each of its cells.

use alloc::vec;
use alloc::vec::Vec;

use crate::core::bits::{flags, set_bits};
use crate::core::framed::row_stride;
use crate::core::{BitGrid, Dir, Edges, Moves, Pos, Shape};

/// A set of directions, with a bit for each, clockwise from north.
pub(super) type Dirs = u8;

#[inline]
pub(super) const fn bit(dir: Dir) -> Dirs {
    1 << dir as u8
}

#[inline]
pub(super) fn each_dir(dirs: Dirs) -> impl Iterator<Item = Dir> {
    set_bits(dirs.into()).map(|number| Dir::CLOCKWISE[number % 8])
}

#[derive(Clone)]
pub(super) struct Map {
    pub(super) open: BitGrid,
    pub(super) moves: Moves,
    /// From a cell to the one below it, in this and every other table of the finder.
    pub(super) row_stride: usize,
    /// The steps allowed from each cell, row by row. A closed cell has none.
    pub(super) exits: Vec<Dirs>,
}

impl Map {
    pub(super) fn new(open: &BitGrid, moves: Moves) -> Self {
        let leads_to_open = |dir: Dir| open.shifted(dir.opposite());
        let row_stride = row_stride(open.cols().max(1));
        let mut exits = vec![0; open.rows() * row_stride];
        for &dir in moves.connectivity().dirs() {
            let mut can_step = leads_to_open(dir) & open;
            if dir.is_diagonal() && moves.forbids_corner_cutting() {
                can_step &= leads_to_open(dir.turn_eighths(1)) & leads_to_open(dir.turn_eighths(7));
            }
            let mut row_flags = Vec::new();
            for (exits, words) in exits.chunks_mut(row_stride).zip(can_step.word_rows()) {
                row_flags.clear();
                row_flags.extend(words.iter().map(|word| word.to_le_bytes().map(flags)));
                for (exits, flag) in exits.iter_mut().zip(row_flags.as_flattened().as_flattened()) {
                    *exits |= flag << dir as u8;
                }
            }
        }
        let mut map = Self { open: open.clone(), moves, row_stride, exits };
        if moves.edges() == Edges::Wrapped {
            open.shape().border().for_each(|pos| map.refresh(pos));
        }
        map
    }

    #[inline]
    pub(super) fn shape(&self) -> Shape {
        self.open.shape()
    }

    /// Works out the exits of one cell afresh.
    pub(super) fn refresh(&mut self, pos: Pos) {
        let cell = self.index(pos);
        self.exits[cell] =
            if self.open[pos] { self.steps_from(pos).map(|(dir, _)| bit(dir)).sum() } else { 0 };
    }

    /// The steps allowed from `pos`, open or not, and where each leads.
    pub(super) fn steps_from(&self, pos: Pos) -> impl Iterator<Item = (Dir, Pos)> {
        self.moves.connectivity().dirs().iter().filter_map(move |&dir| {
            let to = self.moves.step(self.shape(), pos, dir).filter(|&to| self.open[to])?;
            let is_barred = self.moves.bars_corner((pos, dir, to), |_, via| self.open[via]);
            (!is_barred).then_some((dir, to))
        })
    }

    /// What a step adds to a cell's index, away from the edges.
    #[inline]
    pub(super) fn stride(&self, dir: Dir) -> isize {
        dir.offset().rows * self.row_stride.cast_signed() + dir.offset().cols
    }

    /// The place of a cell in the tables.
    #[inline]
    pub(super) fn index(&self, pos: Pos) -> usize {
        pos.row * self.row_stride + pos.col
    }
}
