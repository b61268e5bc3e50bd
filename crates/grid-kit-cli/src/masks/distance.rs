//! `grid-kit distance`.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use grid_kit::{BitGrid, Grid, Moves, Pos, cost_field};
use grid_kit_io::Picture;
use grid_kit_measure::{Spacing, distance_transform};
use serde::Serialize;

use super::common::{Common, Wanted};
use super::draw;
use crate::failure::Usage;
use crate::json;
use crate::terminal::{Stdout, escape};

/// Measure each cell's distance to the nearest cell that is on
#[derive(clap::Args)]
#[command(after_help = "Examples:
  grid-kit distance roads.png -o distances.npy
  grid-kit distance level.txt --on E --walls '#' --metric manhattan")]
#[command(mut_arg("output", |arg| arg.help(
    "Write the distances as .npy, .csv, .tsv or .tif, or draw a heat map as .png"
)))]
pub(crate) struct Args {
    /// How a distance is measured
    #[arg(short, long, value_enum, default_value = "euclidean")]
    metric: Metric,
    /// Measure around these cells, named as for --on. A Euclidean distance is then that of octile moves
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    #[arg(value_parser = clap::builder::NonEmptyStringValueParser::new())]
    walls: Option<String>,
    /// The size of a cell, by which every distance is scaled [default: the file's calibration, or 1]
    #[arg(long, value_name = "ROW,COL")]
    spacing: Option<Spacing>,
    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Metric {
    /// In a straight line
    Euclidean,
    /// In steps across sides
    Manhattan,
    /// In steps across sides or corners
    Chebyshev,
}

/// The first of the furthest cells that can be reached. All null if no cell is on.
#[derive(Serialize)]
struct Report {
    max: Option<f32>,
    row: Option<usize>,
    col: Option<usize>,
    /// That of the file's calibration.
    #[serde(skip_serializing_if = "Option::is_none")]
    unit: Option<String>,
}

pub(crate) fn run(Args { metric, walls, spacing, common }: &Args, out: &mut Stdout) -> Result<()> {
    common.check_output(&["png", "npy", "csv", "tsv", "tif", "tiff"])?;
    ensure!(
        spacing.is_none_or(|spacing| spacing.slice().is_none()),
        Usage("expected --spacing ROW,COL, with no slice".into())
    );
    let file = common.load(Wanted::Objects)?;
    let calibration = file.calibration().filter(|_| spacing.is_none());
    let of_file = calibration.as_ref().map(Spacing::try_from).transpose();
    let spacing = &spacing.or(of_file.with_context(|| common.name())?);
    let is_square = spacing.is_none_or(|spacing| spacing.row().total_cmp(&spacing.col()).is_eq());
    ensure!(
        is_square || !matches!(metric, Metric::Chebyshev),
        Usage("the Chebyshev metric needs square cells; --spacing 1,1 measures in cells".into())
    );
    let (intro, mask) = common.mask(&file)?;
    let walls = common.named(walls.as_deref().map(|walls| file.mask_of(walls)).transpose())?;
    common
        .ensure_memory(mask.shape(), if walls.is_some() || spacing.is_some() { 13 } else { 4 })?;
    let (in_the_open, moves, name) = match metric {
        Metric::Euclidean if walls.is_some() => {
            (grid_kit::Metric::Euclidean, Moves::EightNoCornerCutting, "octile")
        }
        Metric::Euclidean => {
            (grid_kit::Metric::Euclidean, Moves::EightNoCornerCutting, "Euclidean")
        }
        Metric::Manhattan => (grid_kit::Metric::Manhattan, Moves::Four, "Manhattan"),
        Metric::Chebyshev => (grid_kit::Metric::Chebyshev, Moves::Eight, "Chebyshev"),
    };
    let distances = match (&walls, *spacing, metric) {
        (None, None, _) => mask.distance_transform(in_the_open),
        (None, Some(spacing), Metric::Euclidean) => distance_transform(&mask, spacing),
        (None, Some(spacing), _) => {
            around(&mask, &BitGrid::new(mask.rows(), mask.cols()), moves, spacing)
        }
        (Some(walls), spacing, _) => {
            let sources = &mask - walls;
            ensure!(
                intro.on == 0 || sources.ones().next().is_some(),
                "{}: every cell that is on is a wall; say where to measure from with --on",
                common.name()
            );
            around(&sources, walls, moves, spacing.unwrap_or_default())
        }
    };
    let max = distances.iter().copied().filter(|distance| distance.is_finite()).reduce(f32::max);
    let furthest = max.and_then(|max| distances.find(&max));

    let picture = Picture::of_distances(&distances);
    common.draw_or_write(&picture, |out, format| file.write_numbers(out, format, &distances))?;
    common.introduce(&intro, out)?;
    if common.json {
        let (row, col) = furthest.map(|pos| (pos.row, pos.col)).unzip();
        let unit = calibration.map(|file| file.unit);
        return Ok(json::print(&Report { max, row, col, unit }, out)?);
    }
    match max.zip(furthest) {
        Some((max, pos)) => {
            let max = (f64::from(max) * 1e4).round() / 1e4;
            let unit =
                calibration.map(|file| format!(" {}", escape(&file.unit))).unwrap_or_default();
            writeln!(out, "the furthest cell is {},{}, at {max}{unit} ({name})", pos.row, pos.col)?;
        }
        None => writeln!(out, "no cell is on, so every distance is infinite")?,
    }
    draw::show(&picture, out)
}

/// Walls, and the cells that they shut off, are infinitely far.
#[expect(clippy::cast_possible_truncation, reason = "distances are given as 32-bit floats")]
fn around(sources: &BitGrid, walls: &BitGrid, moves: Moves, spacing: Spacing) -> Grid<f32> {
    let (down, across) = (spacing.row(), spacing.col());
    let diagonal = if moves == Moves::Eight { down } else { down.hypot(across) };
    let length = |from: Pos, to: Pos| match (from.row == to.row, from.col == to.col) {
        (true, _) => across,
        (_, true) => down,
        _ => diagonal,
    };
    let step = |from, to| (!walls[to]).then(|| length(from, to));
    let field = cost_field(walls.shape(), sources.ones(), moves, step);
    Grid::from_fn(walls.rows(), walls.cols(), |pos| {
        field.get(pos).map_or(f32::INFINITY, |cost| cost as f32)
    })
}
