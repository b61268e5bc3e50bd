//! A set that numbers its members: the hash-consing behind the quadtree.
//!
//! Items sit in an arena in order of arrival, so those made together are read together. An index of
//! 32-bit slots, with linear probing and at most half full, finds them. An item's number needs only
//! the low bits of a slot; the high bits hold more of its hash, so a probe seldom reads a wrong item.
//!
//! ```text
//! hash   [ tag | home slot ]        slot   [ tag | item number ]      0 is a free slot
//! ```

use std::hint::select_unpredictable;

use bytemuck::Pod;
use grid_kit::set_bits;

use crate::arena::Arena;
use crate::bits::mask_of;
use crate::error::Full;

const FEWEST_SLOTS: usize = 1 << 10;
const MOST_SLOTS: usize = 1 << 31;

pub(crate) trait Item: Pod {
    fn hash(&self) -> u32;
    fn is_same(&self, other: &Self) -> bool;
}

/// Multiplies to 128 bits and folds the halves together, which mixes every bit into every other.
#[inline]
#[expect(clippy::cast_possible_truncation, reason = "takes the low half")]
pub(crate) fn mix(a: u64, b: u64) -> u32 {
    let product = u128::from(a) * u128::from(b);
    let folded = product as u64 ^ (product >> 64) as u64;
    (folded.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32
}

/// Items waiting to be interned together, each with its hash.
pub(crate) struct Batch<T>(Vec<(T, u32)>);

impl<T> Default for Batch<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

pub(crate) struct Interner<T> {
    /// Item 0 is all zeros, and is not in the index.
    pub(crate) items: Arena<T>,
    slots: Arena<u32>,
    /// The number of slots, less one.
    mask: u32,
}

impl<T: Item> Interner<T> {
    /// What an item costs when the index is at its emptiest.
    pub(crate) const ITEM_BYTES: usize = size_of::<T>() + 4 * size_of::<u32>();

    pub(crate) fn new() -> Result<Self, Full> {
        let mut table =
            Self { items: Arena::zeroed(1)?, slots: Arena::zeroed(FEWEST_SLOTS)?, mask: 0 };
        table.fill_index();
        Ok(table)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.items.len() * Self::ITEM_BYTES
    }

    /// Adds an item to a batch, and starts to fetch its slot.
    #[inline]
    pub(crate) fn queue(&self, batch: &mut Batch<T>, item: T, hash: u32) {
        self.prefetch_slot(hash);
        batch.0.push((item, hash));
    }

    /// Empties a batch, and pushes each item's number.
    ///
    /// Most items are already here, in or next to their home slot. Those are found with no branch
    /// to mispredict, and only the rest take the usual way.
    #[inline]
    pub(crate) fn intern_all(
        &mut self,
        batch: &mut Batch<T>,
        numbers: &mut Vec<u32>,
    ) -> Result<(), Full> {
        let Batch(queued) = batch;
        let start = numbers.len();
        let (slots, items, mask) = (&*self.slots, &self.items, self.mask);
        numbers.extend(queued.iter().map(|&(_, hash)| {
            let number =
                |step: u32| slots[(hash.wrapping_add(step) & mask) as usize] ^ hash & !mask;
            // A slot with the right tag gives a number within the mask, and any other a larger one.
            let least = number(0).min(number(1));
            let guess = select_unpredictable((least as usize) < items.len(), least, 0);
            items.prefetch(guess as usize);
            guess
        }));
        for (queued, numbers) in queued.chunks(64).zip(numbers[start..].chunks_mut(64)) {
            let items = &*self.items;
            let is_wrong =
                |((item, _), &guess): (&(T, u32), &u32)| !items[guess as usize].is_same(item);
            for at in set_bits(mask_of(queued.iter().zip(&*numbers).map(is_wrong))) {
                numbers[at] = self.intern(&queued[at].0, queued[at].1)?;
            }
        }
        queued.clear();
        Ok(())
    }

    #[inline]
    fn prefetch_slot(&self, hash: u32) {
        self.slots.prefetch((hash & self.mask) as usize);
    }

    /// The number of `item`, which is added if it is new. An item of all zeros is number 0.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "the innermost loop of HashLife")]
    #[expect(clippy::cast_possible_truncation, reason = "there are fewer items than slots")]
    pub(crate) fn intern(&mut self, item: &T, hash: u32) -> Result<u32, Full> {
        if item.is_same(&T::zeroed()) {
            return Ok(0);
        }
        let tag = hash & !self.mask;
        let mut at = hash & self.mask;
        loop {
            let slot = self.slots[at as usize];
            if slot == 0 {
                break;
            }
            let number = slot ^ tag;
            if number <= self.mask && self.items[number as usize].is_same(item) {
                return Ok(number);
            }
            at = (at + 1) & self.mask;
        }
        let number = self.items.len() as u32;
        if number > self.mask / 2 {
            return self.grow_and_intern(item, hash);
        }
        self.items.push(*item)?;
        self.slots[at as usize] = tag | number;
        Ok(number)
    }

    #[cold]
    #[inline(never)]
    fn grow_and_intern(&mut self, item: &T, hash: u32) -> Result<u32, Full> {
        let count = self.slots.len().checked_mul(2).filter(|&count| count <= MOST_SLOTS);
        // The new slots take no memory until they are written, by when the old ones are gone.
        self.slots = Arena::zeroed(count.ok_or(Full)?)?;
        self.fill_index();
        self.intern(item, hash)
    }

    /// Keeps the first `len` items, which may have been moved or changed.
    pub(crate) fn truncate(&mut self, len: usize) {
        self.items.truncate(len);
        self.slots.truncate((2 * len).next_power_of_two().max(FEWEST_SLOTS));
        self.slots.fill(0);
        self.fill_index();
    }

    /// Enters every item in the slots, which must be empty.
    #[expect(clippy::cast_possible_truncation, reason = "there are at most 2^31 slots")]
    fn fill_index(&mut self) {
        /// How many slots are fetched at once.
        const BATCH: usize = 64;
        self.mask = (self.slots.len() - 1) as u32;
        let mut hashes = [0; BATCH];
        for (first, batch) in (1..).step_by(BATCH).zip(self.items[1..].chunks(BATCH)) {
            for (hash, item) in hashes.iter_mut().zip(batch) {
                *hash = item.hash();
                self.prefetch_slot(*hash);
            }
            for (number, hash) in (first..).zip(&hashes[..batch.len()]) {
                let mut at = hash & self.mask;
                while self.slots[at as usize] != 0 {
                    at = (at + 1) & self.mask;
                }
                self.slots[at as usize] = hash & !self.mask | number;
            }
        }
    }
}
