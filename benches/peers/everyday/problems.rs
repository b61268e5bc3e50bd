//! Each problem's plain function. To add one, write its loop in `plain/problems.rs`, a function here, and
//! its name in `ROUTINES`.

use anyhow::Result;
use fastrand::Rng;
use grid_kit::Grid;
use grid_kit_benches::{letters, numbers, short_strings};
use regions_by_slashes::Stroke;

use super::Routine;
use super::maps::Map;
use super::plain::{self, Cell, problems};
use super::race::{Race, equal};

pub(super) const ROUTINES: &[Routine] =
    &[life, surrounded, magic, slashes, disconnect, spiral, pushes, distinct, words];

fn size(map: &Map) -> Cell {
    (map.cells.rows(), map.cells.cols())
}

/// For a problem whose input is not a map: the number of cells, for just one kind of map.
fn items(map: &Map) -> Option<usize> {
    (map.kind == "noisy").then(|| map.cells.shape().area())
}

fn life(race: &mut Race<'_>, map: &Map) -> Result<()> {
    let plain = |board: &mut Grid<u8>| problems::life(board.as_mut_slice(), size(map));
    race.run_in_place("problem game-of-life", &map.cells, game_of_life::step, plain, equal)
}

fn surrounded(race: &mut Race<'_>, map: &Map) -> Result<()> {
    let board = map.cells.map(|&cell| if cell == 0 { 'X' } else { 'O' });
    let plain = |board: &mut Grid<char>| {
        plain::fill_holes(board.as_mut_slice(), size(map), ['O', 'X', '-'])
    };
    race.run_in_place(
        "problem surrounded-regions",
        &board,
        surrounded_regions::capture,
        plain,
        equal,
    )
}

fn magic(race: &mut Race<'_>, map: &Map) -> Result<()> {
    let mut grid = map.tolls.map(|&toll| i32::from(toll));
    grid.paste((0, 0), &Grid::from([[2, 7, 6], [9, 5, 1], [4, 3, 8]]));
    let plain = || problems::magic_squares(grid.as_slice(), size(map));
    race.run("problem magic-squares", || magic_squares::count(&grid), plain, equal)
}

fn slashes(race: &mut Race<'_>, map: &Map) -> Result<()> {
    let mut rng = Rng::with_seed(959);
    let mut stroke = || if rng.bool() { Stroke::Slash } else { Stroke::Backslash };
    let grid = map.cells.map(|&cell| if cell == 0 { stroke() } else { Stroke::Blank });
    let plain = || problems::slashes(grid.as_slice(), size(map));
    race.run("problem regions-by-slashes", || regions_by_slashes::count(&grid), plain, equal)
}

fn disconnect(race: &mut Race<'_>, map: &Map) -> Result<()> {
    let ours = || disconnect_island::min_days(&map.floor());
    race.run("problem disconnect-island", ours, || problems::min_days((&map.cells).into()), equal)
}

fn spiral(race: &mut Race<'_>, map: &Map) -> Result<()> {
    let (Some(_), (rows, cols)) = (items(map), size(map)) else { return Ok(()) };
    let ours = || spiral_matrix::spiral(rows, cols, map.from).map(Iterator::collect).ok();
    race.run("problem spiral-matrix", ours, || Some(problems::spiral(rows, cols, map.from)), equal)
}

fn pushes(race: &mut Race<'_>, map: &Map) -> Result<()> {
    let Some(word) = items(map).map(letters) else { return Ok(()) };
    let ours = || minimum_pushes::minimum_pushes(&word).ok();
    race.run("problem minimum-pushes", ours, || Some(problems::minimum_pushes(&word)), equal)
}

fn distinct(race: &mut Race<'_>, map: &Map) -> Result<()> {
    let Some(strings) = items(map).map(short_strings) else { return Ok(()) };
    let k = strings.len() / 4;
    let ours = || kth_distinct_string::kth_distinct(&strings, k).ok().flatten();
    race.run("problem kth-distinct-string", ours, || problems::kth_distinct(&strings, k), equal)
}

fn words(race: &mut Race<'_>, map: &Map) -> Result<()> {
    let Some(numbers) = items(map).map(|items| numbers(items.isqrt())) else { return Ok(()) };
    let all = |spell: fn(u32) -> String| {
        numbers.iter().map(|number| spell(number.unsigned_abs())).collect::<Vec<_>>()
    };
    race.run(
        "problem integer-to-words",
        || all(integer_to_words::to_words),
        || all(problems::to_words),
        equal,
    )
}
