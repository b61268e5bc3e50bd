//! How often each symbol occurs: all that a layout needs to know of a text.

use std::collections::BTreeMap;

use crate::letter_array::count_bytes;

/// How often each symbol occurs. It is fed in pieces, so a text of any length takes only the
/// memory of its alphabet.
///
/// A count stops at `u64::MAX`, and pricing it is then an [`Error::Overflow`](crate::Error).
///
/// ```
/// use minimum_pushes::Counts;
///
/// let mut counts: Counts<&str> = ["up", "down"].into_iter().collect();
/// counts.extend(["up"]);
/// assert_eq!(counts.get(&"up"), 2);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Counts<S> {
    /// No count is 0.
    counts: BTreeMap<S, u64>,
}

impl<S> Counts<S> {
    /// Nothing counted yet.
    ///
    /// ```
    /// assert_eq!(minimum_pushes::Counts::new().get(&'a'), 0);
    /// ```
    #[must_use]
    pub const fn new() -> Self {
        Self { counts: BTreeMap::new() }
    }

    /// The symbols that occur, in their own order, each with its count.
    ///
    /// ```
    /// let counts: minimum_pushes::Counts<char> = "bab".chars().collect();
    /// assert!(counts.iter().eq([(&'a', 1), (&'b', 2)]));
    /// ```
    #[must_use]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&S, u64)> {
        self.counts.iter().map(|(symbol, &count)| (symbol, count))
    }
}

impl<S: Ord> Counts<S> {
    /// Counts `symbol` a further `times` times.
    ///
    /// ```
    /// let mut counts = minimum_pushes::Counts::new();
    /// counts.add('e', 5_000_000_000);
    /// assert_eq!(counts.get(&'e'), 5_000_000_000);
    /// ```
    pub fn add(&mut self, symbol: S, times: u64) {
        if times > 0 {
            let count = self.counts.entry(symbol).or_default();
            *count = count.saturating_add(times);
        }
    }

    /// How often `symbol` has occurred.
    ///
    /// ```
    /// let counts: minimum_pushes::Counts<char> = "bab".chars().collect();
    /// assert_eq!((counts.get(&'b'), counts.get(&'z')), (2, 0));
    /// ```
    #[must_use]
    pub fn get(&self, symbol: &S) -> u64 {
        self.counts.get(symbol).copied().unwrap_or(0)
    }
}

impl Counts<char> {
    /// Counts each character of `text`. On long texts it is much faster than `extend`.
    ///
    /// ```
    /// let mut counts = minimum_pushes::Counts::new();
    /// counts.add_text("déjà vu, déjà");
    /// assert_eq!((counts.get(&'é'), counts.get(&'d')), (2, 2));
    /// ```
    pub fn add_text(&mut self, text: &str) {
        for (ascii, times) in ('\0'..='\x7f').zip(count_bytes(text.as_bytes())) {
            self.add(ascii, times);
        }
        if !text.is_ascii() {
            self.extend(text.chars().filter(|c| !c.is_ascii()));
        }
    }
}

impl Counts<u8> {
    /// Counts each byte. On long slices it is much faster than `extend`.
    ///
    /// ```
    /// let mut counts = minimum_pushes::Counts::new();
    /// counts.add_bytes(&[255, 0, 255]);
    /// assert_eq!(counts.get(&255), 2);
    /// ```
    pub fn add_bytes(&mut self, bytes: &[u8]) {
        for (byte, times) in (0..=u8::MAX).zip(count_bytes(bytes)) {
            self.add(byte, times);
        }
    }
}

impl<S> Default for Counts<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Ord> Extend<S> for Counts<S> {
    fn extend<I: IntoIterator<Item = S>>(&mut self, symbols: I) {
        for symbol in symbols {
            self.add(symbol, 1);
        }
    }
}

impl<S: Ord> FromIterator<S> for Counts<S> {
    fn from_iter<I: IntoIterator<Item = S>>(symbols: I) -> Self {
        let mut counts = Self::new();
        counts.extend(symbols);
        counts
    }
}
