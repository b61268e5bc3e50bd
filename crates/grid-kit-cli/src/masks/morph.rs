//! `grid-kit morph`.

use std::io::Write;

use anyhow::{Context, Result};
use grid_kit_io::Picture;
use grid_kit_io::notation::counted;
use grid_kit_measure::{Cleaned, Pipeline, Segmentation, Step, Values};
use serde_json::json;

use super::common::{Common, Intro, Wanted};
use super::{draw, steps};
use crate::json;
use crate::terminal::Stdout;

/// Clean a mask or labels: dilate, erode, open, close, drop specks, fill holes, thin, or part touching objects
#[derive(clap::Args)]
#[command(after_help = "Examples:
  grid-kit morph scan.png min-area=10 close=2 fill --element disk -o clean.png
  grid-kit morph nuclei.tif fill split clear-border -o labels.tif
  grid-kit morph stack.tif fill min-area=100 -o clean.tif")]
#[command(mut_arg("output", |arg| arg.help(
    "Write the mask or the labels: .png, .tif, .pbm, .pgm, .bmp, .npy, or text in the input's form. A stack is .tif or .npy"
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
    /// Which cells touch: those of an object, and for fill those of the background. In a stack 4 means 6, and 8 means 26 [default: 8, and 4 for fill]
    #[arg(short, long, value_enum)]
    connectivity: Option<steps::Touching>,
    #[command(flatten)]
    values: steps::ValueFlags,
}

pub(crate) fn run(args: &Args, out: &mut Stdout) -> Result<()> {
    let common = &args.common;
    let target = common.grid_output()?;
    let file = common.load(Wanted::ObjectsOrStack)?;
    common.check_form(&file)?;
    let pipeline = Pipeline {
        values: args.values.values(),
        steps: args.steps.clone(),
        footprint: args.element.into(),
        adjacency: args.connectivity.map(Into::into),
        spacing: None,
    };
    let (reading, Cleaned { before, after: result, count, .. }) =
        pipeline.clean(&file).with_context(|| common.name())?.parts();
    let intro = Intro::of_slices(&reading, &file, &before)?;
    // Parts get labels of their own, in place of their classes.
    let loses_classes = pipeline.values == Some(Values::Classes)
        && args.steps.iter().any(|step| matches!(step, Step::Split(_)));
    common.write_back(target, &file, &result, reading.is_labels && !loses_classes)?;
    common.introduce(&intro, out)?;

    let after = result.to_mask();
    let on = after.count_ones();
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
        _ if intro.slices > 1 => Ok(()),
        Segmentation::Labels(labels) => draw::show(&Picture::of_labels(labels), out),
        Segmentation::Mask(_) => draw::show(&Picture::of_change(&before, &after), out),
    }
}
