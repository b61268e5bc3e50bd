//! `grid-kit morph`.

use std::io::Write;

use anyhow::Result;
use grid_kit_io::Picture;
use grid_kit_io::notation::counted;
use grid_kit_measure::{Segmentation, Step};
use serde_json::json;

use super::common::{Common, Touching, Wanted};
use super::reading::MASK_FLAGS;
use super::{draw, steps};
use crate::json;
use crate::terminal::Stdout;

/// Clean a mask or labels: dilate, erode, open, close, drop specks, fill holes, thin, or part touching objects
#[derive(clap::Args)]
#[command(after_help = "Examples:
  grid-kit morph scan.png min-area=10 close=2 fill --element disk -o clean.png
  grid-kit morph nuclei.tif fill split clear-border -o labels.tif")]
#[command(mut_arg("output", |arg| arg.help(
    "Write the mask or the labels: .png, .tif, .pbm, .pgm, .bmp, .npy, or text in the input's form"
)))]
pub(crate) struct Args {
    #[command(flatten)]
    common: Common,
    #[arg(required = true, value_name = "STEP")]
    #[arg(help = format!("Applied in order: {}. R may be ROWS,COLS for a rectangle", Step::FORMS))]
    steps: Vec<Step>,
    /// The shape, of radius R, that dilate, erode, open and close use
    #[arg(short, long, value_enum, default_value = "square")]
    element: steps::Element,
    /// Which cells touch: those of an object, and for fill those of the background [default: 4, and 8 in a skeleton]
    #[arg(short, long, value_enum)]
    connectivity: Option<Touching>,
    /// Take each number, palette index or colour as an object, and keep the objects apart
    #[arg(long, conflicts_with_all = MASK_FLAGS)]
    labels: bool,
}

pub(crate) fn run(args: &Args, out: &mut Stdout) -> Result<()> {
    let (common, adjacency) = (&args.common, args.connectivity.map(Into::into));
    let target = common.grid_output()?;
    let file = common.load(Wanted::Objects)?;
    common.check_form(&file)?;
    let (intro, read) = common.named(steps::read(&file, args.labels))?;
    let (before, was_labels) = (read.to_mask(), matches!(read, Segmentation::Labels(_)));
    let (result, adjacency) = read.apply_all(&args.steps, args.element.into(), adjacency);
    common.write_back(target, &file, &result, was_labels)?;
    common.introduce(&intro, out)?;

    let after = result.to_mask();
    let on = after.count_ones();
    let count =
        matches!(result, Segmentation::Labels(_)).then(|| result.objects(adjacency).count());
    if common.json {
        let report = count.map_or(json!({"on": on}), |count| json!({"on": on, "count": count}));
        return Ok(json::print(&report, out)?);
    }
    let added = (&after - &before).count_ones();
    let removed = intro.on + added - on;
    let objects =
        count.map(|count| format!(", in {}", counted(count, "object"))).unwrap_or_default();
    writeln!(out, "{} on{objects}: {added} added, {removed} removed", counted(on, "cell"))?;
    match &result {
        Segmentation::Labels(labels) => draw::show(&Picture::of_labels(labels), out),
        Segmentation::Mask(_) => draw::show(&Picture::of_change(&before, &after), out),
    }
}
