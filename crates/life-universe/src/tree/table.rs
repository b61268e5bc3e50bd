//! A set that numbers its members: the hash-consing behind the quadtree.
//!
//! Items sit in an arena in order of arrival, so those made together are read together. An index of
//! 32-bit slots, with linear probing and at most half full, finds them. An item's number needs only
//! the low bits of a slot; the high bits hold more of its hash, so a probe seldom reads a wrong item.
//!
//! ```text
//! hash   [ tag | home slot ]        slot   [ tag | item number ]      0 is a free slot
//! ```
//!
//! Several threads may add items at once, with no lock. Each has a [`Room`] of numbers that only it uses. It
//! writes the item there, and then publishes the number with a compare-and-swap on a free slot. A slot never
//! changes after that, so two threads that add the same item meet at the same slot, and one of them wins.
//! Growing and collecting need `&mut`, so they happen only while one thread has the table.

use std::hint::select_unpredictable;
use std::mem::take;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use bytemuck::Pod;
use grid_kit::set_bits;
use grid_kit::threads::share;

use super::cell::{AtomicU32, Entry, Note, ROOM};
use crate::arena::{Arena, prefetch};
use crate::bits::mask_of;
use crate::error::Full;

const FEWEST_SLOTS: usize = 1 << 10;
const MOST_SLOTS: usize = 1 << 31;

pub(crate) trait Item: Pod + Send + Sync {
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
pub(crate) type Batch<T> = Vec<(T, u32)>;

/// The unused numbers of a table that is shared.
#[repr(align(128))]
pub(super) struct Supply {
    next: AtomicU32,
    end: u32,
    /// What was left in rooms that are gone.
    spares: Mutex<Vec<Range<u32>>>,
}

impl Supply {
    pub(super) fn room(&self) -> Room<'_> {
        let spare = self.spares.lock().ok().and_then(|mut spares| spares.pop());
        Room { numbers: spare.unwrap_or_default(), supply: Some(self) }
    }

    #[cold]
    fn take(&self) -> Result<Range<u32>, Full> {
        let more = |next| Some(next + ROOM).filter(|&after| after <= self.end);
        self.next.fetch_update(Relaxed, Relaxed, more).map(|at| at..at + ROOM).map_err(|_| Full)
    }
}

/// The numbers that one thread gives to new items, and where it gets more if the table is shared.
///
/// No two rooms may hold the same number, or their threads would write one entry. So a room cannot be copied, its
/// numbers never leave this file, and what it has not used goes back to its supply.
pub(super) struct Room<'a> {
    numbers: Range<u32>,
    supply: Option<&'a Supply>,
}

impl Drop for Room<'_> {
    #[inline]
    fn drop(&mut self) {
        if let Some(supply) = self.supply.filter(|_| !self.numbers.is_empty())
            && let Ok(mut spares) = supply.spares.lock()
        {
            spares.push(take(&mut self.numbers));
        }
    }
}

/// Items of type `T`, each with a note of type `N`.
pub(crate) struct Interner<T, N = ()> {
    /// Entry 0 is all zeros, and so is each whose number is unused. They are not in the index.
    pub(super) entries: Arena<Entry<T, N>>,
    /// The numbers below this have been given to items or to rooms.
    len: u32,
    /// Those of them that rooms have given back.
    spares: Vec<Range<u32>>,
    slots: Arena<AtomicU32>,
    /// The number of slots, less one.
    mask: u32,
}

#[expect(
    clippy::cast_possible_truncation,
    reason = "there are at most 2^31 slots, and fewer items"
)]
impl<T: Item, N: Note + Sync> Interner<T, N> {
    /// What an item costs when the index is at its emptiest.
    const ITEM_BYTES: usize = size_of::<Entry<T, N>>() + 4 * size_of::<u32>();

