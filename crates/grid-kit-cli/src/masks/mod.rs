//! The verbs that work on a grid file, and what they share: flags, loading and the report.

pub(crate) mod cuts;
pub(crate) mod fill;
pub(crate) mod path;
pub(crate) mod regions;
mod save;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use grid_kit::{BitGrid, Connectivity, Shape};

use crate::draw::{self, Scene};
use crate::failure::{Usage, tell};
use crate::output;
use crate::read::cells::{self, Cells, Options, Reading};
use crate::read::sheet::Layout;
use crate::read::{counted, source};
use crate::terminal::{Stdout, escape};

/// How many of the largest regions or worst cut cells a summary lists.
const LISTED: usize = 5;

#[derive(clap::Args)]
struct Common {
    /// A text grid, a table, a Moving AI map, or a PNG, PBM, PGM or BMP image; - for stdin
    file: PathBuf,
    /// Print the whole result as JSON
    #[arg(long)]
    json: bool,
    /// Draw the result to a .png file
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Take these characters as on
    #[arg(long, value_name = "CHARS", help_heading = "Reading", allow_hyphen_values = true)]
    #[arg(value_parser = clap::builder::NonEmptyStringValueParser::new())]
    on: Option<String>,
    /// Take values of N or more as on. An image's brightness runs from 0 to 255
    #[arg(long, value_name = "N", help_heading = "Reading", conflicts_with = "on")]
    #[arg(value_parser = parse_threshold)]
    threshold: Option<f64>,
    /// Swap on and off, as for black ink on white paper
    #[arg(long, help_heading = "Reading")]
    invert: bool,
    /// Drop the first N rows, instead of guessing at a title or header
    #[arg(long, value_name = "N", help_heading = "Reading")]
    skip_rows: Option<usize>,
    /// Drop the first N columns
    #[arg(long, value_name = "N", help_heading = "Reading")]
    skip_cols: Option<usize>,
}

/// `--connectivity`.
#[derive(Clone, Copy, clap::ValueEnum)]
enum Touching {
    /// Cells touch across sides
    #[value(name = "4")]
    Four = 4,
    /// Cells touch across corners too
    #[value(name = "8")]
    Eight = 8,
}

impl From<Touching> for Connectivity {
    fn from(touching: Touching) -> Self {
        match touching {
            Touching::Four => Self::Four,
            Touching::Eight => Self::Eight,
        }
    }
}

impl Common {
    fn name(&self) -> String {
        source::name(&self.file).into_owned()
    }

    fn layout(&self) -> Layout {
        Layout { skip_rows: self.skip_rows, skip_cols: self.skip_cols, spaces_are_cells: false }
    }

    /// Reads the file. The verb sets its own fields of `options`, and the flags set the rest.
    fn load(&self, options: &Options) -> Result<Reading> {
        let (on, threshold, invert) = (self.on.clone(), self.threshold, self.invert);
        let options = Options { on, threshold, invert, layout: self.layout(), ..*options };
        cells::read(source::read(&self.file)?, &options).with_context(|| self.name())
    }

    /// Refuses an output that is not a picture, before any work is done.
    fn check_drawable(&self) -> Result<()> {
        if let Some(path) = self.output.as_ref().filter(|path| output::extension(path) != "png") {
            bail!(Usage(format!("cannot draw to {}; expected a .png file", path.display())));
        }
        Ok(())
    }

    /// Opens the summary with what was read. JSON has no place for the notes, so they go to stderr.
    fn introduce(&self, reading: &Reading, out: &mut Stdout) -> Result<()> {
        if self.json {
            reading.notes.iter().for_each(|note| tell("note", &format!("{}: {note}", self.name())));
            return Ok(());
        }
        let shape = reading.cells.shape();
        let on =
            if let Cells::Mask(mask) = &reading.cells { mask.count_ones() } else { shape.area() };
        let (rows, cols) = (counted(shape.rows(), "row"), counted(shape.cols(), "column"));
        writeln!(out, "{}: {rows}, {cols}", escape(&self.name()))?;
        writeln!(out, "on: {} ({})", escape(&reading.rule), counted(on, "cell"))?;
        reading.notes.iter().try_for_each(|note| Ok(writeln!(out, "note: {}", escape(note))?))
    }

    /// Draws to `-o`. It comes before any printing, so that a closed pipe cannot skip it.
    fn draw_to_file(&self, scene: &Scene<'_>) -> Result<()> {
        let Some(path) = &self.output else { return Ok(()) };
        ensure_cells(scene.shape)?;
        output::replace(path, |file| draw::png::write(scene, file))
    }
}

/// Refuses a search whose table the system will not grant, with a better message than the runtime's.
fn ensure_memory(shape: Shape, bytes_a_cell: usize) -> Result<()> {
    let (mut table, bytes) = (Vec::<u8>::new(), shape.area().saturating_mul(bytes_a_cell));
    let is_granted = table.try_reserve_exact(bytes).is_ok();
    std::hint::black_box(table);
    ensure!(
        is_granted,
        "a search of {shape} needs {} MiB, which is past the memory limit",
        bytes >> 20
    );
    Ok(())
}

fn ensure_cells(shape: Shape) -> Result<()> {
    ensure!(!shape.is_empty(), "a grid of {shape} has no cells to write");
    Ok(())
}

/// The mask of a reading that was not allowed to group characters.
fn mask_of(reading: &Reading) -> Result<&BitGrid> {
    let Cells::Mask(mask) = &reading.cells else { bail!("say which cells are on with --on CHARS") };
    Ok(mask)
}

fn parse_threshold(text: &str) -> Result<f64, &'static str> {
    let number = text.replace('−', "-").parse().ok();
    number.filter(|number: &f64| number.is_finite()).ok_or("expected a number")
}

/// Ends a list that was cut off at [`LISTED`].
fn say_the_rest(total: usize, out: &mut Stdout) -> Result<()> {
    if total > LISTED {
        writeln!(out, "  and {} more; --json lists them all", total - LISTED)?;
    }
    Ok(())
}
