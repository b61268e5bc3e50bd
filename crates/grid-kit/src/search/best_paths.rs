//! What the cheapest paths to a goal have in common.
//!
//! The states on them are those that the goals lead back to, parent by parent. The paths are counted
//! backwards too: a state hands its count to its parents once all its children have handed it theirs.
//! A loop of free moves leaves some state waiting for ever, and the paths are then endless.

use alloc::vec::Vec;
use core::hash::Hash;
use core::iter;

use super::Cost;
use super::hash_map::HashMap;
use super::state_table::StateTable;
use crate::{BitGrid, Pos, Shape};

/// All the cheapest paths to a goal, from [`StateSearch::best_paths`](crate::StateSearch::best_paths).
#[derive(Clone, Debug)]
pub struct BestPaths<S, C> {
    shape: Shape,
    cost: C,
    path: Vec<(Pos, S)>,
    /// The cell of each state on any of the paths.
    cells: Vec<Pos>,
    count: Option<u128>,
}

impl<S, C: Copy> BestPaths<S, C> {
    /// What each of them costs.
    pub fn cost(&self) -> C {
        self.cost
    }

    /// The states of one of them, from its start to its goal.
    pub fn path(&self) -> &[(Pos, S)] {
        &self.path
    }

    /// The cells that lie on any of them.
    #[must_use]
    pub fn to_mask(&self) -> BitGrid {
        let mut mask = BitGrid::new(self.shape.rows(), self.shape.cols());
        self.cells.iter().for_each(|pos| mask.set(pos, true));
        mask
    }

    /// How many there are, as sequences of moves. `None` if that is past `u128`, or if a loop of
    /// free moves makes them endless.
    pub fn count(&self) -> Option<u128> {
        self.count
    }
}

#[derive(Default)]
struct Tally {
    /// The children that have yet to hand over their counts.
    waiting: usize,
    paths_to_goal: u128,
}

impl<S: Copy + Eq + Hash, C: Cost> BestPaths<S, C> {
    pub(super) fn trace(table: &StateTable<S, C>, goals: &[u32], cost: C) -> Self {
        let back = iter::successors(goals.first().copied(), |&id| table.parents(id).last()?);
        let mut path: Vec<_> = back.map(|id| table.state(id)).collect();
        path.reverse();

        let (mut tallies, mut on_paths) = (HashMap::new(), goals.to_vec());
        for &goal in goals {
            tallies.get_or_insert_with(goal, Tally::default).paths_to_goal = 1;
        }
        let mut next = 0;
        while let Some(&id) = on_paths.get(next) {
            next += 1;
            for parent in table.parents(id).flatten() {
                let first_seen = || {
                    on_paths.push(parent);
                    Tally::default()
                };
                tallies.get_or_insert_with(parent, first_seen).waiting += 1;
            }
        }
        let cells = on_paths.into_iter().map(|id| table.state(id).0).collect();
        Self { shape: table.shape, cost, path, cells, count: count_paths(table, goals, tallies) }
    }
}

fn count_paths<S: Copy + Eq + Hash, C: Cost>(
    table: &StateTable<S, C>,
    goals: &[u32],
    mut tallies: HashMap<u32, Tally>,
) -> Option<u128> {
    let mut ready = goals.to_vec();
    ready.retain(|goal| tallies.get(goal).is_some_and(|tally| tally.waiting == 0));
    let (mut total, mut counted) = (0_u128, 0);
    while let Some(id) = ready.pop() {
        counted += 1;
        let paths = tallies.get(&id)?.paths_to_goal;
        for parent in table.parents(id) {
            let Some(parent) = parent else {
                total = total.checked_add(paths)?;
                continue;
            };
            let tally = tallies.get_or_insert_with(parent, Tally::default);
            tally.paths_to_goal = tally.paths_to_goal.checked_add(paths)?;
            tally.waiting -= 1;
            ready.extend((tally.waiting == 0).then_some(parent));
        }
    }
    (counted == tallies.len()).then_some(total)
}
