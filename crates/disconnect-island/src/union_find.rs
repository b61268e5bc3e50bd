//! A union-find cannot split the land, so let it join the water.
//!
//! Flooding a cell splits the island exactly when it closes a ring of water, since a ring has an
//! inside and an outside. Water passes between diagonal land cells, so it is 8-connected, and all
//! that is off the grid is one body of it.
//!
//! ```text
//! 1 # #     Walk round a land cell. Its land neighbours form arms, with a gap of water after each.
//! # x #     If two gaps are the same body of water, flooding the cell closes a ring with an arm
//! # # 2     on either side. If all the gaps differ, the arms meet again round each of them.
//! ```
//!
//! 1. Label the water with the kit's union-find over runs.
//! 2. Find the land cells with two gaps or more, 64 at a time. Most cells have fewer.
//! 3. Compare the labels of their gaps.
//!
//! Time O(mn); space O(mn / 64 + runs).

use grid_kit::Connectivity::Eight;
use grid_kit::{BitGrid, Dir, Pos};

/// Each side of a cell, with the corner and the side that follow it clockwise. An arm ends at a
/// side that is land unless both of those are land too.
const QUARTERS: [[Dir; 3]; 4] = [
    [Dir::North, Dir::NorthEast, Dir::East],
    [Dir::East, Dir::SouthEast, Dir::South],
    [Dir::South, Dir::SouthWest, Dir::West],
    [Dir::West, Dir::NorthWest, Dir::North],
];

pub(crate) fn cut_cell(land: &BitGrid) -> Option<Pos> {
    const OCEAN: u32 = 0;
    let water = (!land).regions(Eight);
    let mut bodies: Vec<u32> = (0..).take(water.count() + 1).collect();
    for pos in land.shape().border() {
        bodies[water.label(pos) as usize] = OCEAN;
    }

    with_two_gaps(land).ones().find(|&pos| {
        let mut gaps = [None; 4];
        let body_towards = |dir| match land.shape().step(pos, dir) {
            None => Some(OCEAN),
            Some(next) => (!land[next]).then(|| bodies[water.label(next) as usize]),
        };
        for (gap, [side, corner, next_side]) in gaps.iter_mut().zip(QUARTERS) {
            if land.shape().step(pos, side).is_some_and(|next| land[next]) {
                *gap = body_towards(corner).or_else(|| body_towards(next_side));
            }
        }
        (1..4).any(|gap| gaps[gap].is_some() && gaps[..gap].contains(&gaps[gap]))
    })
}

fn with_two_gaps(land: &BitGrid) -> BitGrid {
    land.map_neighbourhoods(|own, around| {
        let (mut one_gap, mut two_gaps) = (0, 0);
        for quarter in QUARTERS {
            let [side, corner, next_side] = quarter.map(|dir| around[dir as usize]);
            let gap = side & !(corner & next_side);
            two_gaps |= one_gap & gap;
            one_gap |= gap;
        }
        two_gaps & own
    })
}
