//! `grid-kit regions`.

use std::cmp::Reverse;
use std::io::Write;

use anyhow::{Result, ensure};
use grid_kit::{Connectivity, Grid, Moves, Outline, Pos, Regions};
use grid_kit_io::notation::counted;
use grid_kit_io::{Cell, Error, ErrorKind, GridFile, Picture, write_outlines};
use grid_kit_measure::Segmentation;
use itertools::Itertools;
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::common::{Common, Intro, LISTED, Touching, Wanted, say_the_rest};
use super::draw;
use super::reading::MASK_FLAGS;
use crate::failure::Usage;
use crate::json::{self, List};
use crate::output::{self, extension};
use crate::terminal::Stdout;

/// Count and measure the connected regions of a mask, of labels or of equal characters
#[derive(clap::Args)]
#[command(after_help = "Examples:
  grid-kit regions scan.png --connectivity 8 -o letters.png
  grid-kit regions cells.tif --labels --outlines --json")]
#[command(mut_arg("output", |arg| arg.help(
    "Draw the regions as .png or their outlines as .svg, or write the label grid as .npy, .csv, .tsv or .tif"
)))]
pub(crate) struct Args {
    /// Which cells touch
    #[arg(short, long, value_enum, default_value = "4")]
    connectivity: Touching,
    /// Join opposite edges, as on a torus
    #[arg(long)]
    wrap: bool,
    /// Take each number, palette index or colour as an object
    #[arg(long, conflicts_with_all = MASK_FLAGS)]
    labels: bool,
    /// Give each region's outline and holes, as polygons on the corners of cells
    #[arg(long, conflicts_with = "wrap")]
    outlines: bool,
    #[command(flatten)]
    common: Common,
}

struct Found {
    intro: Intro,
    regions: Regions,
    /// Of a label image, with the label that stands for a stored 0.
    values: Option<(Grid<i64>, i64)>,
}

#[derive(Serialize)]
struct Report<L> {
    count: usize,
    regions: L,
}

#[derive(Serialize)]
struct Facts {
    area: usize,
    perimeter: usize,
    top: usize,
    left: usize,
    rows: usize,
    cols: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<i64>,
    #[serde(flatten)]
    outline: Option<Polygons>,
}

struct Polygons(Outline);

impl Serialize for Polygons {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        fn points(polygon: &[Pos]) -> impl Serialize {
            json::positions(polygon.iter().copied())
        }
        let mut fields = serializer.serialize_struct("Polygons", 2)?;
        fields.serialize_field("outline", &points(self.0.boundary()))?;
        fields
            .serialize_field("holes", &List::of(self.0.holes().iter().map(|hole| points(hole))))?;
        fields.end()
    }
}

