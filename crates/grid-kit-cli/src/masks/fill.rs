//! `grid-kit fill`.

use std::io::Write;

use anyhow::Result;
use grid_kit_io::notation::counted;
use serde_json::json;

use super::common::{Common, Hash, Intro, MASK_FLAGS, Touching};
use crate::draw::{self, Ink, Scene};
use crate::terminal::Stdout;
use crate::{json, output};

/// Fill the holes of a mask: the off cells that the border cannot reach
#[derive(clap::Args)]
#[command(after_help = "Example:\n  grid-kit fill mask.csv -o filled.csv")]
#[command(mut_arg("output", |arg| arg.help(
    "Write the filled mask: .png, .tif, .pbm, .pgm or .bmp, with on as white, .npy, or text in the input's form"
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
    let file = common.load(Hash::Shape)?;
    common.check_form(&file)?;
    let (intro, mask, filled) = if args.labels {
        let mut labels = common.named(file.labels())?;
        let mask = labels.cells.mask(|&label| label != 0);
        labels.cells.fill_holes(&0, background);
        if let Some((path, format)) = target {
            output::replace(path, |out| Ok(file.write_labels(out, format, &labels.cells)?))?;
        }
        (
            Intro::new(&labels, mask.shape(), mask.count_ones()),
            mask,
            labels.cells.mask(|&label| label != 0),
        )
    } else {
        let (intro, mask) = common.mask(&file)?;
        let filled = mask.holes(background) | &mask;
        if let Some((path, format)) = target {
            output::replace(path, |out| Ok(file.write_mask(out, format, &filled)?))?;
        }
        (intro, mask, filled)
    };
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
    let ink = |pos| Ink::of_change(mask[pos], filled[pos]);
    draw::text::write(&Scene::new(mask.shape(), ink), out)
}
