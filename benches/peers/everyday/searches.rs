//! Breadth-first search, paths and cost fields.

use anyhow::Result;
use grid_kit::Connectivity::{Eight, Four};
use grid_kit::{
    CostField, Moves, Pathfinder, Pos, Route, a_star, bfs, cheapest_path, cost_field,
    cost_field_within, search_states,
};

use super::maps::Map;
use super::plain::searches::{self as plain, UNSEEN};
use super::plain::{Cell, Flat};
use super::race::{Race, equal};

#[expect(clippy::needless_pass_by_value, reason = "as `Race::run` hands them over")]
fn same_field<C: Copy + TryInto<u32>>(ours: CostField<C>, plain: Vec<u32>) -> bool {
    let number = |cost: Option<C>| cost.and_then(|cost| cost.try_into().ok()).unwrap_or(UNSEEN);
    ours.to_grid().into_iter().map(number).eq(plain)
}

pub(super) fn breadth_first(race: &mut Race<'_>, map: &Map) -> Result<()> {
    fn total_steps<const N: usize>(flat: Flat<'_>, from: Pos) -> usize {
        let mut total = 0;
        plain::bfs::<N, true>(flat, from.into(), |_, steps| {
            total += steps as usize;
            false
        });
        total
    }
    let (grid, flat, from) = (&map.cells, Flat::from(&map.cells), map.from);
    let search = |moves| bfs(grid.shape(), [from], moves, |pos| grid[pos] != 0);
    race.run(
        "bfs(Four)",
        || search(Four).map(|(_, steps)| steps).sum(),
        || total_steps::<4>(flat, from),
        equal,
    )?;
    race.run(
        "bfs(Eight)",
        || search(Eight).map(|(_, steps)| steps).sum(),
        || total_steps::<8>(flat, from),
        equal,
    )?;
    for (reach, to) in map.goals {
        let (goal, ours) = (grid.shape().index_of(to), || search(Four).find(|&(pos, _)| pos == to));
        let plain = || plain::bfs::<4, true>(flat, from.into(), |at, _| at == goal)[goal];
        race.run(&format!("bfs, find, {reach}"), ours, plain, |ours, plain| {
            ours.map_or(UNSEEN as usize, |(_, steps)| steps) == plain as usize
        })?;
    }
    let plain = || plain::bfs::<4, true>(flat, from.into(), |_, _| false);
    race.run("bfs, into_distances", || search(Four).into_distances(), plain, same_field)?;
    race.run("distances(Four)", || map.floor().distances([from], Four), plain, same_field)?;
    let plain = || plain::bfs::<8, true>(flat, from.into(), |_, _| false);
    race.run("distances(Eight)", || map.floor().distances([from], Eight), plain, same_field)?;
    let ours = || map.floor().distances([from], Moves::EightNoCornerCutting);
    let plain = || plain::bfs::<8, false>(flat, from.into(), |_, _| false);
    race.run("distances(EightNoCornerCutting)", ours, plain, same_field)
}

