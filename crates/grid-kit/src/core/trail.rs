//! What a search has found: each cell's cost, and the step by which it was reached.
//!
//! A short search of a large grid must not pay for the whole grid. So the table starts as a hash map,
//! and becomes arrays once hashing has taken about as long as it takes to clear them.

use alloc::vec;
use alloc::vec::Vec;
use core::{iter, mem};

use hashbrown::HashMap;

use crate::core::machine::prefer_huge_pages;
use crate::core::word::indices_where;
use crate::core::{Dir, Pos, Shape, narrow};

/// How many bytes can be cleared in the time that a search spends on one hashed cell.
const BYTES_PER_HASHED_CELL: usize = 4096;
/// With fewer cells than this to hash, the table is arrays from the first.
const FEWEST_HASHED: usize = 32;

/// How a cell was reached. It is never 0, which stands for a cell that was not.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Arrival(pub(crate) u8);

impl Arrival {
    pub(crate) const START: Self = Self(16);
    /// The low three bits then hold the direction.
    const BY_STEP: u8 = 8;
    /// The steps from the cell have been tried.
    const EXPANDED: u8 = 32;

    #[inline(always)]
    pub(crate) const fn by(dir: Dir) -> Self {
        Self(Self::BY_STEP | dir as u8)
    }

    /// The last step, unless the cell is a start.
    #[inline(always)]
    pub(crate) fn dir(self) -> Option<Dir> {
        (self.0 & Self::BY_STEP != 0).then(|| Dir::North.turn_eighths(self.0.into()))
    }

    /// This arrival, which was by a step, with another step in its place.
    #[inline(always)]
    pub(crate) const fn turned(self, dir: Dir) -> Self {
        Self(self.0 & !7 | dir as u8)
    }
}

/// Cells are given by their index in raster order.
#[derive(Clone)]
pub(crate) struct Trail<C> {
    pub(crate) shape: Shape,
    /// Either this is empty, or the two arrays are.
    sparse: HashMap<u32, (C, Arrival)>,
    pub(crate) arrivals: Vec<u8>,
    costs: Vec<C>,
    /// What a cell that has not been reached holds. Zeros come cheapest from the allocator.
    zero: C,
}

impl<C: Copy> Trail<C> {
    pub(crate) fn new(shape: Shape, zero: C) -> Self {
        let (arrivals, costs) = (Vec::new(), Vec::new());
        let mut trail = Self { shape, sparse: HashMap::new(), arrivals, costs, zero };
        match trail.most_hashed() {
            ..FEWEST_HASHED => trail.make_arrays(),
            most => trail.sparse.reserve(most.min(200)),
        }
        trail
    }

    /// The cost of a cell and the way onto it, if it has been reached.
    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> Option<(&C, Arrival)> {
        match self.arrivals.get(index) {
            Some(0) => None,
            Some(&arrival) => Some((&self.costs[index], Arrival(arrival))),
            None => self.get_sparse(index),
        }
    }

    /// [`get`](Self::get) by position.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn at(&self, pos: Pos) -> Option<(&C, Arrival)> {
        self.get(self.shape.index_of(pos))
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, index: usize, cost: C, arrival: Arrival) {
        match self.arrivals.get_mut(index) {
            Some(old) => (*old, self.costs[index]) = (arrival.0, cost),
            None => self.set_sparse(index, cost, arrival),
        }
    }

    /// Notes that the steps from a cell are being tried, and gives its cost. `None` if they have been
    /// since it was last [`set`](Self::set).
    #[inline(always)]
    pub(crate) fn expand(&mut self, index: usize) -> Option<C> {
        let (cost, arrival) = match self.arrivals.get_mut(index) {
            Some(arrival) => (self.costs[index], arrival),
            None => self.sparse.get_mut(&narrow(index)).map(|cell| (cell.0, &mut cell.1.0))?,
        };
        (mem::replace(arrival, *arrival | Arrival::EXPANDED) & Arrival::EXPANDED == 0)
            .then_some(cost)
    }

    /// The cell before `pos`, unless `pos` is a start or has not been reached.
    #[inline]
    pub(crate) fn previous(&self, pos: Pos) -> Option<Pos> {
        let before = pos.moved(self.at(pos)?.1.dir()?.opposite().offset());
        Some(self.shape.cell(before).unwrap_or_else(|| self.shape.wrapped(before)))
    }

    /// The cells from `pos`, which has been reached, back to its start.
    pub(crate) fn way_back(&self, pos: Pos) -> impl Iterator<Item = Pos> {
        iter::successors(Some(pos), |&pos| self.previous(pos))
    }

    /// The cells from a start to `pos`, which has been reached.
    pub(crate) fn path_to(&self, pos: Pos) -> Vec<Pos> {
        let (shape, mut cells) = (self.shape, Vec::with_capacity(32));
        // With the index kept beside the position, a step back need not wait for a multiplication.
        let strides = Dir::CLOCKWISE
            .map(|dir| dir.offset().rows * shape.cols().cast_signed() + dir.offset().cols);
        let (mut pos, mut index) = (pos, shape.index_of(pos));
        cells.push(pos);
        while let Some(dir) = self.get(index).and_then(|(_, arrival)| arrival.dir()) {
            (pos, index) =
                (pos.moved(-dir.offset()), index.wrapping_sub_signed(strides[dir as usize]));
            if !shape.contains(pos) {
                pos = shape.wrapped(pos);
                index = shape.index_of(pos);
            }
            cells.push(pos);
        }
        cells.reverse();
        cells
    }

    /// The cells reached, in raster order, with their costs.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Pos, C)> + Clone {
        let mut few: Vec<(u32, C)> = self.sparse.iter().map(|(&at, cell)| (at, cell.0)).collect();
        few.sort_unstable_by_key(|&(index, _)| index);
        let few = few.into_iter().map(|(index, cost)| (index as usize, cost));
        let all = indices_where(&self.arrivals, |&arrival| arrival != 0)
            .map(|index| (index, self.costs[index]));
        let mut pos_of = self.shape.pos_of_rising();
        few.chain(all).map(move |(index, cost)| (pos_of(index), cost))
    }

    fn most_hashed(&self) -> usize {
        self.shape.area().saturating_mul(size_of::<C>() + 1) / BYTES_PER_HASHED_CELL
    }

    /// This and the next are out of line, so that the loop of a long search is small.
    #[cold]
    #[inline(never)]
    fn get_sparse(&self, index: usize) -> Option<(&C, Arrival)> {
        self.sparse.get(&narrow(index)).map(|(cost, arrival)| (cost, *arrival))
    }

    #[cold]
    #[inline(never)]
    fn set_sparse(&mut self, index: usize, cost: C, arrival: Arrival) {
        self.sparse.insert(narrow(index), (cost, arrival));
        if self.sparse.len() > self.most_hashed() {
            self.make_arrays();
            for (index, (cost, arrival)) in mem::take(&mut self.sparse) {
                (self.costs[index as usize], self.arrivals[index as usize]) = (cost, arrival.0);
            }
        }
    }

    fn make_arrays(&mut self) {
        self.arrivals = vec![0; self.shape.area()];
        self.costs = vec![self.zero; self.shape.area()];
        prefer_huge_pages(&mut self.arrivals);
        prefer_huge_pages(&mut self.costs);
    }
}
