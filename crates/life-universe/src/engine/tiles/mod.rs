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

use std::mem::{swap, take};

use bytemuck::{Pod, Zeroable};
use foldhash::HashMap;
use grid_kit::set_bits;
use life_kernel::Stepper;

use self::visit::{AROUND, MARGIN, OWN, Rows, SIDE, reach, visit};
use super::{Run, Work};
use crate::Error;
use crate::arena::Arena;
use crate::error::Full;
use crate::tree::{Bounds, Canvas, Point, Tree};

const STRIDE: u32 = 8;
/// The most bits in a run's length or a pattern's side, so that every place fits `i64`.
pub(super) const MAX_BITS: u64 = 60;
/// The work of one visit, per generation.
pub(super) const TILE_WORK: Work = 28;

const TILE_BYTES: usize = size_of::<Tile>() + 2 * size_of::<Rows>();

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Tile {
    /// Counted in tiles.
    place: [i64; 2],
    /// The tiles [`AROUND`]. Tile 0 is always empty, and stands for any that does not exist.
    around: [u32; 9],
    /// Makes a tile one cache line.
    padding: [u32; 3],
}

/// Runs until the end or until about `budget` is spent. Returns the latest work per generation.
pub(super) fn run(
    tree: &mut Tree,
    stepper: &Stepper,
    run: &mut Run,
    budget: Work,
) -> Result<Work, Error> {
    let Some(bounds) = tree.bounds() else {
        run.done = run.total.clone();
        return Ok(0);
    };
    let fits = bounds.width.bits().max(bounds.height.bits()).max(run.left().bits()) <= MAX_BITS;
    let total = u64::try_from(run.left()).ok().filter(|_| fits).ok_or(Error::TooLarge(
        "the tiles engine is limited to less than 2^60 generations and cells a side; use hashlife",
    ))?;
    tree.forget();
    let mut tiles = Tiles::unpack(tree, &bounds)?;
    let stop_at = run.work.saturating_add(budget);
    let (mut ahead, mut rate) = (0, 0);
    let mut advance = || {
        while ahead < total && run.work < stop_at {
            let generations = u32::try_from(total - ahead).map_or(STRIDE, |left| left.min(STRIDE));
            if generations < STRIDE {
                tiles.wake_all()?;
            }
            rate = tiles.round(stepper, generations)? * TILE_WORK;
            ahead += u64::from(generations);
            if rate == 0 {
                ahead = total - (total - ahead) % u64::from(STRIDE);
            }
            run.spend(rate * Work::from(STRIDE), ahead)?;
        }
        Ok(())
    };
    let outcome = advance();
    *tree = tiles.pack(bounds.start(), tree.max_memory)?;
    run.done += ahead;
    outcome.map(|()| rate)
}

struct Tiles {
    all: Arena<Tile>,
    index: HashMap<[i64; 2], u32>,
    /// Each tile's cells, and where the next round writes them.
    now: Arena<Rows>,
    next: Arena<Rows>,
    /// A bit for each tile that the next round must visit.
    awake: Vec<u64>,
    /// The tiles of the latest round, each with the [`reach`] of its changes.
    visits: Vec<(usize, u32)>,
    /// At this many tiles, the empty ones are dropped.
    sweep_at: usize,
    capacity: usize,
}

impl Tiles {
    /// The pattern with the corner of its box at (0, 0).
    #[expect(clippy::cast_possible_truncation, reason = "the box's sides fit `i64`")]
    fn unpack(tree: &Tree, bounds: &Bounds) -> Result<Self, Full> {
        // The other half is for the tree that `pack` builds.
        let capacity = tree.max_memory.saturating_sub(tree.store.bytes()) / 2 / TILE_BYTES;
        // A tile is as large as two and a quarter leaves.
        if tree.leaf_count() / 3 > capacity as u64 {
            return Err(Full);
        }
        let mut tiles = Self {
            all: Arena::zeroed(1)?,
            index: HashMap::default(),
            now: Arena::zeroed(1)?,
            next: Arena::zeroed(1)?,
            awake: vec![0],
            visits: Vec::new(),
            sweep_at: 0,
            capacity: capacity.min(u32::MAX as usize),
        };
        for strip in tree.strips(bounds) {
            for (x, id) in strip.squares {
                tiles.paste(x as i64, strip.y as i64, tree.store.leaf(id))?;
            }
        }
        tiles.wake_all()?;
        tiles.plan_sweep();
        Ok(tiles)
    }

