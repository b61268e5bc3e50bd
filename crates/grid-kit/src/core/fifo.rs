//! The queue of a breadth-first search.

use alloc::vec::Vec;

/// First in, first out. A `VecDeque` would do, but its `push_back` is not inlined.
#[derive(Clone)]
pub(crate) struct Fifo<T> {
    /// Those from `head` to `tail` are waiting. The rest are stale.
    slots: Vec<T>,
    head: usize,
    tail: usize,
}

impl<T: Copy> Fifo<T> {
    pub(crate) const fn new() -> Self {
        Self { slots: Vec::new(), head: 0, tail: 0 }
    }

    /// The item is made in its place. To copy one that has just been written would stall the processor.
    #[inline(always)]
    pub(crate) fn push(&mut self, item: impl FnOnce() -> T) {
        let tail = self.tail;
        if let Some(slot) = self.slots.get_mut(tail) {
            (*slot, self.tail) = (item(), tail + 1);
        } else {
            self.make_room_for(item());
        }
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<T> {
        let item = *self.first()?;
        self.head += 1;
        Some(item)
    }

    #[inline(always)]
    pub(crate) fn first(&self) -> Option<&T> {
        (self.head < self.tail).then(|| &self.slots[self.head])
    }

    pub(crate) fn waiting(&self) -> &[T] {
        &self.slots[self.head..self.tail]
    }

    /// Moves what is waiting to the front, and leaves room for a few times as much.
    #[cold]
    #[inline(never)]
    fn make_room_for(&mut self, item: T) {
        self.slots.copy_within(self.head..self.tail, 0);
        let len = self.tail - self.head;
        if self.slots.len() <= len + (3 * len).min(len.max(1 << 16)) {
            self.slots.resize((2 * self.slots.len()).max(48), item);
        }
        (self.slots[len], self.head, self.tail) = (item, 0, len + 1);
    }
}