    pub(super) fn new() -> Result<Self, Full> {
        let (entries, slots) = (Arena::zeroed(1)?, Arena::zeroed(FEWEST_SLOTS)?);
        Ok(Self { entries, len: 1, spares: Vec::new(), slots, mask: FEWEST_SLOTS as u32 - 1 })
    }

    pub(super) fn len(&self) -> usize {
        self.len as usize
    }

    pub(super) fn bytes(&self) -> usize {
        self.len() * Self::ITEM_BYTES
    }

    /// Lets `add` intern up to `most` items, on this thread alone.
    #[inline]
    pub(super) fn alone<R>(
        &mut self,
        most: usize,
        add: impl FnOnce(&Self, &mut Room) -> Result<R, Full>,
    ) -> Result<R, Full> {
        let end = self.len() + most;
        if end > self.entries.len() {
            self.grow(end, end + end / 4, 1)?;
        }
        let mut room = Room { numbers: self.len..end as u32, supply: None };
        let outcome = add(self, &mut room);
        self.len = room.numbers.start;
        outcome
    }

    /// Makes room for threads to add up to `bytes` of items. Give what they leave to [`Self::take_back`].
    pub(super) fn supply(&mut self, bytes: usize, threads: usize) -> Result<Supply, Full> {
        let most = bytes / Self::ITEM_BYTES;
        // The index doubles only when it is nearly due to.
        let least = most.min(self.len() / 32 + 8 * threads * ROOM as usize);
        self.grow(self.len() + least, self.len() + most, threads)?;
        let end = self.entries.len().min(self.len() + most) as u32;
        let spares = Mutex::new(take(&mut self.spares));
        Ok(Supply { next: AtomicU32::new(self.len), end, spares })
    }

    pub(super) fn take_back(&mut self, supply: &Supply) {
        self.len = supply.next.load(Relaxed);
        self.spares = supply.spares.lock().map(|mut spares| take(&mut *spares)).unwrap_or_default();
    }

    /// Makes room for at least `needed` entries, and for `wanted` if the index has it.
    #[cold]
    fn grow(&mut self, needed: usize, wanted: usize, threads: usize) -> Result<(), Full> {
        if needed > self.slots.len() / 2 {
            let count = needed.checked_next_power_of_two().filter(|&half| half <= MOST_SLOTS / 2);
            // The new slots take no memory until they are written, by when the old ones are gone.
            self.slots = Arena::zeroed(2 * count.ok_or(Full)?)?;
            self.fill_index(threads);
        }
        self.entries.grow(wanted.min(self.slots.len() / 2))
    }

    /// Starts to fetch the slot of an item with this hash.
    #[inline]
    pub(super) fn expect(&self, hash: u32) {
        prefetch(&self.slots, (hash & self.mask) as usize);
    }

    /// Adds items to a batch, and starts to fetch their slots.
    #[inline]
    pub(super) fn queue<const K: usize>(&self, batch: &mut Batch<T>, items: [(T, u32); K]) {
        for &(_, hash) in &items {
            self.expect(hash);
        }
        batch.extend_from_slice(&items);
    }

    /// Empties a batch, and pushes each item's number.
    ///
    /// Most items are already here, in or next to their home slot. Those are found with no branch
    /// to mispredict, and only the rest take the usual way.
    #[inline(never)]
    pub(super) fn intern_all(
        &self,
        room: &mut Room,
        batch: &mut Batch<T>,
        numbers: &mut Vec<u32>,
    ) -> Result<(), Full> {
        let start = numbers.len();
        let (mask, entries) = (self.mask, &*self.entries);
        let slots = &self.slots[..=mask as usize];
        numbers.resize(start + batch.len(), 0);
        for (guess, &(_, hash)) in numbers[start..].iter_mut().zip(&*batch) {
            let number = |step: u32| {
                slots[(hash.wrapping_add(step) & mask) as usize].load(Acquire) ^ hash & !mask
            };
            // A slot with the right tag gives a number within the mask, and any other a larger one.
            let least = number(0).min(number(1));
            *guess = select_unpredictable(least <= mask, least, 0);
            prefetch(entries, *guess as usize);
        }
        for (queued, numbers) in batch.chunks(64).zip(numbers[start..].chunks_mut(64)) {
            let is_wrong = |((item, _), &guess): (&(T, u32), &u32)| {
                !entries[guess as usize].get().is_same(item)
            };
            for at in set_bits(mask_of(queued.iter().zip(&*numbers).map(is_wrong))) {
                numbers[at] = self.intern(room, &queued[at].0, queued[at].1)?;
            }
        }
        batch.clear();
        Ok(())
    }

