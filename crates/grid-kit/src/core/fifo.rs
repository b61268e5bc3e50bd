//! The queue of a breadth-first search.

use alloc::vec::Vec;
use core::mem;

/// First in, first out. A `VecDeque` would do, but its `push_back` is not inlined.
#[derive(Clone)]
pub(crate) struct Fifo<T> {
    items: Vec<T>,
    taken: usize,
}

impl<T: Copy> Fifo<T> {
    pub(crate) const fn new() -> Self {
        Self { items: Vec::new(), taken: 0 }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, item: impl FnOnce() -> T) {
        if self.items.len() == self.items.capacity() {
            self.make_room();
        }
        // Made in its place. To copy an item that has just been written would stall the processor.
        self.items.push(item());
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<T> {
        let item = *self.items.get(self.taken)?;
        self.taken += 1;
        Some(item)
    }

    #[inline(always)]
    pub(crate) fn waiting(&self) -> &[T] {
        self.items.get(self.taken..).unwrap_or_default()
    }

    /// Drops what has been taken, and leaves room for a few times as much as had to be moved.
    #[cold]
    fn make_room(&mut self) {
        self.items.drain(..mem::take(&mut self.taken));
        let len = self.items.len();
        self.items.reserve((3 * len).clamp(40, len.max(1 << 16)));
    }
}
