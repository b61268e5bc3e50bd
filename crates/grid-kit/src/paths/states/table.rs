//! The cost of each state that a search has found, and every state that leads to it at that cost.
//!
//! The values of a state's extra part are put in *groups* of four as they are met. A *page* holds the
//! states of 4 x 4 cells and one group, and is made when the first of them is found. So memory follows
//! the states found, yet a cell's four directions share a cache line. A state's *id* is its place
//! among all the pages.

use alloc::vec;
use alloc::vec::Vec;
use core::hash::Hash;
use core::hint::select_unpredictable;
use core::mem;

use hashbrown::HashMap;

use crate::core::bits::set_bits_of;
use crate::core::machine::prefer_huge_pages;
use crate::core::{Pos, Shape, narrow};
use crate::paths::cost::{Cost, exceeds};

const SIDE: usize = 4;
const GROUP: usize = 4;
const PAGE: usize = SIDE * SIDE * GROUP;

/// A state's parents are `START`, one id, or `TIED` plus an index into `ties`.
const TIED: u32 = 1 << 31;
pub(super) const START: u32 = TIED - 1;

/// Which page: its square's row and column among the squares, and its group.
type Key = (u32, u32, u32);

#[derive(Clone)]
struct Page {
    key: Key,
    /// A bit for each state that has been found, and for each whose cost is final. These stay in the
    /// cache, and most moves need read nothing else.
    found: u64,
    settled: u64,
}

#[derive(Clone)]
pub(super) struct Table<S, C> {
    pub(super) shape: Shape,
    /// The last group is padded with copies of its first value.
    groups: Vec<[S; GROUP]>,
    /// The number and the values of the group of the last state settled.
    last_group: Option<(usize, [S; GROUP])>,
    /// The place of each value among all the groups.
    places: HashMap<S, usize>,
    pages: Vec<Page>,
    page_numbers: HashMap<Key, u32>,
    /// A cache in front of `page_numbers`. It keeps pages that are side by side in one cache line.
    recent: Vec<u32>,
    /// Each state's cost and parents, by id.
    entries: Vec<(C, u32)>,
    /// The links of the lists of several parents: one parent, and the rest of the list.
    ties: Vec<(u32, u32)>,
}

impl<S: Copy + Eq + Hash, C: Cost> Table<S, C> {
    pub(super) fn new(shape: Shape) -> Self {
        /// Room for a small search, which then need not grow its tables.
        const PAGES: usize = 32;
        let (pages, entries) = (Vec::with_capacity(PAGES), Vec::with_capacity(PAGES * PAGE));
        let (places, page_numbers) = (HashMap::new(), HashMap::with_capacity(PAGES / 2));
        let (groups, ties) = (Vec::new(), Vec::with_capacity(PAGE));
        Self {
            shape,
            groups,
            last_group: None,
            places,
            pages,
            page_numbers,
            recent: vec![0; 2 * PAGES],
            entries,
            ties,
        }
    }

    /// Whether ids are running out. It says so at half way, which leaves room for the move in hand.
    pub(super) fn is_full(&self) -> bool {
        self.entries.len() + self.ties.len() > TIED as usize / 2
    }

    /// The id of a state that a move leads to from `parent`, the last state settled, whose cell is `from`.
    #[inline(always)]
    #[track_caller]
    pub(super) fn id_after(&mut self, parent: u32, from: Pos, to: Pos, extra: S) -> u32 {
        // Most moves stay in their parent's group, and need no hashing.
        let mut place = None;
        if let Some((group, values)) = &self.last_group {
            let mut lane = GROUP;
            for (index, &value) in values.iter().enumerate().rev() {
                lane = select_unpredictable(value == extra, index, lane);
            }
            if lane < GROUP {
                if to == from {
                    return narrow(parent as usize / GROUP * GROUP + lane);
                }
                place = Some(group * GROUP + lane);
            }
        }
        let (key, offset) =
            locate(self.shape.checked(to), place.unwrap_or_else(|| self.place_of(extra)));
        let mut page = self.recent[cache_slot(key, self.shape, &self.recent)] as usize;
        if self.pages.get(page).is_none_or(|page| page.key != key) {
            page = self.page_at(key);
        }
        narrow(page * PAGE + offset)
    }

    /// Records a way to a state, and returns whether no other way so far was as cheap. Only a move that
    /// `is_free` can tie with the way to a settled state.
    #[inline(always)]
    pub(super) fn relax(&mut self, id: u32, cost: C, parent: u32, is_free: bool) -> bool {
        let (page, bit) = (&mut self.pages[id as usize / PAGE], 1 << (id as usize % PAGE));
        if page.settled & bit != 0 && !is_free {
            return false;
        }
        let (known, parents) = &mut self.entries[id as usize];
        if page.found & bit == 0 || exceeds(*known, cost) {
            page.found |= bit;
            (*known, *parents) = (cost, parent);
            return true;
        }
        if !exceeds(cost, *known) {
            self.ties.push((parent, mem::replace(parents, TIED + narrow(self.ties.len()))));
        }
        false
    }

