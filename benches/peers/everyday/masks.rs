//! Regions, holes, morphology and distance transforms.

use anyhow::Result;
use grid_kit::Connectivity::{Eight, Four};
use grid_kit::{BitGrid, Element, Grid, Metric, Outline, Region};

use super::maps::Map;
use super::plain::{self, Flat, masks};
use super::race::{Race, equal};

pub(super) fn regions(race: &mut Race<'_>, map: &Map) -> Result<()> {
    let (flat, regions) = (Flat::from(&map.cells), || map.floor().regions(Four));
    let labels = || masks::labels::<4, false>(flat);
    race.run("regions, count", || regions().count(), || labels().1.len(), equal)?;
    race.run("regions, areas", || regions().areas(), || labels().1, equal)?;
    let ours = || map.floor().regions(Eight).labels().into_vec();
    race.run("regions, labels", ours, || masks::labels::<8, false>(flat).0, equal)?;
    let ours = || map.cells.regions(Four).labels().into_vec();
    race.run("Grid::regions", ours, || masks::labels::<4, true>(flat).0, equal)?;
    let fact = |it: &Region| {
        (it.perimeter(), (it.top_left().row + it.rows() - 1, it.top_left().col + it.cols() - 1))
    };
    race.run(
        "regions, facts",
        || regions().facts(),
        || masks::facts(flat),
        |ours, plain| ours.iter().map(fact).eq(plain),
    )?;
    let ours = || regions().cells(1).map(|pos| pos.row * flat.cols + pos.col).collect::<Vec<_>>();
    let plain =
        || labels().0.iter().zip(0..).filter(|(label, _)| **label == 1).map(|(_, at)| at).collect();
    race.run("regions, cells", ours, plain, equal)?;
    let points =
        |it: &Outline| it.boundary().len() + it.holes().iter().map(Vec::len).sum::<usize>();
    race.run(
        "outlines",
        || regions().outlines(),
        || masks::outlines(flat),
        |ours, plain| {
            ours.iter().map(points).sum::<usize>() == plain.iter().map(Vec::len).sum::<usize>()
        },
    )?;
    let plain = || {
        let (cells, down) = masks::framed(flat);
        plain::problems::cut_cells_from(&cells, down, 0..cells.len()).0
    };
    race.run(
        "cut_cells",
        || map.floor().cut_cells(),
        plain,
        |ours, plain| {
            ours.iter().all(|cut| plain[(cut.pos().row + 1) * (flat.cols + 2) + cut.pos().col + 1])
                && ours.len() == plain.iter().filter(|&&is_cut| is_cut).count()
        },
    )
}

pub(super) fn holes(race: &mut Race<'_>, map: &Map) -> Result<()> {
    let size = (map.cells.rows(), map.cells.cols());
    let plain = |grid: &mut Grid<u8>| plain::fill_holes(grid.as_mut_slice(), size, [1, 0, 2]);
    race.run_in_place(
        "Grid::fill_holes",
        &map.cells,
        |grid| grid.fill_holes(&1, Four),
        plain,
        equal,
    )?;
    race.run(
        "holes",
        || map.walls().holes(Four).count_ones(),
        || plain(&mut map.cells.clone()),
        equal,
    )
}

pub(super) fn morphology(race: &mut Race<'_>, map: &Map) -> Result<()> {
    let (flat, square) = (Flat::from(&map.cells), Element::square(1));
    let same = |ours: BitGrid, plain: Vec<u8>| ours.to_bytes() == plain;
    // The time of these does not depend on what the cells hold.
    if map.kind == "noisy" {
        race.run(
            "dilated",
            || map.floor().dilated(&square),
            || masks::square(flat, |a, b| a | b),
            same,
        )?;
        race.run(
            "eroded",
            || map.floor().eroded(&square),
            || masks::square(flat, |a, b| a & b),
            same,
        )?;
        let plain = || {
            masks::square(Flat { cells: &masks::square(flat, |a, b| a | b), ..flat }, |a, b| a & b)
        };
        race.run("closed", || map.floor().closed(&square), plain, same)?;
        race.run("fits", || map.floor().fits(2, 2), || masks::fits(flat), same)?;
    }
    // Skeletons differ with the order of the passes, but have the same regions and holes.
    let topology = |mask: BitGrid| (mask.regions(Eight).count(), (!mask).regions(Four).count());
    race.run(
        "thinned",
        || map.floor().thinned(),
        || masks::thinned(flat),
        |ours, plain| {
            BitGrid::from_bytes(flat.rows + 2, flat.cols + 2, &plain).map(topology)
                == Ok(topology(ours.padded(1, false)))
        },
    )
}

pub(super) fn distances(race: &mut Race<'_>, map: &Map) -> Result<()> {
    let flat = Flat::from(&map.cells);
    let is_near = |ours: f32, plain: f64| (f64::from(ours).min(1e9) - plain.min(1e9)).abs() < 1e-3;
    let ours = || map.walls().distance_transform(Metric::Manhattan);
    race.run(
        "distance_transform(Manhattan)",
        ours,
        || masks::manhattan_transform(flat),
        |ours, plain| ours.into_iter().zip(plain).all(|(ours, plain)| is_near(ours, plain.into())),
    )?;
    let ours = || map.walls().distance_transform(Metric::Euclidean);
    race.run(
        "distance_transform(Euclidean)",
        ours,
        || masks::euclidean_transform(flat),
        |ours, plain| ours.into_iter().zip(plain).all(|(ours, plain)| is_near(ours, plain.into())),
    )
}
