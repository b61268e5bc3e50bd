//! `grid-kit fill`.

use std::io::Write;

use anyhow::Result;
use grid_kit_io::Picture;
use grid_kit_io::notation::counted;
use grid_kit_measure::{Footprint, Segmentation, Step};
use serde_json::json;

use super::common::{Common, Intro, Touching, Wanted};
use super::draw;
use super::reading::MASK_FLAGS;
use crate::json;
use crate::terminal::Stdout;

/// Fill the holes of a mask: the off cells that the border cannot reach
#[derive(clap::Args)]
#[command(after_help = "Example:\n  grid-kit fill mask.csv -o filled.csv")]
#[command(mut_arg("output", |arg| arg.help(
    "Write the filled mask: .png, .tif, .pbm, .pgm or .bmp, .npy, or text in the input's form"
)))]
pub(crate) struct Args {
    /// Which cells of the background touch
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
    let file = common.load(Wanted::Objects)?;
    common.check_form(&file)?;
    let (intro, read) = Intro::with_cells(common.named(Segmentation::read(&file, args.labels))?);
    let (mask, was_labels) = (read.to_mask(), matches!(read, Segmentation::Labels(_)));
    let result = read.apply(Step::Fill(None), Footprint::default(), background);
    common.write_back(target, &file, &result, was_labels)?;
    let filled = result.to_mask();
    common.introduce(&intro, out)?;

    let count = filled.count_ones() - intro.on;
    if common.json {
        return Ok(json::print(&json!({"filled": count}), out)?);
    }
    writeln!(
        out,
        "filled {} ({}-connected background)",
        counted(count, "cell"),
        args.connectivity as u8
    )?;
    draw::show(&Picture::of_change(&mask, &filled), out)
}