    #[expect(clippy::cast_possible_truncation, reason = "takes a tile's share of a row")]
    #[expect(clippy::cast_possible_wrap, reason = "a tile's side is small")]
    fn paste(&mut self, x: i64, y: i64, rows: &[u32]) -> Result<(), Full> {
        let split = |at: i64| (at.div_euclid(SIDE as i64), at.rem_euclid(SIDE as i64) as usize);
        let ((col, indent), (row, top)) = (split(x), split(y));
        let (upper, lower) = rows.split_at(rows.len().min(SIDE - top));
        for (row, top, band) in [(row, top, upper), (row + 1, 0, lower)] {
            for (col, skipped) in [(col, 0), (col + 1, SIDE)] {
                let part =
                    |&bits: &u32| (u128::from(bits) << (indent + MARGIN) >> skipped) as u64 & OWN;
                if band.iter().any(|bits| part(bits) != 0) {
                    let tile = self.find_or_add([col, row])? as usize;
                    for (target, bits) in self.now[tile][top..].iter_mut().zip(band) {
                        *target |= part(bits);
                    }
                }
            }
        }
        Ok(())
    }

    fn pack(self, origin: Point, max_memory: usize) -> Result<Tree, Full> {
        let mut canvas = Canvas::new(max_memory);
        for (tile, rows) in self.all.iter().zip(self.now.iter()) {
            let [x, y] = tile.place.map(|at| i128::from(at) * SIDE as i128);
            canvas.paste(x - MARGIN as i128, y, rows)?;
        }
        drop(self);
        canvas.finish(origin)
    }

    /// Advances every tile that is awake, and counts them. After an error the present is unchanged.
    fn round(&mut self, stepper: &Stepper, generations: u32) -> Result<u64, Full> {
        if self.all.len() >= self.sweep_at {
            self.sweep();
        }
        let mut visits = take(&mut self.visits);
        visits.clear();
        for (word, bits) in self.awake.iter_mut().enumerate() {
            visits.extend(set_bits(take(bits)).map(|bit| (64 * word + bit, 0)));
        }
        for (tile, changes) in &mut visits {
            let around = &self.all[*tile].around;
            *changes = visit(stepper, generations, &self.now, around, &mut self.next[*tile]);
        }
        // Waking is hard to predict. Done apart, it does not hold up the next visit.
        visits.iter().try_for_each(|&(tile, changes)| self.wake_around(tile, changes))?;
        swap(&mut self.now, &mut self.next);
        self.visits = visits;
        Ok(self.visits.len() as u64)
    }

    /// Wakes the tiles [`AROUND`] one whose bits are set in `which`, adding any that are missing.
    #[inline]
    fn wake_around(&mut self, tile: usize, which: u32) -> Result<(), Full> {
        for side in set_bits(which.into()) {
            let mut other = self.all[tile].around[side];
            if other == 0 {
                other = self.find_or_add(beside(self.all[tile].place, side))?;
            }
            self.awake[other as usize / 64] |= 1 << (other % 64);
        }
        Ok(())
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
        if let Some(&tile) = self.index.get(&place) {
            return Ok(tile);
        }
        let tile = self.all.len();
        if tile > self.capacity || self.index.try_reserve(1).is_err() {
            return Err(Full);
        }
        self.now.push([0; SIDE])?;
        self.next.push([0; SIDE])?;
        self.all.push(Tile { place, ..Tile::zeroed() })?;
        self.awake.resize(tile / 64 + 1, 0);
        self.link(tile as u32);
        Ok(tile as u32)
    }

    fn link(&mut self, tile: u32) {
        let place = self.all[tile as usize].place;
        self.index.insert(place, tile);
        for side in 0..AROUND.len() {
            let other = self.index.get(&beside(place, side)).copied().unwrap_or(0);
            self.all[tile as usize].around[side] = other;
            self.all[other as usize].around[8 - side] = tile;
        }
    }

    /// Drops the empty, sleeping tiles that spaceships leave behind.
    #[cold]
    fn sweep(&mut self) {
        let was_awake = self.awake.clone();
        self.awake.fill(0);
        self.index.clear();
        let mut kept = 0;
        for old in 1..self.all.len() {
            let is_awake = was_awake[old / 64] >> (old % 64) & 1;
            if is_awake == 1 || self.now[old] != [0; SIDE] {
                kept += 1;
                let new = kept as usize;
                (self.all[new], self.now[new], self.next[new]) =
                    (self.all[old], self.now[old], self.now[old]);
                self.awake[new / 64] |= is_awake << (new % 64);
                self.link(kept);
            }
        }
        let len = kept as usize + 1;
        self.all.truncate(len);
        self.now.truncate(len);
        self.next.truncate(len);
        self.plan_sweep();
    }

    fn plan_sweep(&mut self) {
        let count = self.all.len();
        self.sweep_at = (2 * count + 200).min(count.midpoint(self.capacity).max(count + 1));
    }
}

fn beside([x, y]: [i64; 2], side: usize) -> [i64; 2] {
    [x + AROUND[side][0], y + AROUND[side][1]]
}
