//! One day is enough exactly when the island has a cut vertex, and one depth-first search finds those.
//!
//! The search gives each cell a discovery time, and a *low link*: the earliest time next to the cell
//! or to anything discovered from it. If a child's low link is not earlier than its parent's time,
//! nothing in that branch leads round the parent, so the parent is a cut vertex. The root has no
//! earlier cell to be cut from, and is one only if it has two children.
//!
//! Looking for bridges is not enough. Here every edge is on a cycle, yet the middle cell is a cut:
//!
//! ```text
//! ##.
//! ###
//! .##
//! ```
//!
//! The search is usually written with recursion. A long island would overflow the stack, so here each call
//! that has not yet returned is an entry in a `Vec`. Time and space are O(mn).

use grid_kit::{Connectivity::Four, Grid, Pos};

pub(crate) fn min_days(grid: &Grid<u8>) -> usize {
    let land = grid.iter().filter(|&&cell| cell != 0).count();
    let Some(root) = grid.position(|&cell| cell != 0) else { return 0 };
    let (reached, has_cut_vertex) = search(grid, root);
    if reached < land {
        0 // There is a second island.
    } else if has_cut_vertex || land == 1 {
        1
    } else {
        2
    }
}

/// How many cells the root's island has, and whether one of them is a cut vertex.
fn search(grid: &Grid<u8>, root: Pos) -> (usize, bool) {
    const UNSEEN: usize = 0;
    let (mut discovered, mut low) = (grid.map(|_| UNSEEN), grid.map(|_| UNSEEN));
    let (mut time, mut children_of_root, mut has_cut_vertex) = (1, 0, false);
    (discovered[root], low[root]) = (time, time);

    // The path from the root, each cell with the neighbours that it has yet to look at.
    let mut stack = vec![(root, grid.neighbours(root, Four))];
    while let Some((cell, neighbours)) = stack.last_mut() {
        let cell = *cell;
        match neighbours.find(|&next| grid[next] != 0) {
            Some(child) if discovered[child] == UNSEEN => {
                time += 1;
                (discovered[child], low[child]) = (time, time);
                stack.push((child, grid.neighbours(child, Four)));
            }
            // This may be the parent, which does no harm: the test below allows for equal times.
            Some(seen) => low[cell] = low[cell].min(discovered[seen]),
            None => {
                stack.pop();
                let Some(&(parent, _)) = stack.last() else { break };
                low[parent] = low[parent].min(low[cell]);
                if parent == root {
                    children_of_root += 1;
                } else if low[cell] >= discovered[parent] {
                    has_cut_vertex = true;
                }
            }
        }
    }
    (time, has_cut_vertex || children_of_root > 1)
}
