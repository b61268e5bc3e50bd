//! `grid-kit cuts`.

use std::io::Write;

use anyhow::{Context, Result};
use grid_kit::CutCell;

use super::{Common, LISTED, mask_of};
use crate::draw::{self, Ink, Scene};
use crate::json;
use crate::read::cells::Options;
use crate::read::counted;
use crate::terminal::Stdout;

/// Rank the choke points: the cells whose removal splits their region
#[derive(clap::Args)]
#[command(after_help = "Example:\n  grid-kit cuts dungeon.map -o chokes.png")]
pub(crate) struct Args {
    #[command(flatten)]
    common: Common,
}

pub(crate) fn run(Args { common }: &Args, out: &mut Stdout) -> Result<()> {
    common.check_drawable()?;
    let mut reading = common.load(&Options { hash_is_wall: true, ..Options::default() })?;
    reading.text = None;
    let mask = mask_of(&reading)?;
    super::ensure_memory(mask.shape(), 4).context(common.name())?;
    let cuts = mask.cut_cells();

    // The worst are drawn last, so that they lie on top.
    let worst = cuts.first().map_or(0, CutCell::cuts_off);
    let marks = || cuts.iter().rev().map(|cut| (cut.pos(), Ink::of_cut(cut.cuts_off(), worst)));
    let listed = cuts.iter().take(LISTED).map(CutCell::pos);
    let scene = Scene::of_floor(mask).marked(cuts.len(), marks).circling(listed);
    common.draw_to_file(&scene)?;
    common.introduce(&reading, out)?;

    if common.json {
        write!(out, r#"{{"count":{},"cells":"#, cuts.len())?;
        json::list(&cuts, out, |cut, out| {
            let pos = cut.pos();
            json::object([("row", pos.row), ("col", pos.col), ("cuts_off", cut.cuts_off())], out)
        })?;
        return Ok(writeln!(out, "}}")?);
    }
    writeln!(out, "{}", counted(cuts.len(), "cut cell"))?;
    for cut in cuts.iter().take(LISTED) {
        let pos = cut.pos();
        writeln!(out, "  {},{} cuts off {}", pos.row, pos.col, counted(cut.cuts_off(), "cell"))?;
    }
    super::say_the_rest(cuts.len(), out)?;
    draw::text::write(&scene, out)
}