    #[inline(always)]
    pub(super) fn is_settled(&self, id: u32) -> bool {
        self.pages[id as usize / PAGE].settled >> (id as usize % PAGE) & 1 == 1
    }

    /// Marks a state's cost as final.
    #[inline(always)]
    pub(super) fn settle(&mut self, id: u32) {
        let page = &mut self.pages[id as usize / PAGE];
        page.settled |= 1 << (id as usize % PAGE);
        self.last_group = Some((page.key.2 as usize, self.groups[page.key.2 as usize]));
    }

    #[inline(always)]
    pub(super) fn state(&self, id: u32) -> (Pos, S) {
        let (row, col, group) = self.pages[id as usize / PAGE].key;
        let [row, col, group] = [row as usize, col as usize, group as usize];
        let (cell, lane) = (id as usize % PAGE / GROUP, id as usize % GROUP);
        (Pos::new(row * SIDE + cell / SIDE, col * SIDE + cell % SIDE), self.groups[group][lane])
    }

    /// The least cost so far of a state, if it has been found.
    pub(super) fn cost(&self, pos: Pos, extra: S) -> Option<C> {
        let (key, offset) = locate(pos, *self.places.get(&extra)?);
        let page = *self.page_numbers.get(&key)? as usize;
        (self.pages[page].found >> offset & 1 == 1).then(|| self.entries[page * PAGE + offset].0)
    }

    /// The id and the cost of every settled state.
    pub(super) fn settled(&self) -> impl Iterator<Item = (u32, C)> {
        let ids = set_bits_of(self.pages.iter().map(|page| page.settled));
        ids.map(|id| (narrow(id), self.entries[id].0))
    }

    /// Every id is below this.
    pub(super) fn ids(&self) -> usize {
        self.entries.len()
    }

    /// Visits the ids from which a move leads to `id` at its cost, with [`START`] for being a start. Returns
    /// the one by which it was first reached at that cost.
    #[inline(always)]
    pub(super) fn for_each_parent(&self, id: u32, mut visit: impl FnMut(u32)) -> u32 {
        let mut list = self.entries[id as usize].1;
        loop {
            let link = list.checked_sub(TIED).map(|index| self.ties[index as usize]);
            visit(link.map_or(list, |link| link.0));
            let Some((_, rest)) = link else { return list };
            list = rest;
        }
    }

    /// The place of a value among the groups, to which it is added if it is new.
    #[inline(never)]
    fn place_of(&mut self, extra: S) -> usize {
        let new = self.places.len();
        *self.places.entry(extra).or_insert_with(|| {
            self.groups.resize(new / GROUP + 1, [extra; GROUP]);
            self.groups[new / GROUP][new % GROUP] = extra;
            new
        })
    }

    /// The number of a page, which is made if it is new.
    #[inline(never)]
    fn page_at(&mut self, key: Key) -> usize {
        let page = *self.page_numbers.entry(key).or_insert_with(|| {
            let len = self.entries.len() + PAGE;
            assert!(len < START as usize, "the states are past the limit of 2^31");
            if len > self.entries.capacity() {
                // A search that has come this far will probably cover the grid.
                let squares = self.shape.rows().div_ceil(SIDE) * self.shape.cols().div_ceil(SIDE);
                let more = if len > self.shape.area() / 8 {
                    squares.saturating_sub(self.pages.len())
                } else {
                    0
                };
                self.entries.reserve(more.max(1) * PAGE);
                prefer_huge_pages(&mut self.entries);
                self.recent = vec![0; (self.entries.capacity() / PAGE).next_power_of_two()];
                for (number, page) in (0..).zip(&self.pages) {
                    let slot = cache_slot(page.key, self.shape, &self.recent);
                    self.recent[slot] = number;
                }
            }
            self.entries.resize(len, (C::ZERO, 0));
            self.pages.push(Page { key, found: 0, settled: 0 });
            narrow(self.pages.len() - 1)
        });
        let slot = cache_slot(key, self.shape, &self.recent);
        self.recent[slot] = page;
        page as usize
    }
}

#[inline(always)]
fn cache_slot((row, col, group): Key, shape: Shape, cache: &[u32]) -> usize {
    let square = row * narrow(shape.cols() / SIDE + 1) + col;
    square.wrapping_add(group.wrapping_mul(0x9e37_79b9)) as usize & (cache.len() - 1)
}

/// The page of a state and its offset there, given the place of its extra part among the groups.
#[inline(always)]
fn locate(pos: Pos, place: usize) -> (Key, usize) {
    let offset = (pos.row % SIDE * SIDE + pos.col % SIDE) * GROUP + place % GROUP;
    ((narrow(pos.row / SIDE), narrow(pos.col / SIDE), narrow(place / GROUP)), offset)
}
