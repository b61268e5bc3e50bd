//! Sleeping tiles: step only where something is happening.
//!
//! The plane is cut into tiles of 48x48 cells, and only those near live cells exist. A tile and a
//! margin of 8 cells from its neighbours make one 64x64 block, so a visit advances it by 8
//! generations without leaving the registers.
//!
//! If a block is as it was 8 generations ago, the visit would repeat the last one. So a tile is
//! visited only if it changed on the last round, or the 8 cells of a neighbour that face it did.
//! Tiles that are still, or of period 2, 4 or 8, sleep.
//!
//! The tiles' cells are in two buffers, which swap each round. A sleeping tile is the same in both, so
//! it needs no attention at all.

mod visit;

use std::hint::select_unpredictable;
use std::mem::{replace, swap, take};

use bytemuck::Zeroable;
use foldhash::{HashMap, HashMapExt};
use grid_kit::set_bits;
use grid_kit::threads::share;
use itertools::{Either, iproduct, izip};
use life_kernel::Stepper;

use self::visit::{
    AROUND, CACHED_TILES, ITSELF, MARGIN, OWN, Round, Rows, SIDE, Tile, Visit, reach,
};
use super::patches::{Area, Patches, masks};
use crate::arena::Arena;
use crate::bounds::{Bounds, Point};
use crate::error::Full;
use crate::tree::Tree;

#[expect(clippy::cast_possible_wrap, reason = "it is small")]
const SIDE_CELLS: i64 = SIDE as i64;
#[expect(clippy::cast_possible_wrap, reason = "it is small")]
const MARGIN_CELLS: i64 = MARGIN as i64;
const TILE_BYTES: usize = size_of::<Tile>() + 2 * size_of::<Rows>();
/// The generations of single tiles in a round that repay waking a thread.
const WORTH_A_THREAD: usize = 3000;
/// More than one, so that a thread that is ahead can help another.
const PIECES_PER_THREAD: usize = 16;

/// A round's number of generations, and whether blinking space is alive at its start.
type Stride = (u32, bool);

pub(crate) struct Tiles {
    /// The first cell of the tile at (0, 0).
    origin: Point,
    /// A tile that is unchanged by one stride may change under another, so a new stride wakes them all.
    latest_stride: Option<Stride>,
    all: Arena<Tile>,
    /// Keyed by a tuple, which hashes as two numbers where an array would hash as bytes.
    index: HashMap<(i64, i64), u32>,
    /// Each tile's cells, and where the next round writes them.
    now: Arena<Rows>,
    next: Arena<Rows>,
    /// 1 for each tile that the next round must visit, in whole groups of 8. Tile 0's means nothing.
    awake: Vec<u8>,
    /// Those of the latest round.
    visits: Vec<Visit>,
    /// At this many tiles, the empty ones are dropped.
    sweep_at: usize,
    capacity: usize,
}

impl Tiles {
    /// Centres the pattern's box on whole tiles, so that a small one starts well inside a single tile.
    #[expect(clippy::cast_possible_truncation, reason = "the box's sides fit `i64`")]
    pub(crate) fn unpack(tree: &Tree, bounds: &Bounds) -> Result<Self, Full> {
        // Tiles take half of the free memory, leaving room to pack them into a tree again.
        let capacity = tree.max_memory.saturating_sub(tree.store.bytes()) / 2 / TILE_BYTES;
        // A tile is as large as two and a quarter leaves.
        if tree.leaf_count() / 3 > capacity as u64 {
            return Err(Full);
        }
        let [dx, dy] = [&bounds.width, &bounds.height]
            .map(|side| i64::try_from(side).map_or(0, |side| (-side).rem_euclid(SIDE_CELLS) / 2));
        let mut tiles = Self {
            origin: [&bounds.left - dx, &bounds.top - dy],
            latest_stride: None,
            all: Arena::zeroed(1)?,
            index: HashMap::with_capacity(28),
            now: Arena::zeroed(1)?,
            next: Arena::zeroed(1)?,
            awake: vec![0; 8],
            visits: Vec::with_capacity(16),
            sweep_at: 0,
            capacity: capacity.min(u32::MAX as usize),
        };
        for strip in tree.strips(bounds) {
            for (x, id) in strip.squares {
                tiles.paste([x as i64 + dx, strip.y as i64 + dy], tree.store.leaf(id))?;
            }
        }
        tiles.plan_sweep();
        Ok(tiles)
    }

