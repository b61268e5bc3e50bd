//! What the cheapest paths to a goal have in common.
//!
//! Following parents back from the goals finds every state on those paths. A second pass counts them:
//! the paths from a state to a goal are the sum of those from its children, so a state is counted once
//! all its children are. In a loop of free moves that never happens, and the paths are endless.

use alloc::vec;
use alloc::vec::Vec;
use core::hash::Hash;
use core::iter;

use super::table::{START, Table};
use crate::core::{BitGrid, Pos, Route, Shape, narrow};
use crate::paths::cost::Cost;

/// All the cheapest paths to a goal, from [`StateSearch::best_paths`](crate::StateSearch::best_paths).
#[derive(Clone, Debug)]
pub struct BestPaths<S, C> {
    shape: Shape,
    path: Route<C, (Pos, S)>,
    /// The cell of each state on any of the paths, by its index in raster order.
    cells: Vec<u32>,
    count: Option<u128>,
}

impl<S, C: Copy> BestPaths<S, C> {
    /// What each of them costs.
    pub fn cost(&self) -> C {
        self.path.cost
    }

    /// The states of one of them, from its start to its goal.
    pub fn path(&self) -> &Route<C, (Pos, S)> {
        &self.path
    }

    /// The cells that lie on any of them.
    #[must_use]
    pub fn to_mask(&self) -> BitGrid {
        let mut mask = BitGrid::new(self.shape.rows(), self.shape.cols());
        self.cells.iter().for_each(|&index| mask.set(self.shape.pos_of(index as usize), true));
        mask
    }

    /// How many there are, as sequences of moves. `None` if that is past `u128`, or if a loop of
    /// free moves makes them endless.
    pub fn count(&self) -> Option<u128> {
        self.count
    }
}

impl<S: Copy + Eq + Hash, C: Cost> BestPaths<S, C> {
    pub(super) fn trace(table: &Table<S, C>, goals: &[u32], cost: C) -> Self {
        let first_parent =
            |&id: &u32| Some(table.for_each_parent(id, |_| {})).filter(|&id| id != START);
        let back = iter::successors(goals.first().copied(), first_parent);
        let path = Route { cost, cells: back.map(|id| table.state(id)).collect() }.reversed();

        // Each state on the paths, and each id's place in that list. The first stands for `START`.
        let (mut tallies, mut places) = (Vec::with_capacity(2 * path.len()), vec![0; table.ids()]);
        tallies.push(Tally { id: START, children: 0 });
        for &id in goals {
            places[id as usize] = narrow(tallies.len());
            tallies.push(Tally { id, children: 0 });
        }
        let mut visited = 1;
        while let Some(&Tally { id, .. }) = tallies.get(visited) {
            table.for_each_parent(id, |parent| {
                let place = places.get_mut(parent as usize).map_or(0, |place| {
                    if *place == 0 {
                        *place = narrow(tallies.len());
                        tallies.push(Tally { id: parent, children: 0 });
                    }
                    *place
                });
                tallies[place as usize].children += 1;
            });
            visited += 1;
        }
        let cells = tallies[1..]
            .iter()
            .map(|tally| narrow(table.shape.index_of(table.state(tally.id).0)))
            .collect();
        let count = count_paths(table, tallies, &places, goals.len());
        Self { shape: table.shape, path, cells, count }
    }
}

/// A state on a cheapest path, and how many of its children on such paths are still to be counted.
struct Tally {
    id: u32,
    children: u32,
}

/// The paths from `START`, which is the first of `tallies`, to the `goals` that follow it there.
fn count_paths<S: Copy + Eq + Hash, C: Cost>(
    table: &Table<S, C>,
    mut tallies: Vec<Tally>,
    places: &[u32],
    goals: usize,
) -> Option<u128> {
    let (mut paths, mut fits) = (vec![0_u128; tallies.len()], true);
    paths[1..=goals].fill(1);
    let mut ready: Vec<usize> = (1..=goals).filter(|&goal| tallies[goal].children == 0).collect();
    while let Some(place) = ready.pop().filter(|_| fits) {
        if place == 0 {
            return Some(paths[0]);
        }
        let onward = paths[place];
        table.for_each_parent(tallies[place].id, |parent| {
            let parent = places.get(parent as usize).map_or(0, |&place| place as usize);
            let (sum, overflows) = paths[parent].overflowing_add(onward);
            (paths[parent], fits) = (sum, fits && !overflows);
            tallies[parent].children -= 1;
            if tallies[parent].children == 0 {
                ready.push(parent);
            }
        });
    }
    None
}
