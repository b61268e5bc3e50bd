//! Which symbol sits where: the best layout for a text, and the price of any text on any layout.
//!
//! The best layout deals the symbols to the keys like cards, most frequent first.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;

use crate::{Counts, Error};

/// Symbols on keys. The i-th symbol on a key takes i pushes.
///
/// It displays as one line a key, with the key's symbols from the cheapest.
///
/// ```
/// use minimum_pushes::Layout;
///
/// let layout = Layout::from_keys([vec!["play", "stop"], vec!["next"]])?;
/// assert_eq!(layout.to_string(), "play stop\nnext");
/// # Ok::<(), minimum_pushes::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout<S> {
    keys: Vec<Vec<S>>,
    pushes: BTreeMap<S, u64>,
}

impl<S> Layout<S> {
    /// Each key's symbols, from the cheapest.
    ///
    /// ```
    /// let abc = minimum_pushes::Layout::abc();
    /// assert_eq!(abc.keys().len(), 8);
    /// assert_eq!(abc.keys().last(), Some(&['w', 'x', 'y', 'z'][..]));
    /// ```
    pub fn keys(&self) -> impl ExactSizeIterator<Item = &[S]> {
        self.keys.iter().map(Vec::as_slice)
    }
}

impl<S: Ord + Clone> Layout<S> {
    /// The layout on at most `keys` keys that types the counted text in the fewest pushes.
    ///
    /// Symbols are dealt to the keys in turn, most frequent first, and equally frequent ones in
    /// their own order. Keys that would stay empty are left out. It takes O(s log s) for s symbols.
    ///
    /// ```
    /// use minimum_pushes::Layout;
    ///
    /// let layout = Layout::best(&"dcbaa".chars().collect(), 3)?;
    /// assert_eq!(layout.to_string(), "a d\nb\nc");
    /// # Ok::<(), minimum_pushes::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::NoKeys`] when `keys` is 0.
    pub fn best(counts: &Counts<S>, keys: usize) -> Result<Self, Error> {
        if keys == 0 {
            return Err(Error::NoKeys);
        }
        let ranked = counts.iter().sorted_by_key(|&(_, count)| Reverse(count));
        let mut dealt = vec![Vec::new(); keys.min(ranked.len())];
        for (rank, (symbol, _)) in ranked.enumerate() {
            dealt[rank % keys].push(symbol.clone());
        }
        Ok(Self::index(dealt))
    }

    /// A layout of your own: each key's symbols, from the cheapest.
    ///
    /// ```
    /// use minimum_pushes::Layout;
    ///
    /// assert_eq!(Layout::from_keys(["et", "a"].map(str::chars))?.pushes(&'t'), Some(2));
    /// # Ok::<(), minimum_pushes::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::RepeatedSymbol`] when a symbol appears twice.
    pub fn from_keys<K>(keys: impl IntoIterator<Item = K>) -> Result<Self, Error>
    where
        K: IntoIterator<Item = S>,
        S: fmt::Debug,
    {
        let keys: Vec<Vec<S>> = keys.into_iter().map(Vec::from_iter).collect();
        match keys.iter().flatten().sorted().tuple_windows().find(|(a, b)| a == b) {
            Some((symbol, _)) => Err(Error::RepeatedSymbol { symbol: format!("{symbol:?}") }),
            None => Ok(Self::index(keys)),
        }
    }

    /// How many pushes type `symbol`, if it is on a key.
    ///
    /// ```
    /// let abc = minimum_pushes::Layout::abc();
    /// assert_eq!((abc.pushes(&'s'), abc.pushes(&'?')), (Some(4), None));
    /// ```
    #[must_use]
    pub fn pushes(&self, symbol: &S) -> Option<u64> {
        self.pushes.get(symbol).copied()
    }

    /// How many pushes type the counted text, which need not be the one the layout was made for.
    ///
    /// ```
    /// let abc = minimum_pushes::Layout::abc();
    /// assert_eq!(abc.cost(&"hello".chars().collect()), Ok(13));
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::MissingSymbol`] when the text has a symbol that is on no key, and
    /// [`Error::Overflow`] when the total reaches `u64::MAX`.
    pub fn cost(&self, counts: &Counts<S>) -> Result<u64, Error>
    where
        S: fmt::Debug,
    {
        let mut total = 0_u64;
        for (symbol, count) in counts.iter() {
            let missing = || Error::MissingSymbol { symbol: format!("{symbol:?}") };
            let pushes = self.pushes(symbol).ok_or_else(missing)?;
            total = total.saturating_add(count.saturating_mul(pushes));
        }
        if total == u64::MAX { Err(Error::Overflow) } else { Ok(total) }
    }

    fn index(keys: Vec<Vec<S>>) -> Self {
        let pushes = keys.iter().flat_map(|key| key.iter().cloned().zip(1..)).collect();
        Self { keys, pushes }
    }
}

impl Layout<char> {
    /// A phone's own layout: `abc`, `def`, `ghi`, `jkl`, `mno`, `pqrs`, `tuv`, `wxyz`.
    ///
    /// ```
    /// assert_eq!(minimum_pushes::Layout::abc().pushes(&'e'), Some(2));
    /// ```
    #[must_use]
    pub fn abc() -> Self {
        let keys = ["abc", "def", "ghi", "jkl", "mno", "pqrs", "tuv", "wxyz"];
        Self::index(keys.map(|key| key.chars().collect()).into())
    }
}

impl<S: fmt::Display> fmt::Display for Layout<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.keys().map(|key| key.iter().format(" ")).format("\n"))
    }
}