    /// The number of `item`, which is added if it is new. An item of all zeros is number 0.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "the innermost loop of HashLife")]
    #[expect(unsafe_code, reason = "threads write new items while others read old ones")]
    pub(super) fn intern(&self, room: &mut Room, item: &T, hash: u32) -> Result<u32, Full> {
        if item.is_same(&T::zeroed()) {
            return Ok(0);
        }
        let (tag, mut at) = (hash & !self.mask, hash & self.mask);
        loop {
            let slot = &self.slots[at as usize];
            let held = slot.load(Acquire);
            if held != 0 {
                let number = held ^ tag;
                if number <= self.mask && self.entries[number as usize].get().is_same(item) {
                    return Ok(number);
                }
                at = (at + 1) & self.mask;
                continue;
            }
            if room.numbers.is_empty() {
                room.numbers = room.supply.ok_or(Full)?.take()?;
            }
            let number = room.numbers.start;
            // SAFETY: the number is in this thread's room, and nobody reads an entry until it is published.
            let write = |item| unsafe { self.entries[number as usize].set(item) };
            write(*item);
            if claim(slot, tag | number, room.supply.is_some()) {
                room.numbers.start += 1;
                return Ok(number);
            }
            write(T::zeroed());
        }
    }

    /// Keeps the first `len` entries, which may have been moved or changed.
    pub(super) fn truncate(&mut self, len: usize) {
        self.len = len as u32;
        self.spares.clear();
        self.entries.truncate(len);
        self.slots.truncate((2 * len).next_power_of_two().max(FEWEST_SLOTS));
        self.slots.fill_with(AtomicU32::default);
        self.fill_index(1);
    }

    /// Enters every item in the slots, which must be empty.
    fn fill_index(&mut self, threads: usize) {
        /// How many items a thread enters at a time, and how many slots it fetches at once.
        const PIECE: usize = 1 << 14;
        const BATCH: usize = 64;
        self.mask = (self.slots.len() - 1) as u32;
        let (slots, mask, entries) = (&*self.slots, self.mask, &self.entries[..self.len()]);
        let threads = threads.min(entries.len().div_ceil(PIECE));
        share(threads, (0..).step_by(PIECE).zip(entries.chunks(PIECE)), |(first, piece)| {
            let mut hashes = [0; BATCH];
            for (first, batch) in (first..).step_by(BATCH).zip(piece.chunks(BATCH)) {
                let used = mask_of(hashes.iter_mut().zip(batch).map(|(hash, entry)| {
                    *hash = entry.get().hash();
                    prefetch(slots, (*hash & mask) as usize);
                    !entry.get().is_same(&T::zeroed())
                }));
                for place in set_bits(used) {
                    let (mut at, held) =
                        (hashes[place], hashes[place] & !mask | (first + place) as u32);
                    while !claim(&slots[(at & mask) as usize], held, threads > 1) {
                        at = at.wrapping_add(1);
                    }
                }
            }
        });
    }
}

/// Fills a slot, if it is free. A thread that is alone is spared the compare-and-swap, which is slow.
#[inline]
fn claim(slot: &AtomicU32, held: u32, is_shared: bool) -> bool {
    if is_shared {
        return slot.compare_exchange(0, held, Release, Relaxed).is_ok();
    }
    let is_free = slot.load(Relaxed) == 0;
    if is_free {
        slot.store(held, Relaxed);
    }
    is_free
}
