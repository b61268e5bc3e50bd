//! `grid-kit cuts`.

use std::io::Write;

use anyhow::Result;
use grid_kit_io::Picture;
use grid_kit_io::notation::counted;
use serde::Serialize;

use super::common::{Common, LISTED, Wanted, say_the_rest};
use super::draw;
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
    common.check_output(&["png"])?;
    let (intro, mask) = common.mask(&common.load(Wanted::Floor)?)?;
    common.ensure_memory(&intro, 4)?;
    let cuts = mask.cut_cells();

    // A picture's marks take twice the memory of the cuts themselves.
    let is_drawn = common.output.is_some() || draw::fits(mask.shape());
    let picture = Picture::of_cuts(&mask, if is_drawn { &cuts } else { &[] });
    common.draw_to_file(&picture)?;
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
    draw::show(&picture, out)
}
