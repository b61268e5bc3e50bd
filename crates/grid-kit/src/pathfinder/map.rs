//! A mask, with the steps that lead from each of its cells.

use alloc::vec;
use alloc::vec::Vec;

use crate::bits::{flags, set_bits};
use crate::search::framed::row_stride;
use crate::search::octile;
use crate::{BitGrid, Dir, Edges, Neighbourhood, Offset, Pos, Route, Shape};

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
    pub(super) around: Neighbourhood,
    /// From a cell to the one below it, in this and every other table of the finder.
    pub(super) row_stride: usize,
    /// The steps allowed from each cell, row by row. A closed cell has none.
    pub(super) exits: Vec<Dirs>,
}

impl Map {
    pub(super) fn new(open: &BitGrid, around: Neighbourhood) -> Self {
        let leads_to_open = |dir: Dir| open.shifted(dir.opposite());
        let row_stride = row_stride(open.cols().max(1));
        let mut exits = vec![0; open.rows() * row_stride];
        for &dir in around.connectivity().dirs() {
            let mut can_step = leads_to_open(dir) & open;
            if dir.is_diagonal() && around.forbids_corner_cutting() {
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
        let mut map = Self { open: open.clone(), around, row_stride, exits };
        if around.edges == Edges::Wrapped {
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
        let (shape, mut exits) = (self.shape(), 0);
        self.around.offer_steps(shape, pos, |dir, to| {
            let is_open = self.open[pos] && self.open[to];
            exits |= if is_open { bit(dir) } else { 0 };
            is_open
        });
        let cell = self.index(pos);
        self.exits[cell] = exits;
    }

    /// The way that takes all its diagonal steps first, or all last, if one is open. With eight moves on
    /// clipped edges nothing is shorter, and most short queries need no search.
    #[inline(always)]
    pub(super) fn direct_route(&self, from: Pos, to: Pos) -> Option<Route<f64>> {
        let is_open = |from: Pos, to: Pos| {
            legs(from, to).into_iter().try_fold(self.index(from), |cell, (dir, steps)| {
                let stride = self.stride(dir);
                (0..steps).try_fold(cell, |cell, _| {
                    (self.exits[cell] & bit(dir) != 0).then(|| cell.wrapping_add_signed(stride))
                })
            })
        };
        let [diagonal, straight] = legs(from, to);
        let in_order = if is_open(from, to).is_some() {
            [diagonal, straight]
        } else {
            is_open(to, from).map(|_| [straight, diagonal])?
        };
        let (mut cells, mut pos) = (Vec::with_capacity(from.chebyshev(to) + 1), from);
        for (dir, steps) in in_order {
            cells.extend((0..steps).map(|step| moved(pos, dir, step)));
            pos = moved(pos, dir, steps);
        }
        cells.push(to);
        Some(octile::route(cells, diagonal.1))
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

/// The diagonal steps and the straight ones that lead from one cell to another.
#[inline(always)]
pub(super) fn legs(from: Pos, to: Pos) -> [(Dir, usize); 2] {
    use Dir::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};
    let (tall, wide) = (from.row.abs_diff(to.row), from.col.abs_diff(to.col));
    let (down, right) = (usize::from(to.row > from.row), usize::from(to.col > from.col));
    let diagonal = [[NorthWest, NorthEast], [SouthWest, SouthEast]][down][right];
    let straight = [[West, East][right], [North, South][down]][usize::from(tall > wide)];
    [(diagonal, tall.min(wide)), (straight, tall.abs_diff(wide))]
}

/// `pos` after some steps that are known to be allowed.
#[inline(always)]
pub(super) fn moved(pos: Pos, dir: Dir, steps: usize) -> Pos {
    let Offset { rows, cols } = dir * steps.cast_signed();
    Pos::new(pos.row.wrapping_add_signed(rows), pos.col.wrapping_add_signed(cols))
}