pub(crate) fn run(args: &Args, out: &mut Stdout) -> Result<()> {
    let common = &args.common;
    common.check_output(&["png", "svg", "npy", "csv", "tsv", "tif", "tiff"])?;
    let svg = common.output.as_deref().filter(|path| extension(path) == "svg");
    ensure!(
        svg.is_none() || !args.wrap,
        Usage("with --wrap there are no outlines for an .svg".into())
    );
    let file = common.load(Wanted::Objects)?;
    let found = common.named(args.find(&file))?;
    // Only an output needs what the file says about itself.
    let file = common.output.is_some().then_some(file);
    let Found { regions, .. } = &found;
    let picture = Picture::of_regions(regions);
    match (svg, file) {
        (Some(path), _) => output::replace(path, |out| Ok(write_outlines(out, regions)?))?,
        (_, Some(file)) => common.draw_or_write(&picture, |out, format| {
            file.write_new_labels(out, format, &regions.labels())
        })?,
        _ => {}
    }
    common.introduce(&found.intro, out)?;

    if common.json {
        let facts = regions.batches().flat_map(|batch| found.facts(&batch, args.outlines));
        return Ok(json::print(&Report { count: regions.count(), regions: List::of(facts) }, out)?);
    }
    let wrapped = if args.wrap { ", wrapped" } else { "" };
    writeln!(
        out,
        "{} ({}-connected{wrapped})",
        counted(regions.count(), "region"),
        args.connectivity as u8
    )?;
    // There may be millions, so only those that are printed are measured in full.
    let by_size = regions.areas().into_iter().map(Reverse).zip(1..);
    let listed = by_size.k_smallest(LISTED).map(|(_, label)| label).collect_vec();
    let largest = regions.filtered_by_label(|label| listed.contains(&label));
    for facts in found.facts(&largest, args.outlines).sorted_by_key(|facts| Reverse(facts.area)) {
        let Facts { area, perimeter, top, left, rows, cols, value, outline } = facts;
        let value = value.map(|value| format!("value {value}, ")).unwrap_or_default();
        write!(
            out,
            "  {value}area {area}, perimeter {perimeter}, box {rows} x {cols} at {top},{left}"
        )?;
        if let Some(Polygons(outline)) = outline {
            let sides =
                outline.boundary().len() + outline.holes().iter().map(Vec::len).sum::<usize>();
            write!(out, ", {sides} sides, {}", counted(outline.holes().len(), "hole"))?;
        }
        writeln!(out)?;
    }
    say_the_rest(regions.count(), out)?;
    draw::show(&picture, out)
}

impl Args {
    fn find(&self, file: &GridFile) -> Result<Found, Error> {
        let connectivity = Connectivity::from(self.connectivity);
        let around = if self.wrap { connectivity.wrapped() } else { connectivity.into() };
        match Segmentation::read(file, self.labels) {
            Err(error) if error.kind() == ErrorKind::NotAMask && !self.common.reading.invert => {
                // A byte a cell is enough for most pictures.
                let as_byte = |cell: Cell| u8::try_from(cell.symbol()?).ok();
                let mut found = grouped(file, as_byte, around)
                    .or_else(|_| grouped(file, Cell::symbol, around))?;
                let slip = error
                    .place()
                    .map(|_| format!("{error}, so equal characters are grouped instead"));
                found.intro.notes.extend(slip);
                Ok(found)
            }
            read => {
                let read = read?;
                let ground = read.ground;
                Ok(match Intro::with_cells(read) {
                    (intro, Segmentation::Mask(mask)) => {
                        Found { intro, regions: mask.regions(around), values: None }
                    }
                    (intro, Segmentation::Labels(labels)) => Found {
                        intro,
                        regions: labels.regions_except(&0, around),
                        values: Some((labels, ground)),
                    },
                })
            }
        }
    }
}

fn grouped<T: PartialEq>(
    file: &GridFile,
    convert: impl Fn(Cell) -> Option<T>,
    around: Moves,
) -> Result<Found, Error> {
    let reading = file.cells("a character", convert)?;
    let shape = reading.cells.shape();
    let mut intro = Intro::new(&reading, shape, shape.area());
    intro.rule = "every cell, grouped by character".into();
    Ok(Found { intro, regions: reading.cells.regions(around), values: None })
}

impl Found {
    /// Of `regions`, which are all of those found, or some.
    fn facts(
        &self,
        regions: &Regions,
        has_outlines: bool,
    ) -> impl Iterator<Item = Facts> + use<'_> {
        let mut outlines = has_outlines.then(|| regions.outlines()).into_iter().flatten();
        regions.facts().into_iter().map(move |region| Facts {
            area: region.area(),
            perimeter: region.perimeter(),
            top: region.top_left().row,
            left: region.top_left().col,
            rows: region.rows(),
            cols: region.cols(),
            value: self.values.as_ref().map(|(labels, zero)| {
                Some(labels[region.first()]).filter(|label| label != zero).unwrap_or(0)
            }),
            outline: outlines.next().map(Polygons),
        })
    }
}
