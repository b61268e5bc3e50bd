//! Dijkstra's search over states that are a cell plus something small.

use alloc::vec::Vec;
use core::fmt;
use core::hash::Hash;

use super::cost::{finite_sum, is_passable};
use super::queue::Queue;
use super::state_table::{START, Slot, StateTable};
use super::{BestPaths, Cost};
use crate::{Pos, Shape};

/// Dijkstra's search over states that are a cell plus something small, such as a direction, a set of
/// keys or a run length.
///
/// `moves(pos, extra, next)` calls [`next.push`](Successors::push) for each move from a state. A move
/// may go anywhere on the grid, so the rule is all yours: [`Shape::wrapping_step`] wraps the edges.
///
/// Each value of `extra` that the search meets often gets an array, with a cost and 4 bytes for each
/// cell. The values met, times the cells, must be under 2^31. For states that are not small, such as a
/// whole board, use the [`pathfinding`](https://docs.rs/pathfinding) crate.
///
/// ```
/// use grid_kit::{Connectivity::Four, Grid, search_states};
///
/// // The door opens only for one who has the key.
/// let map: Grid<char> = "k.SDE".parse()?;
/// let mut search = search_states(map.shape(), [((0, 2), false)], |pos, has_key, next| {
///     for to in map.neighbours(pos, Four).filter(|&to| has_key || map[to] != 'D') {
///         next.push(to, has_key || map[to] == 'k', 1);
///     }
/// });
/// assert_eq!(search.best_paths(|pos, _| map[pos] == 'E').map(|best| best.cost()), Some(6));
/// assert_eq!(search.cost_to((0, 3), false), None);
/// # Ok::<(), grid_kit::Error>(())
/// ```
///
/// # Panics
/// If a start is outside the grid.
#[doc(alias = "dijkstra")]
#[track_caller]
pub fn search_states<S, C, F>(
    shape: Shape,
    starts: impl IntoIterator<Item = (impl Into<Pos>, S)>,
    moves: F,
) -> StateSearch<S, C, F>
where
    S: Copy + Eq + Hash,
    C: Cost,
    F: FnMut(Pos, S, &mut Successors<S, C>),
{
    let mut next = Successors {
        table: StateTable::new(shape),
        queue: Queue::new(),
        too_dear: Vec::new(),
        from: Pos::default(),
        id: START,
        cost: C::ZERO,
    };
    for (pos, extra) in starts {
        let pos = shape.checked(pos);
        if next.table.cost(pos, extra).is_none() {
            next.push(pos, extra, C::ZERO);
        }
    }
    StateSearch { next, moves }
}

/// A lazy search from [`search_states`]. Each question takes it only as far as it must go, and any
/// number may be asked.
///
/// # Panics
/// Its methods panic as [`Successors::push`] does. They also panic if they find no path and some total
/// did not fit `C`, since a wider type might have found one.
#[derive(Clone)]
#[must_use = "the search is lazy"]
pub struct StateSearch<S, C, F> {
    next: Successors<S, C>,
    moves: F,
}

impl<S, C, F> StateSearch<S, C, F>
where
    S: Copy + Eq + Hash,
    C: Cost,
    F: FnMut(Pos, S, &mut Successors<S, C>),
{
    /// The least cost from a start to one state, if it is on the grid and can be reached.
    pub fn cost_to(&mut self, pos: impl Into<Pos>, extra: S) -> Option<C> {
        let pos = Some(pos.into()).filter(|&pos| self.next.table.shape.contains(pos))?;
        loop {
            let cost = self.next.table.cost(pos, extra);
            if cost.is_some_and(|cost| cost <= self.next.cost) || self.expand().is_none() {
                return cost.or_else(|| self.no_path());
            }
        }
    }

    /// All the cheapest paths from a start to a state that `is_goal`, if there is one.
    pub fn best_paths(
        &mut self,
        mut is_goal: impl FnMut(Pos, S) -> bool,
    ) -> Option<BestPaths<S, C>> {
        let (mut least, mut goals) = (None, Vec::new());
        // Earlier questions may have taken the search past some goals.
        for (id, cost) in self.next.table.costs().filter(|&(_, cost)| cost <= self.next.cost) {
            let (pos, extra) = self.next.table.state(id);
            if is_goal(pos, extra) {
                least = least.filter(|&least| least < cost).or(Some(cost));
                goals.push((id, cost));
            }
        }
        // A move can be free, so states that cost as much as a goal may still lead to it.
        while least.is_none_or(|least| self.next.cost <= least)
            && let Some(extra) = self.expand()
        {
            if is_goal(self.next.from, extra) {
                least.get_or_insert(self.next.cost);
                goals.push((self.next.id, self.next.cost));
            }
        }
        let least = least.or_else(|| self.no_path())?;
        let mut goals: Vec<u32> =
            goals.into_iter().filter_map(|(id, cost)| (cost == least).then_some(id)).collect();
        goals.sort_unstable();
        goals.dedup();
        Some(BestPaths::trace(&self.next.table, &goals, least))
    }

    /// Tries every move from the cheapest state that waits, if one does, and returns its small part.
    #[inline(always)]
    fn expand(&mut self) -> Option<S> {
        let next = &mut self.next;
        loop {
            let (cost, slot) = next.queue.pop()?;
            if let Some((id, extra)) = next.table.settle(slot) {
                (next.from, next.id, next.cost) = (slot.pos(), id, cost);
                (self.moves)(next.from, extra, next);
                return Some(extra);
            }
        }
    }

    fn no_path(&self) -> Option<C> {
        for &(pos, extra) in &self.next.too_dear {
            let is_reached = self.next.table.cost(pos, extra).is_some();
            assert!(is_reached, "no path to a state at {pos} has a cost that fits its type");
        }
        None
    }
}

impl<S, C, F> fmt::Debug for StateSearch<S, C, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StateSearch").field("shape", &self.next.table.shape).finish_non_exhaustive()
    }
}

/// Takes the moves from one state of [`search_states`].
#[derive(Clone)]
pub struct Successors<S, C> {
    table: StateTable<S, C>,
    queue: Queue<C, Slot>,
    /// The states that some move would have reached, had its total fitted `C`.
    too_dear: Vec<(Pos, S)>,
    // These three are of the last state to be expanded. Every cheaper one has been expanded too.
    from: Pos,
    id: u32,
    cost: C,
}

impl<S: Copy + Eq + Hash, C: Cost> Successors<S, C> {
    /// Offers a move to the state of `pos` and `extra`. An infinite price is a wall.
    ///
    /// # Panics
    /// If `pos` is outside the grid, the price is negative or NaN, or there are too many states.
    #[inline(always)]
    #[track_caller]
    pub fn push(&mut self, pos: impl Into<Pos>, extra: S, price: C) {
        let to = pos.into();
        if !is_passable(price, self.from, to) {
            return;
        }
        let Some(total) = finite_sum(self.cost, price) else {
            return self.too_dear.push((to, extra));
        };
        if let Some(slot) = self.table.relax(to, extra, total, self.id, total == self.cost) {
            self.queue.push(total, slot);
        }
    }
}

impl<S, C> fmt::Debug for Successors<S, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Successors").field("from", &self.from).finish_non_exhaustive()
    }
}
