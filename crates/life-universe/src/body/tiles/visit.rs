//! One visit: a tile and its margin are gathered into a block, stepped, and compared with the old.
#![expect(clippy::inline_always, reason = "it all becomes vector code inside the kernel")]

use std::cell::Cell;

use bytemuck::{Pod, Zeroable};
use life_kernel::{Block, Stepper};

use crate::arena::prefetch;

pub(super) const SIDE: usize = 48;
pub(super) const MARGIN: usize = 8;
/// The bits of a row that are the tile's own. They sit where they will in the block.
pub(super) const OWN: u64 = ((1 << SIDE) - 1) << MARGIN;
const WEST_EDGE: u64 = 0xFF << MARGIN;
const EAST_EDGE: u64 = 0xFF << SIDE;

/// The steps to a tile's neighbours and itself, in reading order: the opposite of `i` is `8 - i`.
pub(super) const AROUND: [[i64; 2]; 9] =
    [[-1, -1], [0, -1], [1, -1], [-1, 0], [0, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];
/// A tile's own bit in a set of those around it.
pub(super) const ITSELF: u32 = 1 << 4;

pub(super) type Rows = [u64; SIDE];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Tile {
    /// Counted in tiles.
    pub(super) place: [i64; 2],
    /// The tiles [`AROUND`]. Tile 0 is always empty, and stands for any that does not exist.
    pub(super) around: [u32; 9],
    /// A bit for each of those that exists.
    pub(super) present: u32,
    /// Makes a tile one cache line.
    pub(super) padding: [u32; 2],
}

/// The awake tiles that fit a second-level cache with their neighbours. For more, it pays to fetch ahead.
pub(super) const CACHED_TILES: usize = 2000;

/// A tile's number, and the [`reach`] of its changes.
pub(super) type Visit = (usize, u32);

/// The present of every tile, and what a round does to it.
pub(super) struct Round<'a> {
    pub(super) stepper: &'a Stepper,
    pub(super) generations: u32,
    pub(super) all: &'a [Tile],
    pub(super) now: &'a [Rows],
    pub(super) outgrows_cache: bool,
}

impl Round<'_> {
    /// Writes the future of each tile in `visits` to `next`, which starts at tile `first`, and notes its changes.
    pub(super) fn visit(&self, visits: &mut [Visit], first: usize, next: &mut [Rows]) {
        let Self { stepper, generations, all, now, outgrows_cache } = *self;
        let visits = Cell::from_mut(visits).as_slice_of_cells();
        let soon = |at: usize| visits.get(at + 4).filter(|_| outgrows_cache).map(|it| it.get().0);
        stepper.advance_blocks(
            visits.len(),
            generations,
            #[inline(always)]
            |at| {
                if let Some(tile) = soon(at) {
                    fetch(now, &all[tile].around);
                }
                gather(now, &all[visits[at].get().0].around)
            },
            #[inline(always)]
            |at, block| {
                if let Some(tile) = soon(at) {
                    (0..SIDE).step_by(MARGIN).for_each(|row| prefetch(&next[tile - first], row));
                }
                let tile = visits[at].get().0;
                visits[at].set((tile, keep(block, &now[tile], &mut next[tile - first])));
            },
        );
    }
}

/// Starts to fetch the cache lines that a visit will read. A line holds a margin's rows.
#[inline]
fn fetch(cells: &[Rows], around: &[u32; 9]) {
    let cells = cells.as_flattened();
    let rows = |side: usize, from: usize| prefetch(cells, around[side] as usize * SIDE + from);
    for side in 0..3 {
        rows(side, SIDE - MARGIN);
        (0..SIDE).step_by(MARGIN).for_each(|from| rows(3 + side, from));
        rows(6 + side, 0);
    }
}

/// A tile with its margin.
#[inline(always)]
fn gather(cells: &[Rows], around: &[u32; 9]) -> Block {
    let mut block = [0; 64];
    let (north, rest) = block.split_at_mut(MARGIN);
    let (level, south) = rest.split_at_mut(SIDE);
    let rows = |side: usize, from: usize| &cells[around[side] as usize][from..];
    splice(north, rows(0, SIDE - MARGIN), rows(1, SIDE - MARGIN), rows(2, SIDE - MARGIN));
    splice(level, rows(3, 0), rows(4, 0), rows(5, 0));
    splice(south, rows(6, 0), rows(7, 0), rows(8, 0));
    block
}

#[inline(always)]
fn splice(target: &mut [u64], west: &[u64], middle: &[u64], east: &[u64]) {
    for (row, word) in target.iter_mut().enumerate() {
        *word = west[row] >> SIDE | middle[row] | east[row] << SIDE;
    }
}

/// Copies the tile's share of a stepped block to `new`.
#[inline(always)]
fn keep(block: &Block, old: &Rows, new: &mut Rows) -> u32 {
    let own = &block[MARGIN..][..SIDE];
    let changes = reach_of(|row| own[row] & OWN ^ old[row]);
    // Written last: `new` and `old` lie at the same place in their pages, so a load would wait for the store.
    for row in 0..SIDE {
        new[row] = own[row] & OWN;
    }
    changes
}

/// A bit for each of the tiles [`AROUND`] whose block includes one of these cells.
pub(super) fn reach(cells: &Rows) -> u32 {
    reach_of(|row| cells[row])
}

#[inline(always)]
fn reach_of(cells: impl Fn(usize) -> u64) -> u32 {
    let (mut north, mut south, mut all) = ([0; MARGIN], [0; MARGIN], [0; MARGIN]);
    for row in 0..MARGIN {
        (north[row], south[row]) = (cells(row), cells(SIDE - MARGIN + row));
        all[row] = north[row] | south[row];
        for band in 1..SIDE / MARGIN - 1 {
            all[row] |= cells(band * MARGIN + row);
        }
    }
    across(north) | across(all) << 3 | across(south) << 6
}

/// Whether these rows have a cell by the west edge, anywhere, and by the east edge.
#[inline(always)]
fn across(rows: [u64; MARGIN]) -> u32 {
    let any = rows.iter().fold(0, |any, row| any | row);
    u32::from(any & WEST_EDGE != 0)
        | u32::from(any != 0) << 1
        | u32::from(any & EAST_EDGE != 0) << 2
}
