//! Flood fill, neighbours, union-find, and walking and reshaping a grid.

use anyhow::Result;
use grid_kit::Connectivity::{Eight, Four};
use grid_kit::{BitGrid, Connectivity, Dir, Dsu, Grid, Pos};

use super::maps::Map;
use super::plain::{self, Flat};
use super::race::{Race, equal};

pub(super) fn flood_fill(race: &mut Race<'_>, map: &Map) -> Result<()> {
    let (grid, from) = (&map.cells, map.from);
    let size = (grid.rows(), grid.cols());
    let plain =
        |grid: &mut Grid<u8>| plain::flood_fill::<4>(grid.as_mut_slice(), size, from.into(), 2);
    race.run_in_place(
        "flood_fill(Four)",
        grid,
        |grid| grid.flood_fill(from, Four, 2),
        plain,
        equal,
    )?;
    let plain =
        |grid: &mut Grid<u8>| plain::flood_fill::<8>(grid.as_mut_slice(), size, from.into(), 2);
    race.run_in_place(
        "flood_fill(Eight)",
        grid,
        |grid| grid.flood_fill(from, Eight, 2),
        plain,
        equal,
    )
}

pub(super) fn neighbours(race: &mut Race<'_>, map: &Map) -> Result<()> {
    // Their time does not depend on what the cells hold.
    if map.kind == "noisy" {
        neighbour_sums::<4>(race, &map.cells)?;
        neighbour_sums::<8>(race, &map.cells)?;
    }
    let ours = || {
        let (grid, shape) = (&map.cells, map.cells.shape());
        let (mut sets, mut walls) = (Dsu::new(shape.area()), shape.area());
        for pos in grid.find_all(&1) {
            walls -= 1;
            for dir in [Dir::West, Dir::North] {
                if let Some(next) = grid.step(pos, dir).filter(|&next| grid[next] != 0) {
                    sets.union(shape.index_of(pos), shape.index_of(next));
                }
            }
        }
        sets.count() - walls
    };
    race.run("Dsu", ours, || plain::masks::islands((&map.cells).into()), equal)
}

fn neighbour_sums<const N: usize>(race: &mut Race<'_>, grid: &Grid<u8>) -> Result<()> {
    let around = || -> Connectivity { if N == 4 { Four } else { Eight } };
    let plain = || plain::neighbour_sums::<N>(grid.into());
    let summed = || {
        let sum = |pos| grid.neighbours(pos, around()).map(|next| grid[next]).sum();
        Grid::from_fn(grid.rows(), grid.cols(), sum).into_vec()
    };
    race.run(&format!("neighbours({}), summed", around()), summed, plain, equal)?;
    let looped = || {
        let mut sums = Grid::new(grid.rows(), grid.cols(), 0);
        for pos in grid.positions() {
            let mut sum = 0;
            for next in grid.neighbours(pos, around()) {
                sum += grid[next];
            }
            sums[pos] = sum;
        }
        sums.into_vec()
    };
    race.run(&format!("neighbours({}), in a loop", around()), looped, plain, equal)
}

pub(super) fn walking(race: &mut Race<'_>, map: &Map) -> Result<()> {
    let (grid, Flat { cells, cols, .. }) = (&map.cells, Flat::from(&map.cells));
    let open_cells = || {
        let mut found = Vec::new();
        for (row, line) in cells.chunks_exact(cols).enumerate() {
            for (col, _) in line.iter().enumerate().filter(|(_, cell)| **cell == 1) {
                found.push(Pos::new(row, col));
            }
        }
        found
    };
    race.run("find_all", || grid.find_all(&1).collect(), open_cells, equal)?;
    race.run("ones", || map.floor().ones().collect(), open_cells, equal)?;
    let plain = || cells.iter().map(|&cell| u32::from(cell != 0)).sum::<u32>() as usize;
    race.run("count_ones", || map.floor().count_ones(), plain, equal)?;
    let starts = |line: &[u8]| line.array_windows().map(|[a, b]| usize::from(a < b)).sum::<usize>();
    let plain = || cells.chunks_exact(cols).map(|line| usize::from(line[0]) + starts(line)).sum();
    race.run("runs", || map.floor().runs().count(), plain, equal)?;
    let ours = || grid.windows::<2, 2>().filter(|(_, [[a, b], [c, d]])| a + b + c + d == 3).count();
    let plain = || {
        let pairs = cells.chunks_exact(cols).zip(cells[cols..].chunks_exact(cols));
        let corners = |(top, bottom): (&[u8], &[u8])| {
            let windows = top.array_windows().zip(bottom.array_windows());
            windows.filter(|([a, b], [c, d])| a + b + c + d == 3).count()
        };
        pairs.map(corners).sum()
    };
    race.run("windows", ours, plain, equal)
}

