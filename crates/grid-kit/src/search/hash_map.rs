//! A small hash map with linear probing. `alloc` has none, and the kit takes no dependency for it.

use alloc::vec::Vec;
use core::hash::{Hash, Hasher};
use core::{iter, mem};

/// Room for a search of a few steps without growing.
const FIRST_SLOTS: usize = 128;

#[derive(Clone)]
pub(super) struct HashMap<K, V> {
    /// None, or a power of two of which at most half are taken.
    slots: Vec<Option<(K, V)>>,
    len: usize,
}

impl<K: Hash + Eq, V> HashMap<K, V> {
    pub(super) fn new() -> Self {
        Self { slots: Vec::new(), len: 0 }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(super) fn get(&self, key: &K) -> Option<&V> {
        let mut slot = self.home(key);
        loop {
            let (found, value) = self.slots.get(slot)?.as_ref()?;
            if found == key {
                return Some(value);
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
    }

    #[inline]
    pub(super) fn get_or_insert_with(&mut self, key: K, value: impl FnOnce() -> V) -> &mut V {
        if self.len * 2 >= self.slots.len() {
            self.grow();
        }
        let slot = self.slot_of(&key);
        let entry = self.slots[slot].get_or_insert_with(|| {
            self.len += 1;
            (key, value())
        });
        &mut entry.1
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &(K, V)> {
        self.slots.iter().flatten()
    }

    /// Where `key` is, or would go.
    #[inline]
    fn slot_of(&self, key: &K) -> usize {
        let mut slot = self.home(key);
        while self.slots[slot].as_ref().is_some_and(|(found, _)| found != key) {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    /// The first slot to try, from the hash's high bits, which are the well-mixed ones.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "it is below the number of slots")]
    fn home(&self, key: &K) -> usize {
        let mut hasher = MultiplyHasher(0);
        key.hash(&mut hasher);
        ((u128::from(hasher.finish()) * self.slots.len() as u128) >> 64) as usize
    }

    #[cold]
    fn grow(&mut self) {
        let empty = iter::repeat_with(|| None).take(FIRST_SLOTS.max(self.slots.len() * 4));
        for entry in mem::replace(&mut self.slots, empty.collect()).into_iter().flatten() {
            let slot = self.slot_of(&entry.0);
            self.slots[slot] = Some(entry);
        }
    }
}

/// Fibonacci hashing: multiplies each word by 2^64 over the golden ratio.
struct MultiplyHasher(u64);

impl Hasher for MultiplyHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            let mixed = self.0.rotate_left(26) ^ u64::from_le_bytes(word);
            self.0 = mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
