//! Searches under step costs, beside `pathfinding` on indices into a framed map.

use anyhow::{Context, Result};
use grid_kit::Connectivity::Four;
use grid_kit::{Dir, Grid, Pos, cost_field, search_states};
use grid_kit_benches::terrain;
use pathfinding::prelude::{dijkstra, dijkstra_all};

use crate::Options;
use crate::images::pack;
use crate::measure::Case;
use crate::paths::largest_region;

/// From the first cell of the largest region to its last, where a step costs 1 and a turn 1000.
pub(crate) fn states(options: &Options) -> Result<Vec<Case>> {
    let case = |(name, map): &(String, Grid<u8>)| {
        let map = map.padded(1, 0);
        let region = largest_region(&pack(&map))?;
        let (from, to) = region.ones().next().zip(region.ones().last()).context("no open cell")?;
        let ours = options.time(|| {
            let mut search =
                search_states(map.shape(), [(from, Dir::East)], |pos, facing, next| {
                    if map[pos + facing] == 1 {
                        next.push(pos + facing, facing, 1_u32);
                    }
                    next.push(pos, facing.turn_left(), 1000);
                    next.push(pos, facing.turn_right(), 1000);
                });
            search.best_paths(|pos, _| pos == to).map(|best| best.cost())
        });

        // A state is four times its cell, plus its direction.
        let (cells, cols) = (map.as_slice(), map.cols().cast_signed());
        let strides = [1, cols, -1, -cols].map(|stride| 4 * stride);
        let (start, goal) = (4 * map.shape().index_of(from), map.shape().index_of(to));
        let successors = |&state: &usize| {
            let ahead = Some(state.wrapping_add_signed(strides[state % 4]));
            let turns = [1, 3].map(|turn| (state & !3 | ((state + turn) % 4), 1000));
            ahead.filter(|next| cells[next / 4] == 1).map(|next| (next, 1)).into_iter().chain(turns)
        };
        let theirs = options.time(|| dijkstra(&start, successors, |state| state / 4 == goal));
        Case::new(name, "pathfinding `dijkstra`", ours, theirs.map(|found| Some(found?.1)))
    };
    let maps = options.maps()?;
    maps.iter()
        .filter(|(name, _)| name.contains("maze") || name.contains("room"))
        .map(case)
        .collect()
}

pub(crate) fn field(options: &Options) -> Result<Vec<Case>> {
    let side = options.size(1024);
    let (tolls, from) = (terrain(side), Pos::new(side / 2, side / 2));
    let ours = options
        .time(|| cost_field(tolls.shape(), [from], Four, |_, to| Some(u32::from(tolls[to]))));
    let ours = ours.map(|field| field.iter().map(|(_, cost)| cost).collect::<Vec<_>>());

    let framed = tolls.padded(1, 0);
    let (cells, cols) = (framed.as_slice(), framed.cols());
    let successors = |&at: &usize| {
        let around = [at - cols, at - 1, at + 1, at + cols].into_iter();
        around.map(|next| (next, u32::from(cells[next]))).filter(|&(_, toll)| toll > 0)
    };
    let index = |pos: Pos| framed.shape().index_of(pos + (1, 1));
    let theirs = options.time(|| dijkstra_all(&index(from), successors)).map(|parents| {
        tolls.positions().map(|pos| parents.get(&index(pos)).map_or(0, |&(_, cost)| cost)).collect()
    });
    Ok(vec![Case::new("1024², terrain 1 to 9", "pathfinding `dijkstra_all`", ours, theirs)?])
}
