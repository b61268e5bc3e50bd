//! The states that wait, cheapest first.
//!
//! States are expanded in order of cost, so those that are reached at one price arrive in order too. Where
//! moves have two prices, such as a step and a turn, two plain queues hold them all with no sorting. The
//! first state that fits neither sends everything to a radix heap, for the rest of the search.

use alloc::vec::Vec;

use crate::paths::cost::Cost;
use crate::paths::radix_heap::RadixHeap;

/// The fewest taken states that are worth dropping from a line.
const FEWEST_DROPPED: usize = 1024;

#[derive(Clone)]
pub(super) struct Queue<C, T> {
    /// Each is in order. A state joins the first whose last cost is no higher than its own.
    lines: [Line<C, T>; 2],
    heap: Option<RadixHeap<C, T>>,
}

/// A `VecDeque` would do, but its `push_back` is not inlined.
#[derive(Clone)]
struct Line<C, T> {
    states: Vec<(C, T)>,
    taken: usize,
    last_cost: C,
}

impl<C: Cost, T: Copy> Queue<C, T> {
    pub(super) fn new() -> Self {
        let line = || Line { states: Vec::new(), taken: 0, last_cost: C::ZERO };
        Self { lines: [line(), line()], heap: None }
    }

    /// The state is made in its place. To copy one that has just been written would stall the processor.
    #[inline(always)]
    pub(super) fn push(&mut self, cost: C, state: impl FnOnce() -> T) {
        if let Some(heap) = &mut self.heap {
            heap.push(cost, state());
        } else if let Some(line) = self.lines.iter_mut().find(|line| cost >= line.last_cost) {
            line.last_cost = cost;
            line.states.push((cost, state()));
        } else {
            self.start_heap(cost, state());
        }
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<(C, T)> {
        if let Some(heap) = &mut self.heap {
            return heap.pop();
        }
        let [first, second] = &mut self.lines;
        match (first.states.get(first.taken), second.states.get(second.taken)) {
            (Some(a), Some(b)) if a.0 < b.0 => first.pop(),
            (_, Some(_)) => second.pop(),
            _ => first.pop(),
        }
    }

    #[cold]
    fn start_heap(&mut self, cost: C, state: T) {
        let heap = self.heap.insert(RadixHeap::new(C::ZERO));
        let waiting = self.lines.iter_mut().flat_map(|line| line.states.drain(line.taken..));
        waiting.chain([(cost, state)]).for_each(|(cost, state)| heap.push(cost, state));
    }
}

impl<C: Copy, T: Copy> Line<C, T> {
    #[inline(always)]
    fn pop(&mut self) -> Option<(C, T)> {
        if self.taken >= FEWEST_DROPPED && self.taken >= self.states.len() / 2 {
            self.drop_taken();
        }
        let state = *self.states.get(self.taken)?;
        self.taken += 1;
        Some(state)
    }

    #[cold]
    fn drop_taken(&mut self) {
        self.states.drain(..core::mem::take(&mut self.taken));
    }
}
