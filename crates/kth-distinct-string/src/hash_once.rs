//! One pass over a table of positions marks every repeat.
//!
//! The table maps each item to where it first stood. On meeting it again, mark both places:
//!
//! ```
//! use std::collections::HashMap;
//!
//! let items = ["a", "b", "a", "c"];
//! let mut first_at = HashMap::new();
//! let mut repeated = vec![false; items.len()];
//! for (index, item) in items.iter().enumerate() {
//!     let first = *first_at.entry(item).or_insert(index);
//!     if first != index {
//!         repeated[first] = true;
//!         repeated[index] = true;
//!     }
//! }
//! assert_eq!(repeated, [true, false, true, false]);
//! ```
//!
//! The marks are in input order, so picking out the distinct items needs no more hashing. It
//! takes O(n) expected time and O(n) space for n items.
//!
//! The rest is tuning. On a long list nearly all the time is spent waiting for memory: for the slot, then for
//! the earlier item to compare with. So items go through in batches, a stage at a time. The loads of
//! one stage do not depend on each other, and the processor waits for them all at once. That takes a
//! table of our own: with hashbrown's, a million strings take nearly three times as long.
//!
//! 1. Hash the batch.
//! 2. Read each home slot, which brings it into the cache.
//! 3. Probe by hash alone. A slot keeps part of the hash beside the position, so no item is read.
//! 4. Compare the pairs whose hashes matched. Should one differ, probe again, comparing items.

use std::hash::{BuildHasher, Hash};
use std::hint::black_box;

const BATCH: usize = 64;

/// The table for up to this many items stays in the cache.
const CACHED: usize = 1 << 13;

/// No list is long enough to have a position of all ones.
const EMPTY: u64 = u64::MAX;

/// For each item, whether it has an equal elsewhere.
pub(crate) fn repeated<T: Hash + Eq>(items: &[T]) -> Vec<bool> {
    let state = foldhash::quality::RandomState::default();
    let mut table = PositionTable::new(items.len());
    let mut repeated = vec![false; items.len()];
    let mut hashes = Vec::with_capacity(BATCH);
    let mut suspects = Vec::with_capacity(BATCH);
    for (batch, start) in items.chunks(BATCH).zip((0..).step_by(BATCH)) {
        hashes.extend(batch.iter().map(|item| state.hash_one(item)));
        if items.len() > CACHED {
            black_box(hashes.iter().map(|&hash| table.slots[table.home(hash)]).min());
        }
        for (hash, index) in hashes.drain(..).zip(start..) {
            if let Some(first) = table.find_or_insert(hash, index, |_| true) {
                suspects.push((hash, index, first));
            }
        }
        for (hash, index, first) in suspects.drain(..) {
            let is_equal = |other: usize| items[other] == items[index];
            let equal = Some(first).filter(|&first| is_equal(first));
            if let Some(first) = equal.or_else(|| table.find_or_insert(hash, index, is_equal)) {
                repeated[first] = true;
                repeated[index] = true;
            }
        }
    }
    repeated
}

/// Open addressing with linear probing, never more than half full.
struct PositionTable {
    /// A position in the low bits, and as much of its item's hash as fits above.
    slots: Vec<u64>,
    position_bits: u32,
}

#[expect(clippy::cast_possible_truncation, reason = "each value is below a length")]
impl PositionTable {
    fn new(items: usize) -> Self {
        // An emptier table makes for fewer probes, so long as it stays in the cache.
        let len = items * if items > CACHED { 2 } else { 4 };
        let mut slots = Vec::with_capacity(len);
        // Slots are read at random, so with small pages nearly every read would miss the address cache too.
        grid_kit::prefer_huge_pages(&mut slots);
        slots.resize(len, EMPTY);
        Self { slots, position_bits: usize::BITS - items.leading_zeros() }
    }

    /// Scales the hash to the table, with no division.
    fn home(&self, hash: u64) -> usize {
        ((u128::from(hash) * self.slots.len() as u128) >> 64) as usize
    }

    /// A stored position with this hash that passes `is_equal`. If there is none, stores `index`.
    fn find_or_insert(
        &mut self,
        hash: u64,
        index: usize,
        is_equal: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let tag = hash << self.position_bits;
        let mut at = self.home(hash);
        while self.slots[at] != EMPTY {
            // Only the position is left when the tags match.
            let position = self.slots[at] ^ tag;
            if position >> self.position_bits == 0 && is_equal(position as usize) {
                return Some(position as usize);
            }
            at += 1;
            if at == self.slots.len() {
                at = 0;
            }
        }
        self.slots[at] = tag + index as u64;
        None
    }
}
