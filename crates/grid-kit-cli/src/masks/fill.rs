//! `grid-kit fill`.

use std::io::Write;

use anyhow::Result;

use super::save::{self, Format};
use super::{Common, Touching, mask_of};
use crate::draw::{self, Ink, Scene};
use crate::json;
use crate::read::cells::Options;
use crate::read::counted;
use crate::terminal::Stdout;

/// Fill the holes of a mask: the off cells that the border cannot reach
#[derive(clap::Args)]
#[command(after_help = "Example:\n  grid-kit fill mask.csv -o filled.csv")]
#[command(mut_arg("output", |arg| arg.help(
    "Write the filled mask: .png, .pbm, .pgm or .bmp, with on as white, or text in the input's form"
)))]
pub(crate) struct Args {
    /// Which cells of the background touch
    #[arg(short, long, value_enum, default_value = "4")]
    connectivity: Touching,
    #[command(flatten)]
    common: Common,
}

pub(crate) fn run(args: &Args, out: &mut Stdout) -> Result<()> {
    let common = &args.common;
    let format = common.output.as_ref().map(|path| Format::of(path, &common.file)).transpose()?;
    let reading = common.load(&Options::default())?;
    let mask = mask_of(&reading)?;
    let holes = mask.holes(args.connectivity.into());
    if let Some((path, format)) = common.output.as_ref().zip(format) {
        let source = reading.text.as_deref().map(|text| (text, common.layout()));
        save::write(path, format, source, mask, &holes)?;
    }
    common.introduce(&reading, out)?;

    if common.json {
        json::object([("filled", holes.count_ones())], out)?;
        return Ok(writeln!(out)?);
    }
    let filled = counted(holes.count_ones(), "cell");
    writeln!(out, "filled {filled} ({}-connected background)", args.connectivity as u8)?;
    let ink = |pos| match (mask[pos], holes[pos]) {
        (true, _) => Ink::Shape,
        (_, true) => Ink::Filled,
        _ => Ink::Background,
    };
    draw::text::write(&Scene::new(mask.shape(), ink), out)
}