    /// Adds the cells of `rows`, which are at most a tile high, from `[x, y]` on.
    #[expect(clippy::cast_possible_truncation, reason = "takes a tile's share of a row")]
    pub(super) fn paste(&mut self, [x, y]: [i64; 2], rows: &[u32]) -> Result<(), Full> {
        let ((col, indent), (row, top)) = (split(x), split(y));
        let (upper, lower) = rows.split_at(rows.len().min(SIDE - top));
        for (row, top, band) in [(row, top, upper), (row + 1, 0, lower)] {
            for (col, skipped) in [(col, 0), (col + 1, SIDE)] {
                let part =
                    |&bits: &u32| (u128::from(bits) << (indent + MARGIN) >> skipped) as u64 & OWN;
                if band.iter().any(|bits| part(bits) != 0) {
                    let tile = self.find_or_add([col, row])? as usize;
                    // The first round wakes every tile anyway.
                    if self.latest_stride.is_some() {
                        let mut added = [0; SIDE];
                        izip!(&mut added[top..], band).for_each(|(row, bits)| *row = part(bits));
                        self.wake_around(tile, reach(&added))?;
                    }
                    for (target, bits) in self.now[tile][top..].iter_mut().zip(band) {
                        *target |= part(bits);
                    }
                }
            }
        }
        Ok(())
    }

    pub(crate) fn set(&mut self, [x, y]: [i64; 2], alive: bool) -> Result<(), Full> {
        let ((col, indent), (row, top)) = (split(x), split(y));
        let (tile, mut change) = (self.find_or_add([col, row])? as usize, [0; SIDE]);
        change[top] = 1 << (MARGIN + indent);
        self.wake_around(tile, reach(&change))?;
        let word = &mut self.now[tile][top];
        *word = if alive { *word | change[top] } else { *word & !change[top] };
        Ok(())
    }

    /// Kills the cells of `area`. After an error they are unchanged.
    pub(super) fn clear(&mut self, area: &Area) -> Result<(), Full> {
        let inside = |tiles: &Self, tile: usize| {
            let mut rows = tiles.now[tile];
            izip!(&mut rows, masks(area, tiles.corner(tile))).for_each(|(row, mask)| *row &= mask);
            rows
        };
        let touched: Vec<usize> = self.touching(area).collect();
        touched.iter().try_for_each(|&tile| self.wake_around(tile, reach(&inside(self, tile))))?;
        for tile in touched {
            let killed = inside(self, tile);
            izip!(&mut self.now[tile], killed).for_each(|(row, killed)| *row ^= killed);
        }
        Ok(())
    }

    /// Makes the next round visit every tile, as it must under another rule.
    pub(super) fn forget_sleep(&mut self) {
        self.latest_stride = None;
    }

    /// The tiles that touch `area`: looked up if it is small, and otherwise picked from all of them.
    fn touching(&self, area: &Area) -> impl Iterator<Item = usize> {
        /// A look-up takes about as long as passing over this many tiles.
        const LOOK_UP: u64 = 16;
        let [cols, rows] =
            area.each_ref().map(|at| split(at.start).0..split(at.end.saturating_sub(1)).0 + 1);
        let places = cols.end.abs_diff(cols.start).saturating_mul(rows.end.abs_diff(rows.start));
        if places < self.all.len() as u64 / LOOK_UP {
            let places = iproduct!(cols, rows).take(places.try_into().unwrap_or(0));
            Either::Left(places.filter_map(|place| Some(*self.index.get(&place)? as usize)))
        } else {
            Either::Right((1..self.all.len()).filter(move |&tile| {
                let [col, row] = self.all[tile].place;
                cols.contains(&col) && rows.contains(&row)
            }))
        }
    }

