//! `grid-kit cuts`.

use std::io::Write;

use anyhow::Result;
use grid_kit::CutCell;
use grid_kit_io::notation::counted;
use serde::Serialize;

use super::common::{Common, Hash, LISTED, say_the_rest};
use crate::draw::{self, Ink, Scene};
use crate::json::{self, List};
use crate::terminal::Stdout;

/// Rank the choke points: the cells whose removal splits their region
#[derive(clap::Args)]
#[command(after_help = "Example:\n  grid-kit cuts dungeon.map -o chokes.png")]
pub(crate) struct Args {
    #[command(flatten)]
    common: Common,
}

#[derive(Serialize)]
struct Report<L> {
    count: usize,
    cells: L,
}

#[derive(Serialize)]
struct Cut {
    row: usize,
    col: usize,
    cuts_off: usize,
}

pub(crate) fn run(Args { common }: &Args, out: &mut Stdout) -> Result<()> {
    common.check_extension(&["png"])?;
    let (intro, mask) = common.mask(&common.load(Hash::Wall)?)?;
    common.ensure_memory(mask.shape(), 4)?;
    let cuts = mask.cut_cells();

    // The worst are drawn last, so that they lie on top.
    let worst = cuts.first().map_or(0, CutCell::cuts_off);
    let marks = || cuts.iter().rev().map(|cut| (cut.pos(), Ink::of_cut(cut.cuts_off(), worst)));
    let listed = cuts.iter().take(LISTED).map(CutCell::pos);
    let scene = Scene::of_floor(&mask).marked(cuts.len(), marks).circling(listed);
    common.draw_to_file(&scene)?;
    common.introduce(&intro, out)?;

    if common.json {
        let cells = cuts.iter().map(|cut| Cut {
            row: cut.pos().row,
            col: cut.pos().col,
            cuts_off: cut.cuts_off(),
        });
        return Ok(json::print(&Report { count: cuts.len(), cells: List::of(cells) }, out)?);
    }
    writeln!(out, "{}", counted(cuts.len(), "cut cell"))?;
    for cut in cuts.iter().take(LISTED) {
        let pos = cut.pos();
        writeln!(out, "  {},{} cuts off {}", pos.row, pos.col, counted(cut.cuts_off(), "cell"))?;
    }
    say_the_rest(cuts.len(), out)?;
    draw::text::write(&scene, out)
}
