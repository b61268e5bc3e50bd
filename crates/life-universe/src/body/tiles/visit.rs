//! One visit: a tile and its margin are gathered into a block, stepped, and compared with the old.
#![expect(clippy::inline_always, reason = "it all becomes vector code inside the kernel")]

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

/// Writes the future of the tile in the middle of `around` to `new`, and returns the [`reach`] of its
/// changes.
#[inline]
pub(super) fn visit(
    stepper: &Stepper,
    generations: u32,
    cells: &[Rows],
    around: &[u32; 9],
    new: &mut Rows,
) -> u32 {
    stepper.advance_block(
        generations,
        #[inline(always)]
        || gather(cells, around),
        #[inline(always)]
        |block| keep(block, &cells[around[4] as usize], new),
    )
}

/// Starts to fetch the cache lines that a visit will use. A line holds a margin's rows.
#[inline]
pub(super) fn fetch(cells: &[Rows], around: &[u32; 9], new: &Rows) {
    let cells = cells.as_flattened();
    let rows = |side: usize, from: usize| prefetch(cells, around[side] as usize * SIDE + from);
    for side in 0..3 {
        rows(side, SIDE - MARGIN);
        (0..SIDE).step_by(MARGIN).for_each(|from| rows(3 + side, from));
        rows(6 + side, 0);
    }
    (0..SIDE).step_by(MARGIN).for_each(|from| prefetch(new, from));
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
