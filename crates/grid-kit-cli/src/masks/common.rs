//! What the grid verbs share: flags, loading, the summary and `-o`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use grid_kit::{BitGrid, Connectivity, Shape};
use grid_kit_io::notation::counted;
use grid_kit_io::{Error, Form, Format, GridFile, Options, Picture, Reading, Remedy};
use grid_kit_measure::Segmentation;

use super::reading::{ReadingFlags, for_file};
use crate::failure::{Usage, tell, with_advice};
use crate::output::{self, extension};
use crate::signals::system_grants;
use crate::source;
use crate::terminal::{Stdout, escape};

/// How many of the largest regions or worst cut cells a summary lists.
pub(super) const LISTED: usize = 5;

#[derive(clap::Args)]
pub(super) struct Common {
    /// A text grid, a table, a Moving AI map, a NumPy array, or a PNG, TIFF, JPEG, GIF, PBM, PGM or BMP image; - for stdin
    file: PathBuf,
    /// Print the whole result as JSON
    #[arg(long)]
    pub(super) json: bool,
    /// Draw the result to a .png file
    #[arg(short, long, value_name = "OUT", allow_hyphen_values = true)]
    pub(super) output: Option<PathBuf>,
    #[command(flatten)]
    pub(super) reading: ReadingFlags,
}

/// `--connectivity`.
#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Touching {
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

/// What the cells that are on stand for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    Objects,
    /// Objects, which may be those of a volume.
    ObjectsOrStack,
    Floor,
}

/// What was read, for the top of a summary.
pub(super) struct Intro {
    /// Of one slice.
    pub(super) shape: Shape,
    pub(super) slices: usize,
    pub(super) on: usize,
    pub(super) rule: String,
    pub(super) notes: Vec<String>,
}

impl Intro {
    pub(super) fn new<T>(reading: &Reading<T>, shape: Shape, on: usize) -> Self {
        let notes = reading.notes.iter().map(with_advice).collect();
        Self { shape, slices: 1, on, rule: reading.rule.clone(), notes }
    }

    pub(super) fn size(&self) -> String {
        let stack =
            if self.slices > 1 { format!("{} slices, ", self.slices) } else { String::new() };
        let (rows, cols) = (self.shape.rows(), self.shape.cols());
        format!("{stack}{}, {}", counted(rows, "row"), counted(cols, "column"))
    }

    /// For a mask that holds the file's slices one below another.
    pub(super) fn of_slices(
        reading: &Reading<()>,
        file: &GridFile,
        mask: &BitGrid,
    ) -> Result<Self> {
        let shape = Shape::new(mask.rows() / file.slices(), mask.cols())?;
        Ok(Self { slices: file.slices(), ..Self::new(reading, shape, mask.count_ones()) })
    }

    pub(super) fn with_cells(reading: Reading<Segmentation>) -> (Self, Segmentation) {
        (Self::new(&reading, reading.cells.shape(), reading.cells.count_on()), reading.cells)
    }

    pub(super) fn with_mask(reading: Reading<BitGrid>) -> (Self, BitGrid) {
        (Self::new(&reading, reading.cells.shape(), reading.cells.count_ones()), reading.cells)
    }
}

impl Common {
    pub(super) fn name(&self) -> String {
        source::name(&self.file).into_owned()
    }

    /// Puts the file's name on an error.
    pub(super) fn named<T>(&self, result: Result<T, Error>) -> Result<T> {
        result.with_context(|| self.name())
    }

    /// Reads the file, once it is known that any output can be written.
    pub(super) fn load(&self, wanted: Wanted) -> Result<GridFile> {
        let options = self.reading.options()?.with_floor(wanted == Wanted::Floor);
        self.output.as_deref().map(output::check).transpose()?;
        let bytes = source::read(&self.file)?;
        let open = |options: Options| GridFile::from_bytes(&bytes, &for_file(&options, &self.file));
        // An image comes first, since three equal planes are a grey one.
        let file = self.named(match open(options.clone()) {
            Err(error)
                if wanted == Wanted::ObjectsOrStack && error.remedy() == Some(Remedy::Page) =>
            {
                open(options.with_volume(true))
            }
            file => file,
        })?;
        if let Some(path) = &self.output {
            let format = Format::from_extension(&extension(path)).unwrap_or(Format::Text);
            self.named(file.check_format(format))?;
        }
        Ok(file)
    }

    pub(super) fn mask(&self, file: &GridFile) -> Result<(Intro, BitGrid)> {
        self.named(file.mask()).map(Intro::with_mask)
    }

    /// For a verb whose output is of another kind than its input. Refuses any other extension than these.
    pub(super) fn check_output(&self, allowed: &[&str]) -> Result<()> {
        self.protect_input(false)?;
        if let Some(path) =
            self.output.as_ref().filter(|path| !allowed.contains(&extension(path).as_str()))
        {
            bail!(Usage(format!(
                "cannot write {}; expected a .{} file",
                path.display(),
                allowed.join(" or .")
            )));
        }
        Ok(())
    }

