//! The cost of each state that a search has found, and every state that leads to it at that cost.
//!
//! The values of a state's small part are numbered as they are met. Each four share a layer, which has
//! an entry for each cell, so that a cell's four directions lie in one cache line. A state's *id* is
//! `number * area + cell + 1`.

use alloc::vec::Vec;
use core::hash::Hash;
use core::{iter, mem};

use super::Cost;
use super::cell_map::CellMap;
use super::hash_map::HashMap;
use crate::shape::narrow;
use crate::{Pos, Shape};

const LANES: usize = 4;

/// A list of parents is `UNREACHED`, one id, `START`, or this plus an index into `ties`.
const TIED: u32 = 1 << 31;
const UNREACHED: u32 = 0;
/// The parent of a start.
pub(super) const START: u32 = TIED - 1;

#[derive(Clone)]
pub(super) struct StateTable<S, C> {
    pub(super) shape: Shape,
    numbers: HashMap<S, u32>,
    /// By number.
    extras: Vec<S>,
    layers: Vec<Layer<C>>,
    /// The links of the lists with several parents: an id, and the earlier list.
    ties: Vec<(u32, u32)>,
}

#[derive(Clone)]
struct Layer<C> {
    /// Most moves need only these, which are small enough to stay in the cache.
    stages: CellMap<[Stage; LANES]>,
    /// Each state's cost and parents.
    entries: CellMap<[(C, u32); LANES]>,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Unreached,
    Queued,
    Settled,
}

/// A state, in a form that finds its entry quickly.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    number: u32,
    row: u32,
    col: u32,
}

impl Slot {
    #[inline]
    pub(super) fn pos(&self) -> Pos {
        Pos::new(self.row as usize, self.col as usize)
    }
}

impl<S: Copy + Eq + Hash, C: Cost> StateTable<S, C> {
    pub(super) fn new(shape: Shape) -> Self {
        let (extras, layers, ties) = (Vec::new(), Vec::new(), Vec::new());
        Self { shape, numbers: HashMap::new(), extras, layers, ties }
    }

    /// Records a way to a state, and returns the state if no other way so far was as cheap. Only a
    /// move that `is_free` can tie with the way to a settled state.
    #[inline(always)]
    #[track_caller]
    pub(super) fn relax(
        &mut self,
        pos: Pos,
        extra: S,
        cost: C,
        parent: u32,
        is_free: bool,
    ) -> Option<Slot> {
        let cell = self.shape.index_of(pos);
        let number = self.numbers.get(&extra).copied().unwrap_or_else(|| self.add_extra(extra));
        let (layer, lane) = (&mut self.layers[number as usize / LANES], number as usize % LANES);
        let stage = &mut layer.stages.get_mut(cell)[lane];
        if *stage == Stage::Settled && !is_free {
            return None;
        }
        let (known, parents) = &mut layer.entries.get_mut(cell)[lane];
        if *stage == Stage::Unreached || cost < *known {
            *stage = Stage::Queued;
            (*known, *parents) = (cost, parent);
            return Some(Slot { number, row: narrow(pos.row), col: narrow(pos.col) });
        }
        if cost == *known {
            assert!(self.ties.len() < TIED as usize, "more than 2^31 moves tie");
            self.ties.push((parent, *parents));
            *parents = TIED + narrow(self.ties.len() - 1);
        }
        None
    }

    #[cold]
    fn add_extra(&mut self, extra: S) -> u32 {
        let (number, shape) = (self.extras.len(), self.shape);
        assert!(
            (number + 1).saturating_mul(shape.area()) < START as usize,
            "{} values for each cell of {shape} are past the limit of 2^31 states",
            number + 1
        );
        self.extras.push(extra);
        if number.is_multiple_of(LANES) {
            let stages = CellMap::new(shape, [Stage::Unreached; LANES]);
            let entries = CellMap::new(shape, [(C::ZERO, UNREACHED); LANES]);
            self.layers.push(Layer { stages, entries });
        }
        *self.numbers.get_or_insert_with(extra, || narrow(number))
    }

    /// Marks a state's cost as final. Returns its id and its small part, unless it was already.
    #[inline(always)]
    pub(super) fn settle(&mut self, slot: Slot) -> Option<(u32, S)> {
        let (number, cell) = (slot.number as usize, self.shape.index_of(slot.pos()));
        let stage = &mut self.layers[number / LANES].stages.get_mut(cell)[number % LANES];
        let is_new = mem::replace(stage, Stage::Settled) != Stage::Settled;
        is_new.then(|| (self.id(number, cell), self.extras[number]))
    }

    /// The least cost so far.
    pub(super) fn cost(&self, pos: Pos, extra: S) -> Option<C> {
        let (cost, parents) =
            self.entry(*self.numbers.get(&extra)? as usize, self.shape.index_of(pos));
        (parents != UNREACHED).then_some(cost)
    }

    /// The id and the least cost so far of every state found.
    pub(super) fn costs(&self) -> impl Iterator<Item = (u32, C)> {
        (0..self.extras.len()).flat_map(move |number| {
            self.layers[number / LANES].entries.iter().filter_map(move |(cell, entries)| {
                let (cost, parents) = entries[number % LANES];
                (parents != UNREACHED).then(|| (self.id(number, cell), cost))
            })
        })
    }

    pub(super) fn state(&self, id: u32) -> (Pos, S) {
        let (number, cell) = self.locate(id);
        (self.shape.pos_of(cell), self.extras[number])
    }

    /// The ids from which a move leads to `id` at its cost, with `None` for being a start. The last is
    /// the one by which it was first reached at that cost.
    pub(super) fn parents(&self, id: u32) -> impl Iterator<Item = Option<u32>> {
        let (number, cell) = self.locate(id);
        let link = |list: u32| list.checked_sub(TIED).map(|index| self.ties[index as usize]);
        let lists =
            iter::successors(Some(self.entry(number, cell).1), move |&list| Some(link(list)?.1));
        lists
            .map(move |list| Some(link(list).map_or(list, |link| link.0)).filter(|&id| id != START))
    }

    #[inline(always)]
    fn entry(&self, number: usize, cell: usize) -> (C, u32) {
        self.layers[number / LANES].entries.get(cell)[number % LANES]
    }

    #[inline]
    fn id(&self, number: usize, cell: usize) -> u32 {
        narrow(number * self.shape.area() + cell + 1)
    }

    fn locate(&self, id: u32) -> (usize, usize) {
        let (place, area) = (id as usize - 1, self.shape.area());
        (place / area, place % area)
    }
}
