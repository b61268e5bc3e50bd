//! Random numbers that are the same in a browser as in a terminal.

use std::ops::{Deref, DerefMut, RangeBounds};

/// `fastrand`'s generator, whose `u8`, `i32`, `bool` and so on it has. The methods here replace those whose
/// results would depend on the width of a `usize`.
#[derive(Clone, Debug)]
pub struct Rng(fastrand::Rng);

impl Rng {
    /// The same seed gives the same numbers.
    #[must_use]
    pub fn with_seed(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    /// A number in `range`, which must have an end and must not be empty.
    #[expect(clippy::cast_possible_truncation, reason = "it is inside a range of `usize`")]
    pub fn usize(&mut self, range: impl RangeBounds<usize>) -> usize {
        let widen = |&bound: &usize| bound as u64;
        self.0.u64((range.start_bound().map(widen), range.end_bound().map(widen))) as usize
    }

    /// One of the items, unless there is none.
    pub fn choice<I: IntoIterator<IntoIter: ExactSizeIterator>>(
        &mut self,
        items: I,
    ) -> Option<I::Item> {
        let mut items = items.into_iter();
        let last = items.len().checked_sub(1)?;
        items.nth(self.usize(..=last))
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|index| items.swap(index, self.usize(..=index)));
    }
}

impl Deref for Rng {
    type Target = fastrand::Rng;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Rng {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