    /// The place of bit 0 of a tile's first row.
    fn corner(&self, tile: usize) -> [i64; 2] {
        let [x, y] = self.all[tile].place.map(|at| at * SIDE_CELLS);
        [x - MARGIN_CELLS, y]
    }

    /// How many tiles the latest round visited.
    pub(crate) fn visited(&self) -> usize {
        self.visits.len()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.all.len() * TILE_BYTES
    }

    /// Advances every tile that is awake. After an error the present is unchanged.
    pub(crate) fn round(
        &mut self,
        stepper: &Stepper,
        stride @ (generations, _): Stride,
    ) -> Result<(), Full> {
        if self.latest_stride != Some(stride) {
            self.wake_all()?;
            self.latest_stride = Some(stride);
        }
        if self.all.len() >= self.sweep_at {
            self.sweep();
        }
        let mut visits = take(&mut self.visits);
        visits.clear();
        self.awake[0] = 0;
        for (group, flags) in self.awake.as_chunks_mut().0.iter_mut().enumerate() {
            let flags = u64::from_le_bytes(take(flags));
            for bit in set_bits(flags) {
                visits.push((8 * group + bit / 8, 0));
            }
        }
        self.visit_all(stepper, generations, &mut visits);
        // Neighbours are woken in a loop of their own, so that stepping the next tile does not wait for it.
        let woken = visits.iter().try_for_each(|&(tile, changes)| self.wake_around(tile, changes));
        if woken.is_ok() {
            swap(&mut self.now, &mut self.next);
        } else {
            for &(tile, _) in &visits {
                self.awake[tile] = 1;
            }
        }
        self.visits = visits;
        woken
    }

    /// Writes the future of each tile in `visits`, which are in order, and notes the reach of its changes.
    fn visit_all(&mut self, stepper: &Stepper, generations: u32, visits: &mut [Visit]) {
        let threads = stepper.threads_for(visits.len() * generations as usize / WORTH_A_THREAD);
        let outgrows_cache = visits.len() > CACHED_TILES;
        let round = Round { stepper, generations, all: &self.all, now: &self.now, outgrows_cache };
        let (mut rest, mut taken) = (&mut *self.next, 0);
        if threads == 1 {
            return round.visit(visits, 0, rest);
        }
        let pieces =
            visits.chunks_mut(visits.len().div_ceil(threads * PIECES_PER_THREAD)).map(|visits| {
                let first = replace(&mut taken, visits[visits.len() - 1].0 + 1);
                (visits, first, rest.split_off_mut(..taken - first).expect("the tiles exist"))
            });
        share(threads, pieces, |(visits, first, next)| round.visit(visits, first, next));
    }

    /// Wakes the tiles [`AROUND`] one whose bits are set in `which`, adding any that are missing.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "a call would be a tenth of a single step")]
    fn wake_around(&mut self, tile: usize, which: u32) -> Result<(), Full> {
        // Most changes keep clear of the edges.
        if which & !ITSELF == 0 {
            self.awake[tile] |= u8::from(which != 0);
            return Ok(());
        } else if which & !self.all[tile].present != 0 {
            self.add_around(tile, which)?;
        }
        // To avoid an unpredictable branch, every side writes a flag. Those that stay asleep write the
        // flag of tile 0, which is a dummy.
        let (awake, around) = (self.awake.as_mut_slice(), self.all[tile].around);
        for (side, other) in around.into_iter().enumerate() {
            awake[select_unpredictable(which & 1 << side != 0, other, 0) as usize] = 1;
        }
        Ok(())
    }