    /// Refuses to replace the input, unless the output `is_same_kind` of file.
    fn protect_input(&self, is_same_kind: bool) -> Result<()> {
        if let Some(path) = &self.output
            && !is_same_kind
            && output::is_same_file(&self.file, path)
        {
            bail!(
                "{} is the input, and the output would hold less than it does; give -o another name",
                path.display()
            );
        }
        Ok(())
    }

    /// Where and how to write a grid that stands for the input.
    pub(super) fn grid_output(&self) -> Result<Option<(&Path, Format)>> {
        let Some(path) = self.output.as_deref() else { return Ok(None) };
        let (wanted, own) = (extension(path), extension(&self.file));
        let format = match Format::from_extension(&wanted) {
            Some(Format::Csv | Format::Tsv) if wanted == own => Format::Text,
            Some(format) => format,
            None if wanted == "map" || wanted == "json" => Format::Text,
            None if wanted == own
                && !["ppm", "pnm", "jpg", "jpeg", "gif"].contains(&own.as_str()) =>
            {
                Format::Text
            }
            None => bail!(Usage(format!(
                "cannot write {}; expected .png, .pbm, .pgm, .bmp, .tif, .npy, .txt, .csv, .tsv or a text input's extension",
                path.display()
            ))),
        };
        Ok(Some((path, format)))
    }

    /// Writes what has become of `file`, which was read as labels or as a mask.
    pub(super) fn write_back(
        &self,
        target: Option<(&Path, Format)>,
        file: &GridFile,
        cells: &Segmentation,
        was_labels: bool,
    ) -> Result<()> {
        let Some((path, format)) = target else { return Ok(()) };
        match cells {
            Segmentation::Mask(mask) => {
                self.protect_input(file.is_kept_as_mask(format))?;
                output::replace(path, |out| Ok(file.write_mask(out, format, mask)?))
            }
            Segmentation::Labels(_) if format == Format::Pbm => {
                self.protect_input(false)?;
                output::replace(path, |out| Ok(file.write_mask(out, format, &cells.to_mask())?))
            }
            Segmentation::Labels(labels) => {
                self.protect_input(was_labels && file.is_kept_as_labels(format))?;
                output::replace(path, |out| Ok(file.write_labels(out, format, labels)?))
            }
        }
    }

    /// Refuses an output whose extension promises a form that the input has not.
    pub(super) fn check_form(&self, file: &GridFile) -> Result<()> {
        match (self.output.as_deref().map(extension).as_deref(), file.form()) {
            (Some("map"), Some(Form::Map)) | (Some("json"), Some(Form::Literal)) => Ok(()),
            (Some(other @ ("map" | "json")), _) => {
                bail!(Usage(format!(
                    "this input cannot be written as .{other}; expected .txt, .csv or .png"
                )))
            }
            _ => Ok(()),
        }
    }

    /// Opens the summary with what was read. JSON has no place for the notes, so they go to stderr.
    pub(super) fn introduce(&self, intro: &Intro, out: &mut Stdout) -> Result<()> {
        if self.json {
            intro.notes.iter().for_each(|note| tell("note", &format!("{}: {note}", self.name())));
            return Ok(());
        }
        writeln!(out, "{}: {}", escape(&self.name()), intro.size())?;
        writeln!(out, "on: {} ({})", escape(&intro.rule), counted(intro.on, "cell"))?;
        intro.notes.iter().try_for_each(|note| Ok(writeln!(out, "note: {}", escape(note))?))
    }

    /// Draws to `-o`. It comes before any printing, so that a closed pipe cannot skip it.
    pub(super) fn draw_to_file(&self, picture: &Picture<'_>) -> Result<()> {
        let Some(path) = &self.output else { return Ok(()) };
        output::replace(path, |file| Ok(picture.write_png(file)?))
    }

    /// Draws to `-o` if it is a PNG, and otherwise lets `write` put numbers there.
    pub(super) fn draw_or_write(
        &self,
        picture: &Picture<'_>,
        write: impl FnOnce(&mut dyn Write, Format) -> Result<(), Error>,
    ) -> Result<()> {
        let Some(path) = &self.output else { return Ok(()) };
        match Format::from_extension(&extension(path)) {
            None | Some(Format::Png) => self.draw_to_file(picture),
            Some(format) => output::replace(path, |file| Ok(write(file, format)?)),
        }
    }

    /// Refuses a search whose table the system will not grant, with a better message than the runtime's.
    pub(super) fn ensure_memory(&self, intro: &Intro, bytes_a_cell: usize) -> Result<()> {
        let Intro { shape, slices, .. } = *intro;
        let bytes = (slices * shape.area()).saturating_mul(bytes_a_cell);
        let stack = if slices > 1 { format!("{slices} slices of ") } else { String::new() };
        ensure!(
            system_grants(bytes),
            "{}: a search of {stack}{shape} needs {} MiB, which is past the memory limit",
            self.name(),
            bytes >> 20
        );
        Ok(())
    }
}

/// Ends a list that was cut off at [`LISTED`].
pub(super) fn say_the_rest(total: usize, out: &mut Stdout) -> Result<()> {
    if total > LISTED {
        writeln!(out, "  and {} more; --json lists them all", total - LISTED)?;
    }
    Ok(())
}
