//! Count in a hash map, then scan again.
//!
//! Whether an item is distinct is known only at the end of the list, so the first pass counts.
//! A map forgets the order, so the second pass walks the list again and picks out the items whose
//! count is 1.
//!
//! Each of n items is hashed twice: O(n) expected time, and O(n) space.

use std::collections::HashMap;
use std::hash::Hash;

/// The distinct item that has `n` others before it.
pub(crate) fn nth_distinct<T: Hash + Eq>(items: &[T], n: usize) -> Option<&T> {
    let mut counts: HashMap<&T, usize> = HashMap::new();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    items.iter().filter(|item| counts[item] == 1).nth(n)
}
