//! `grid-kit regions`.

use std::cmp::Reverse;
use std::io::Write;

use anyhow::Result;
use grid_kit::{Connectivity, Edges, Neighbourhood, Region};
use itertools::Itertools;

use super::{Common, LISTED, Touching};
use crate::draw::{self, Ink, Scene};
use crate::json;
use crate::read::cells::{Cells, Options};
use crate::read::counted;
use crate::terminal::Stdout;

/// Count and measure the connected regions of a mask, or of equal characters
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  grid-kit regions scan.png --invert --connectivity 8 -o letters.png"
)]
pub(crate) struct Args {
    /// Which cells touch
    #[arg(short, long, value_enum, default_value = "4")]
    connectivity: Touching,
    /// Join opposite edges, as on a torus
    #[arg(long)]
    wrap: bool,
    #[command(flatten)]
    common: Common,
}

pub(crate) fn run(args: &Args, out: &mut Stdout) -> Result<()> {
    let common = &args.common;
    common.check_drawable()?;
    let mut reading = common.load(&Options { may_group: true, ..Options::default() })?;
    reading.text = None;
    let edges = if args.wrap { Edges::Wrapped } else { Edges::Clipped };
    let around = Neighbourhood::new(Connectivity::from(args.connectivity), edges);
    let regions = match &reading.cells {
        Cells::Mask(mask) => mask.regions(around),
        Cells::Ascii(grid) => grid.regions(around),
        Cells::Unicode(grid) => grid.regions(around),
    };
    let scene = Scene::new(reading.cells.shape(), |pos| Ink::of_region(regions.label(pos)));
    common.draw_to_file(&scene)?;
    common.introduce(&reading, out)?;

    let facts = regions.facts();
    if common.json {
        write!(out, r#"{{"count":{},"regions":"#, facts.len())?;
        json::list(&facts, out, |region, out| json::object(fields(region), out))?;
        return Ok(writeln!(out, "}}")?);
    }
    let (count, wrapped) =
        (counted(facts.len(), "region"), if args.wrap { ", wrapped" } else { "" });
    writeln!(out, "{count} ({}-connected{wrapped})", args.connectivity as u8)?;
    for region in facts.iter().k_smallest_by_key(LISTED, |r| (Reverse(r.area()), r.label())) {
        let [area, perimeter, top, left, rows, cols] = fields(region).map(|(_, value)| value);
        writeln!(out, "  area {area}, perimeter {perimeter}, box {rows} x {cols} at {top},{left}")?;
    }
    super::say_the_rest(facts.len(), out)?;
    draw::text::write(&scene, out)
}

fn fields(region: &Region) -> [(&'static str, usize); 6] {
    [
        ("area", region.area()),
        ("perimeter", region.perimeter()),
        ("top", region.top_left().row),
        ("left", region.top_left().col),
        ("rows", region.rows()),
        ("cols", region.cols()),
    ]
}