pub(super) fn paths(race: &mut Race<'_>, map: &Map) -> Result<()> {
    let (grid, flat, from) = (&map.cells, Flat::from(&map.cells), map.from);
    let same_steps = |ours: Option<Route<usize>>, plain: Option<Vec<Cell>>| {
        ours.map(|route| route.len()) == plain.map(|path| path.len())
    };
    let same_length = |ours: Option<Route<f64>>, plain: Option<f64>| {
        (ours.map_or(-1.0, |route| route.cost()) - plain.unwrap_or(-1.0)).abs() < 0.01
    };
    for (reach, to) in map.goals {
        let plain = || plain::shortest_path::<4>(flat, from.into(), to.into());
        let ours = || grid.shortest_path(from, to, Four, |&cell| cell != 0);
        race.run(&format!("Grid::shortest_path(Four), {reach}"), ours, plain, same_steps)?;
        let ours = || map.floor().shortest_path(from, to, Four);
        race.run(&format!("shortest_path(Four), {reach}"), ours, plain, same_steps)?;
        let plain = || plain::shortest_path::<8>(flat, from.into(), to.into());
        let ours = || map.floor().shortest_path(from, to, Eight);
        race.run(&format!("shortest_path(Eight), {reach}"), ours, plain, same_steps)?;
        let plain = || plain::octile_path(flat, from.into(), to.into());
        race.run(
            &format!("octile_path, {reach}"),
            || map.floor().octile_path(from, to),
            plain,
            same_length,
        )?;
    }
    // A finder is for many queries, so its set-up is shared among ten.
    let goals = || map.goals.iter().cycle().take(10).map(|goal| goal.1);
    let ours = || {
        let mut finder = Pathfinder::new(&map.floor(), Moves::EightNoCornerCutting);
        goals().map(|to| finder.path(from, to)).collect::<Vec<_>>()
    };
    let plain =
        || goals().map(|to| plain::octile_path(flat, from.into(), to.into())).collect::<Vec<_>>();
    race.run("Pathfinder, ten paths", ours, plain, |ours, plain| {
        ours.into_iter().zip(plain).all(|(ours, plain)| same_length(ours, plain))
    })
}

pub(super) fn priced(race: &mut Race<'_>, map: &Map) -> Result<()> {
    let (tolls, flat, shape, from) =
        (&map.tolls, Flat::from(&map.tolls), map.tolls.shape(), map.from);
    let price = |_, to| Some(u32::from(tolls[to])).filter(|&toll| toll > 0);
    let same_cost = |ours: Option<Route<u32>>, plain: Option<(u32, _)>| {
        ours.map(|route| route.cost()) == plain.map(|(cost, _)| cost)
    };
    for (reach, to) in map.goals {
        let ends = (from.into(), to.into());
        let plain = || plain::a_star::<4>(flat, ends, plain::toll(flat), |_| 0);
        race.run(
            &format!("cheapest_path, {reach}"),
            || cheapest_path(shape, from, to, Four, price),
            plain,
            same_cost,
        )?;
        let rest = |cell| plain::manhattan(cell, ends.1);
        let plain = || plain::a_star::<4>(flat, ends, plain::toll(flat), rest);
        let ours = || a_star(shape, from, to, Four, price, |pos| rest(pos.into()));
        race.run(&format!("a_star, {reach}"), ours, plain, same_cost)?;
        let ours = || tolls.terrain_path(from, to, Four, 1.0);
        let plain = || {
            let lowest =
                flat.cells.iter().fold(u8::MAX, |low, toll| low.min(toll.wrapping_sub(1))) + 1;
            plain::a_star::<4>(flat, ends, plain::toll(flat), |cell| u32::from(lowest) * rest(cell))
        };
        race.run(&format!("terrain_path, {reach}"), ours, plain, |ours, plain| {
            ours.map(|route| route.cost()) == plain.map(|(cost, _)| cost.into())
        })?;
    }
    let plain = |budget| {
        plain::dijkstra::<4>(flat, (from.into(), None), budget, plain::toll(flat), |_| 0).0
    };
    race.run(
        "cost_field",
        || cost_field(shape, [from], Four, price),
        || plain(UNSEEN),
        same_field,
    )?;
    let ours = || cost_field_within(shape, [(from, 0)], Some(30), Four, price);
    race.run("cost_field_within", ours, || plain(30), same_field)
}

pub(super) fn states(race: &mut Race<'_>, map: &Map) -> Result<()> {
    let (grid, from) = (&map.cells, map.from);
    for (reach, to) in map.goals {
        let ours = || {
            let mut search = search_states(grid.shape(), [(from, 0)], |pos, walls, next| {
                for to in grid.neighbours(pos, Four) {
                    let walls = walls + u8::from(grid[to] == 0);
                    if walls < 2 {
                        next.push(to, walls, 1);
                    }
                }
            });
            search.best_paths(|pos, _| pos == to).map(|best| best.cost())
        };
        let plain = || plain::with_one_wall(grid.into(), from.into(), to.into());
        race.run(&format!("search_states, {reach}"), ours, plain, equal)?;
    }
    Ok(())
}
