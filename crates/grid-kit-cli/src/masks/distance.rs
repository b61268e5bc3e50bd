//! `grid-kit distance`.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use grid_kit::{BitGrid, Grid, Moves, Pos, cost_field};
use grid_kit_io::{GridFile, Picture};
use grid_kit_measure::{BitVolume, Spacing, distance_transform};
use serde::Serialize;

use super::common::{Common, Intro, Wanted};
use super::draw;
use crate::failure::Usage;
use crate::json;
use crate::terminal::{Stdout, escape};

/// Measure each cell's distance to the nearest cell that is on, in an image or a stack
#[derive(clap::Args)]
#[command(after_help = "Examples:
  grid-kit distance roads.png -o distances.npy
  grid-kit distance stack.tif --spacing 2,0.3,0.3 -o distances.tif
  grid-kit distance level.txt --on E --walls '#' --metric manhattan")]
#[command(mut_arg("output", |arg| arg.help(
    "Write the distances as .npy, .csv, .tsv or .tif, or draw a heat map as .png. A stack is .tif or .npy"
)))]
pub(crate) struct Args {
    /// How a distance is measured
    #[arg(short, long, value_enum, default_value = "euclidean")]
    metric: Metric,
    /// Measure around these cells, named as for --on. A Euclidean distance is then that of octile moves
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    #[arg(value_parser = clap::builder::NonEmptyStringValueParser::new())]
    walls: Option<String>,
    /// The size of a cell, by which every distance is scaled, with the slice first for a stack [default: the file's calibration, or 1]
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
    /// Only in a stack.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[expect(clippy::option_option, reason = "it may be left out, or be null")]
    slice: Option<Option<usize>>,
    row: Option<usize>,
    col: Option<usize>,
    /// That of the file's calibration.
    #[serde(skip_serializing_if = "Option::is_none")]
    unit: Option<String>,
}

/// What was read, the distances with any slices one below another, and the name of their metric.
type Found = (Intro, Grid<f32>, &'static str);

pub(crate) fn run(args: &Args, out: &mut Stdout) -> Result<()> {
    let common = &args.common;
    common.check_output(&["png", "npy", "csv", "tsv", "tif", "tiff"])?;
    let file = common.load(Wanted::ObjectsOrStack)?;
    let is_stack = file.slices() > 1;
    ensure!(
        is_stack || args.spacing.is_none_or(|spacing| spacing.slice().is_none()),
        Usage("expected --spacing ROW,COL, with no slice".into())
    );
    let spacing = Spacing::of_file(&file, args.spacing).with_context(|| common.name())?;
    let unit = file.calibration().filter(|_| args.spacing.is_none()).map(|file| file.unit);
    let (intro, distances, name) =
        if is_stack { in_stack(args, &file, spacing)? } else { in_image(args, &file, spacing)? };
    let max = distances.iter().copied().filter(|distance| distance.is_finite()).reduce(f32::max);
    let (furthest, rows) = (max.and_then(|max| distances.find(&max)), intro.shape.rows());
    let slice = is_stack.then(|| furthest.map(|pos| pos.row / rows));
    let furthest = furthest.map(|pos| (pos.row % rows, pos.col));

    let picture = Picture::of_distances(&distances);
    common.draw_or_write(&picture, |out, format| file.write_numbers(out, format, &distances))?;
    common.introduce(&intro, out)?;
    if common.json {
        let (row, col) = furthest.unzip();
        return Ok(json::print(&Report { max, slice, row, col, unit }, out)?);
    }
    match max.zip(furthest) {
        Some((max, (row, col))) => {
            let max = (f64::from(max) * 1e4).round() / 1e4;
            let unit = unit.map(|unit| format!(" {}", escape(&unit))).unwrap_or_default();
            let slice =
                slice.flatten().map(|slice| format!(" of slice {slice}")).unwrap_or_default();
            writeln!(out, "the furthest cell is {row},{col}{slice}, at {max}{unit} ({name})")?;
        }
        None => writeln!(out, "no cell is on, so every distance is infinite")?,
    }
    if is_stack { Ok(()) } else { draw::show(&picture, out) }
}

#[expect(clippy::cast_possible_truncation, reason = "distances are given as 32-bit floats")]
fn in_stack(args: &Args, file: &GridFile, spacing: Option<Spacing>) -> Result<Found> {
    let common = &args.common;
    ensure!(
        matches!(args.metric, Metric::Euclidean) && args.walls.is_none(),
        "{}: a stack takes no {}; choose one slice with --page N",
        common.name(),
        if args.walls.is_some() { "--walls" } else { "--metric but euclidean" }
    );
    let (reading, slices) = common.named(file.mask_volume())?.parts();
    let (shape, on) = (slices.front().shape(), slices.iter().map(BitGrid::count_ones).sum());
    let intro = Intro { slices: slices.count(), ..Intro::new(&reading, shape, on) };
    // Each distance is worked out in 64 bits, and then copied to 32.
    common.ensure_memory(&intro, 12)?;
    let mask = BitVolume::new(slices.iter().cloned().collect())?;
    let distances = mask.distance_transform(spacing.unwrap_or_default());
    Ok((intro, distances.map(|&distance| distance as f32), "Euclidean"))
}

fn in_image(args: &Args, file: &GridFile, spacing: Option<Spacing>) -> Result<Found> {
    let Args { metric, walls, common, .. } = args;
    let is_square = spacing.is_none_or(|spacing| spacing.row().total_cmp(&spacing.col()).is_eq());
    ensure!(
        is_square || !matches!(metric, Metric::Chebyshev),
        Usage("the Chebyshev metric needs square cells; --spacing 1,1 measures in cells".into())
    );
    let (intro, mask) = common.mask(file)?;
    let walls = common.named(walls.as_deref().map(|walls| file.mask_of(walls)).transpose())?;
    common.ensure_memory(&intro, if walls.is_some() || spacing.is_some() { 13 } else { 4 })?;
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
    let distances = match (&walls, spacing, metric) {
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
    Ok((intro, distances, name))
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