    #[cold]
    fn add_around(&mut self, tile: usize, which: u32) -> Result<(), Full> {
        let Tile { place, present, .. } = self.all[tile];
        set_bits((which & !present).into())
            .try_for_each(|side| self.find_or_add(beside(place, side)).map(drop))
    }

    /// Treats every live cell as new, for a round that cannot be compared with the one before.
    fn wake_all(&mut self) -> Result<(), Full> {
        for tile in 1..self.all.len() {
            self.wake_around(tile, reach(&self.now[tile]))?;
        }
        Ok(())
    }

    #[cold]
    #[expect(clippy::cast_possible_truncation, reason = "`capacity` fits `u32`")]
    fn find_or_add(&mut self, place: [i64; 2]) -> Result<u32, Full> {
        if let Some(&tile) = self.index.get(&place.into()) {
            return Ok(tile);
        }
        let tile = self.all.len();
        if tile > self.capacity || self.index.try_reserve(1).is_err() {
            return Err(Full);
        }
        self.now.push([0; SIDE])?;
        self.next.push([0; SIDE])?;
        self.all.push(Tile { place, ..Tile::zeroed() })?;
        self.awake.resize((tile + 1).next_multiple_of(8), 0);
        self.link(tile as u32);
        Ok(tile as u32)
    }

    fn link(&mut self, tile: u32) {
        let place = self.all[tile as usize].place;
        self.index.insert(place.into(), tile);
        self.all[tile as usize].present = 0;
        for side in 0..AROUND.len() {
            let other = self.index.get(&beside(place, side).into()).copied().unwrap_or(0);
            self.all[tile as usize].around[side] = other;
            self.all[other as usize].around[8 - side] = tile;
            self.all[tile as usize].present |= u32::from(other != 0) << side;
            self.all[other as usize].present |= 1 << (8 - side);
        }
    }

    /// Drops the empty, sleeping tiles that spaceships leave behind.
    #[cold]
    fn sweep(&mut self) {
        self.index.clear();
        let mut kept = 0;
        for old in 1..self.all.len() {
            let is_awake = take(&mut self.awake[old]);
            if is_awake == 1 || self.now[old] != [0; SIDE] {
                kept += 1;
                let new = kept as usize;
                (self.all[new], self.now[new], self.next[new]) =
                    (self.all[old], self.now[old], self.now[old]);
                self.awake[new] = is_awake;
                self.link(kept);
            }
        }
        let len = kept as usize + 1;
        self.awake.truncate(len.next_multiple_of(8));
        self.all.shorten(len);
        self.now.shorten(len);
        self.next.shorten(len);
        self.plan_sweep();
    }

    fn plan_sweep(&mut self) {
        let count = self.all.len();
        self.sweep_at = (2 * count + 200).min(count.midpoint(self.capacity).max(count + 1));
    }
}

impl Patches for Tiles {
    fn origin(&self) -> &Point {
        &self.origin
    }

    fn get(&self, [x, y]: [i64; 2]) -> bool {
        let ((col, indent), (row, top)) = (split(x), split(y));
        self.index
            .get(&(col, row))
            .is_some_and(|&tile| self.now[tile as usize][top] >> (MARGIN + indent) & 1 == 1)
    }

    fn each_patch(&self, area: &Area, visit: &mut dyn FnMut([i64; 2], &[u64])) {
        self.touching(area).for_each(|tile| visit(self.corner(tile), &self.now[tile]));
    }
}

/// A coordinate as a tile's, and as a place in that tile.
#[expect(clippy::cast_possible_truncation, reason = "it is less than a tile's side")]
fn split(at: i64) -> (i64, usize) {
    (at.div_euclid(SIDE_CELLS), at.rem_euclid(SIDE_CELLS) as usize)
}

fn beside([x, y]: [i64; 2], side: usize) -> [i64; 2] {
    [x + AROUND[side][0], y + AROUND[side][1]]
}
