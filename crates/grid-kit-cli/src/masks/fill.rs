//! `grid-kit fill`.

use std::io::Write;

use anyhow::{Context, Result};
use grid_kit_io::Picture;
use grid_kit_io::notation::counted;
use grid_kit_measure::{Adjacency, Cleaned, Pipeline, Step, Values};
use serde_json::json;

use super::common::{Common, Intro, Wanted};
use super::draw;
use super::reading::MASK_FLAGS;
use super::steps::Touching;
use crate::json;
use crate::terminal::Stdout;

/// Fill the holes of a mask or a stack: the off cells that the border cannot reach
#[derive(clap::Args)]
#[command(after_help = "Examples:
  grid-kit fill mask.csv -o filled.csv
  grid-kit fill stack.tif --connectivity 26 -o filled.tif")]
#[command(mut_arg("output", |arg| arg.help(
    "Write the filled mask: .png, .tif, .pbm, .pgm or .bmp, .npy, or text in the input's form. A stack is .tif or .npy"
)))]
pub(crate) struct Args {
    /// Which cells of the background touch. In a stack 4 means 6, and 8 means 26
    #[arg(short, long, value_enum, default_value = "4")]
    connectivity: Touching,
    /// Take each number, palette index or colour as an object, and give a hole the label that surrounds it
    #[arg(long, conflicts_with_all = MASK_FLAGS)]
    labels: bool,
    #[command(flatten)]
    common: Common,
}

pub(crate) fn run(args: &Args, out: &mut Stdout) -> Result<()> {
    let (common, background) = (&args.common, args.connectivity.into());
    let target = common.grid_output()?;
    let file = common.load(Wanted::ObjectsOrStack)?;
    common.check_form(&file)?;
    let pipeline = Pipeline {
        values: args.labels.then_some(Values::Labels),
        steps: vec![Step::Fill(None)],
        adjacency: Some(background),
        ..Pipeline::default()
    };
    let (reading, Cleaned { before, after, .. }) =
        pipeline.clean(&file).with_context(|| common.name())?.parts();
    let intro = Intro::of_slices(&reading, &file, &before)?;
    common.write_back(target, &file, &after, reading.is_labels)?;
    let filled = after.to_mask();
    common.introduce(&intro, out)?;

    let count = filled.count_ones() - intro.on;
    if common.json {
        return Ok(json::print(&json!({"filled": count}), out)?);
    }
    let neighbours = match (intro.slices, background) {
        (1, Adjacency::Faces) => 4,
        (1, _) => 8,
        (_, Adjacency::Faces) => 6,
        (_, Adjacency::Edges) => 18,
        (_, Adjacency::Corners) => 26,
    };
    writeln!(out, "filled {} ({neighbours}-connected background)", counted(count, "cell"))?;
    if intro.slices > 1 {
        return Ok(());
    }
    draw::show(&Picture::of_change(&before, &filled), out)
}