/// The time of these does not depend on what the cells hold.
pub(super) fn shaping(race: &mut Race<'_>, map: &Map) -> Result<()> {
    if map.kind != "noisy" {
        return Ok(());
    }
    let (grid, flat @ Flat { cells, rows, cols }) = (&map.tolls, Flat::from(&map.tolls));
    let same = |ours: Grid<u8>, plain: Vec<u8>| ours.into_vec() == plain;
    let by_columns = |upwards: bool| {
        let mut turned = vec![0; cells.len()];
        for (col, line) in turned.chunks_exact_mut(rows).enumerate() {
            for (row, cell) in line.iter_mut().enumerate() {
                *cell = cells[if upwards { rows - 1 - row } else { row } * cols + col];
            }
        }
        turned
    };
    race.run("transposed", || grid.transposed(), || by_columns(false), same)?;
    race.run("rotated_right", || grid.rotated_right(), || by_columns(true), same)?;
    let joined = |lines: &mut dyn ExactSizeIterator<Item = &[u8]>, len: usize| {
        let mut joined = Vec::with_capacity(lines.len() * len);
        lines.for_each(|line| joined.extend_from_slice(&line[..len]));
        joined
    };
    race.run(
        "flipped_up_down",
        || grid.flipped_up_down(),
        || joined(&mut cells.rchunks_exact(cols), cols),
        same,
    )?;
    let plain = || joined(&mut cells[cols..].chunks_exact(cols), cols - 1);
    race.run("cropped", || grid.cropped((1, 0), rows - 1, cols - 1), plain, same)?;
    race.run("padded", || grid.padded(1, 0), || plain::masks::framed(flat).0, same)?;

    let is_set = |row: usize, col: usize| cells[row * cols + col] > 4;
    let plain = || {
        let mut flags = Vec::with_capacity(cells.len());
        (0..rows).for_each(|row| flags.extend((0..cols).map(|col| u8::from(is_set(row, col)))));
        flags
    };
    race.run(
        "Grid::from_fn",
        || Grid::from_fn(rows, cols, |pos| u8::from(is_set(pos.row, pos.col))),
        plain,
        same,
    )?;
    let ours = || BitGrid::from_fn(rows, cols, |pos| is_set(pos.row, pos.col));
    race.run("BitGrid::from_fn", ours, plain, |ours, plain| ours.to_bytes() == plain)?;
    let ours = || grid.ray((0, 0), Dir::SouthEast).map(|pos| u32::from(grid[pos])).sum::<u32>();
    race.run(
        "ray",
        ours,
        || (0..rows.min(cols)).map(|at| u32::from(cells[at * cols + at])).sum(),
        equal,
    )?;

    let picture = map.cells.map(|&cell| if cell == 0 { '#' } else { '.' });
    let text = picture.to_string();
    let plain = || {
        let mut cells = Vec::with_capacity(text.len());
        text.lines().for_each(|line| cells.extend(line.chars()));
        Some(cells)
    };
    race.run("parse", || text.parse().map(Grid::<char>::into_vec).ok(), plain, equal)
}
