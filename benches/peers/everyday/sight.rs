//! Fields of view and lines. These touch few cells, so here each side starts from its own form of the map.

use anyhow::Result;
use grid_kit::Connectivity::Four;
use grid_kit::Pos;
use itertools::Itertools;

use super::maps::Map;
use super::plain::{Cell, Flat, sight as plain};
use super::race::{Race, equal};

pub(super) fn views(race: &mut Race<'_>, map: &Map) -> Result<()> {
    let (floor, flat, from) = (map.floor(), Flat::from(&map.cells), map.from);
    let plain = || {
        let mut seen = Vec::with_capacity(17 * 17);
        plain::shadowcast(flat, from.into(), 8, |cell| seen.push(cell));
        seen
    };
    race.run(
        "visible",
        || floor.visible(from, 8).collect_vec(),
        plain,
        |ours, plain| {
            ours.into_iter().map(Cell::from).sorted().eq(plain.into_iter().sorted().dedup())
        },
    )?;
    let plain = || {
        let mut seen = vec![0; flat.cells.len()];
        plain::shadowcast(flat, from.into(), 20, |(row, col)| seen[row * flat.cols + col] = 1);
        seen
    };
    race.run(
        "field_of_view",
        || floor.field_of_view(from, 20),
        plain,
        |ours, plain| ours.to_bytes() == plain,
    )
}

pub(super) fn lines(race: &mut Race<'_>, map: &Map) -> Result<()> {
    let (floor, flat, from) = (map.floor(), Flat::from(&map.cells), map.from);
    let ends = floor.shape().border().collect_vec();
    let ours = || ends.iter().filter(|&to| floor.line_of_sight(from, to)).count();
    let plain =
        || ends.iter().filter(|&&to| plain::line_of_sight(flat, from.into(), to.into())).count();
    race.run("line_of_sight", ours, plain, equal)?;
    let ours = || ends.iter().filter(|&to| floor.line_is_clear(from, to)).count();
    let plain =
        || ends.iter().filter(|&&to| plain::line_is_clear(flat, from.into(), to.into())).count();
    race.run("line_is_clear", ours, plain, equal)?;

    let Some(route) = floor.shortest_path(from, map.goals[1].1, Four) else { return Ok(()) };
    let cells = route.iter().map(|&pos| Cell::from(pos)).collect_vec();
    // The waypoints may differ, but ours must join the same ends by clear lines.
    race.run(
        "smoothed",
        || floor.smoothed(&route),
        || plain::smoothed(flat, &cells),
        |ours, plain| {
            [ours.first(), ours.last()].map(Option::<&Pos>::copied)
                == [plain.first(), plain.last()].map(|end| end.map(Pos::from))
                && ours
                    .array_windows()
                    .all(|&[a, b]| plain::line_is_clear(flat, a.into(), b.into()))
        },
    )
}
