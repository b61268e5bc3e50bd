// These come first, so in rustdoc the README's links lead to the essays.
//! [`hash-once`]: mod@hash_once
//! [`count-then-scan`]: mod@count_then_scan
//!
#![doc = include_str!("../README.md")]

pub mod count_then_scan;
pub mod hash_once;
#[cfg(feature = "problem")]
pub mod problem;

use std::hash::Hash;
use std::iter::{FusedIterator, Zip};
use std::{slice, vec};

use grid_kit::Approach;

/// The `k`-th item, counting from 1, among those that occur exactly once. It is `None` when there
/// are fewer than `k`, where the judge answers `""`.
///
/// ```
/// use kth_distinct_string::kth_distinct;
///
/// assert_eq!(kth_distinct(&["p", "q", "p", "r"], 2), Ok(Some(&"r")));
/// ```
///
/// # Errors
///
/// [`Error::ZeroRank`] when `k` is 0.
pub fn kth_distinct<T: Hash + Eq>(items: &[T], k: usize) -> Result<Option<&T>, Error> {
    let before = items_before(k)?;
    Ok(distinct(items).nth(before))
}

/// All the items that occur exactly once, in their order. Finding them takes O(n) expected time.
///
/// ```
/// let letters: Vec<char> = "swiss".chars().collect();
/// assert_eq!(String::from_iter(kth_distinct_string::distinct(&letters)), "wi");
/// ```
pub fn distinct<T: Hash + Eq>(items: &[T]) -> Distinct<'_, T> {
    let repeated = hash_once::repeated(items);
    let remaining = repeated.iter().filter(|&&repeated| !repeated).count();
    Distinct { items: items.iter().zip(repeated), remaining }
}

/// The judge's arguments, `arr` and `k`.
type Input = (Vec<String>, usize);

/// Every approach, the default first, on `(arr, k)`. Costs are for n items.
///
/// ```
/// for approach in kth_distinct_string::APPROACHES {
///     let arr = ["a", "b", "a"].map(String::from).to_vec();
///     assert_eq!((approach.solve)(&mut (arr, 1)), Ok(Some("b".into())));
/// }
/// ```
pub const APPROACHES: &[Approach<Input, Result<Option<String>, Error>>] = &[
    Approach::new("hash-once", "O(n)", "O(n)", |(arr, k): &mut Input| {
        Ok(kth_distinct(arr, *k)?.cloned())
    })
    .with_source(include_str!("hash_once.rs")),
    Approach::new("count-then-scan", "O(n)", "O(n)", |(arr, k): &mut Input| {
        Ok(count_then_scan::nth_distinct(arr, items_before(*k)?).cloned())
    })
    .with_source(include_str!("count_then_scan.rs")),
];

/// Why there is no k-th item to look for.
///
/// ```
/// use kth_distinct_string::{Error, kth_distinct};
///
/// assert_eq!(kth_distinct(&["a"], 0), Err(Error::ZeroRank));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// `k` is 0, but counts from 1.
    #[error("k is 0; expected 1 or more, since k counts from 1")]
    ZeroRank,
}

/// The items that occur exactly once, from [`distinct`].
///
/// ```
/// let mut once = kth_distinct_string::distinct(&[7, 8, 8, 9]);
/// assert_eq!((once.len(), once.next_back()), (2, Some(&9)));
/// ```
#[derive(Debug)]
#[must_use = "iterators are lazy"]
pub struct Distinct<'a, T> {
    /// Each item, and whether it is repeated.
    items: Zip<slice::Iter<'a, T>, vec::IntoIter<bool>>,
    remaining: usize,
}

// Deriving this would ask for `T: Clone`.
impl<T> Clone for Distinct<'_, T> {
    fn clone(&self) -> Self {
        Self { items: self.items.clone(), remaining: self.remaining }
    }
}

impl<'a, T> Iterator for Distinct<'a, T> {
    type Item = &'a T;

    fn next(&mut self) -> Option<&'a T> {
        let (item, _) = self.items.find(|&(_, repeated)| !repeated)?;
        self.remaining -= 1;
        Some(item)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining, Some(self.remaining))
    }
}

impl<T> DoubleEndedIterator for Distinct<'_, T> {
    fn next_back(&mut self) -> Option<Self::Item> {
        let (item, _) = self.items.rfind(|&(_, repeated)| !repeated)?;
        self.remaining -= 1;
        Some(item)
    }
}

impl<T> ExactSizeIterator for Distinct<'_, T> {}

impl<T> FusedIterator for Distinct<'_, T> {}

fn items_before(k: usize) -> Result<usize, Error> {
    k.checked_sub(1).ok_or(Error::ZeroRank)
}
