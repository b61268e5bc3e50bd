//! The priority queue of the weighted searches: a radix heap, or a binary heap for costs that are
//! not plain numbers.
//!
//! A search never goes back to a lower cost, and a radix heap (Ahuja, Mehlhorn, Orlin and Tarjan,
//! 1990) turns that into speed. Keys are read in base 64. An item waits in the bucket for the highest
//! digit in which its key differs from the last key taken. Buckets of the lowest digit hold one key
//! each, and are simply emptied in order. When they run out, the next bucket is dealt out again.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::mem;

use super::Cost;

const DIGIT_BITS: u32 = 6;
const BASE: usize = 1 << DIGIT_BITS;

/// Gives the item of least priority, and prefers the newest of equal ones, so that A* follows one of
/// many equal paths to its end. A priority below the last one taken may count as equal to it.
#[derive(Clone)]
pub(super) struct Queue<C, T> {
    radix: RadixHeap<C, T>,
    binary: BinaryHeap<Ranked<C, T>>,
    pushes: u64,
}

impl<C: Cost, T: Copy> Queue<C, T> {
    #[inline]
    pub(super) fn new() -> Self {
        let (lowest, priorities) = (Place::new(), [C::ZERO; BASE]);
        let radix =
            RadixHeap { last: C::ZERO, due: Vec::new(), lowest, priorities, higher: Vec::new() };
        Self { radix, binary: BinaryHeap::new(), pushes: 0 }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, priority: C, item: T) {
        if Cost::radix_key(priority).is_some() {
            self.radix.push(priority, item);
        } else {
            self.pushes += 1;
            self.binary.push(Ranked { priority, serial: self.pushes, item });
        }
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<(C, T)> {
        match Cost::radix_key(C::ZERO) {
            Some(_) => self.radix.pop(),
            None => self.binary.pop().map(|ranked| (ranked.priority, ranked.item)),
        }
    }
}

#[derive(Clone)]
struct RadixHeap<C, T> {
    last: C,
    /// The items whose priority is `last`.
    due: Vec<T>,
    lowest: Place<T>,
    /// The priority of each of the lowest buckets.
    priorities: [C; BASE],
    /// The places above the lowest, as far as they have been needed.
    higher: Vec<Place<(C, T)>>,
}

/// A bucket for each value of one digit.
#[derive(Clone)]
struct Place<T> {
    buckets: [Vec<T>; BASE],
    /// A bit for each bucket that is not empty.
    occupied: u64,
}

impl<T> Place<T> {
    fn new() -> Self {
        Self { buckets: [const { Vec::new() }; BASE], occupied: 0 }
    }

    /// Files an item under the lowest of `digits`, which it returns.
    #[inline(always)]
    fn push(&mut self, digits: u64, item: T) -> usize {
        let digit = usize::from(digits.to_le_bytes()[0]) % BASE;
        self.occupied |= 1 << digit;
        self.buckets[digit].push(item);
        digit
    }

    /// The digit of the first bucket with any items, which the caller must then empty.
    #[inline(always)]
    fn claim_first(&mut self) -> usize {
        let digit = self.occupied.trailing_zeros() as usize % BASE;
        self.occupied &= !(1 << digit);
        digit
    }
}

impl<C: Cost, T> RadixHeap<C, T> {
    #[inline(always)]
    fn push(&mut self, priority: C, item: T) {
        let (key, last) = (key_of(priority), key_of(self.last));
        let above_lowest = (key ^ last) >> DIGIT_BITS;
        if key <= last {
            self.due.push(item);
        } else if above_lowest == 0 {
            self.priorities[self.lowest.push(key, item)] = priority;
        } else {
            let place = above_lowest.ilog2() / DIGIT_BITS;
            if place as usize >= self.higher.len() {
                self.higher.resize_with(place as usize + 1, Place::new);
            }
            let digits = key >> DIGIT_BITS >> (place * DIGIT_BITS);
            self.higher[place as usize].push(digits, (priority, item));
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(C, T)> {
        if self.due.is_empty() {
            if self.lowest.occupied == 0 {
                self.deal_next_bucket()?;
            } else {
                let digit = self.lowest.claim_first();
                self.last = self.priorities[digit];
                mem::swap(&mut self.due, &mut self.lowest.buckets[digit]);
            }
        }
        Some((self.last, self.due.pop()?))
    }

    fn deal_next_bucket(&mut self) -> Option<()> {
        let place = self.higher.iter().position(|place| place.occupied != 0)?;
        let digit = self.higher[place].claim_first();
        let mut bucket = mem::take(&mut self.higher[place].buckets[digit]);
        self.last = bucket.iter().map(|entry| entry.0).min_by_key(|&priority| key_of(priority))?;
        bucket.drain(..).for_each(|(priority, item)| self.push(priority, item));
        // Handed back for its memory.
        self.higher[place].buckets[digit] = bucket;
        Some(())
    }
}

#[inline(always)]
fn key_of<C: Cost>(priority: C) -> u64 {
    Cost::radix_key(priority).unwrap_or(0)
}

/// The greatest has the least priority, and among those the greatest serial number.
#[derive(Clone)]
struct Ranked<C, T> {
    priority: C,
    serial: u64,
    item: T,
}

impl<C: PartialOrd, T> Ord for Ranked<C, T> {
    fn cmp(&self, other: &Self) -> Ordering {
        let order = other.priority.partial_cmp(&self.priority).unwrap_or(Ordering::Equal);
        order.then(self.serial.cmp(&other.serial))
    }
}

impl<C: PartialOrd, T> PartialOrd for Ranked<C, T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: PartialOrd, T> PartialEq for Ranked<C, T> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<C: PartialOrd, T> Eq for Ranked<C, T> {}
