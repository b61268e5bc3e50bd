//! The states that wait, cheapest first.
//!
//! States are expanded in order of cost, so those that are reached at one price arrive in order too. Where
//! moves have two prices, such as a step and a turn, two plain queues hold them all with no sorting. The
//! first state that fits neither sends everything to a radix heap, for the rest of the search.

use crate::core::fifo::Fifo;
use crate::paths::cost::{Cost, exceeds};
use crate::paths::radix_heap::RadixHeap;

#[derive(Clone)]
pub(super) struct Queue<C, T> {
    /// Each is in order. A state joins the first whose last cost is no higher than its own.
    lines: [Line<C, T>; 2],
    heap: Option<RadixHeap<C, T>>,
}

#[derive(Clone)]
struct Line<C, T> {
    states: Fifo<(C, T)>,
    last_cost: C,
}

impl<C: Cost, T: Copy> Queue<C, T> {
    pub(super) fn new() -> Self {
        let line = || Line { states: Fifo::new(), last_cost: C::ZERO };
        Self { lines: [line(), line()], heap: None }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, cost: C, state: impl Fn() -> T) {
        if self.heap.is_none()
            && let Some(line) = self.lines.iter_mut().find(|line| !exceeds(line.last_cost, cost))
        {
            line.last_cost = cost;
            line.states.push(|| (cost, state()));
        } else {
            self.push_to_heap(cost, state());
        }
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<(C, T)> {
        if let Some(heap) = &mut self.heap {
            return heap.pop();
        }
        let [first, second] = self.lines.each_mut().map(|line| &mut line.states);
        match (first.first(), second.first()) {
            (Some(a), Some(b)) if a.0 < b.0 => first.pop(),
            (_, Some(_)) => second.pop(),
            _ => first.pop(),
        }
    }

    #[inline(never)]
    fn push_to_heap(&mut self, cost: C, state: T) {
        let heap = self.heap.get_or_insert_with(|| {
            let mut heap = RadixHeap::new(C::ZERO);
            let waiting = self.lines.iter().flat_map(|line| line.states.waiting());
            waiting.for_each(|&(cost, state)| heap.push(cost, state));
            heap
        });
        heap.push(cost, state);
    }
}
