//! The flags that say how a grid file is read.

use std::path::Path;

use anyhow::{Result, ensure};
use grid_kit_io::{Form, Options};

use crate::failure::Usage;
use crate::output::extension;

/// The extensions of images and arrays.
pub(super) const PIXEL_EXTENSIONS: [&str; 12] =
    ["bmp", "btf", "gif", "jpeg", "jpg", "npy", "pbm", "pgm", "png", "ppm", "tif", "tiff"];

/// The flags that say which cells are on.
pub(super) const MASK_FLAGS: [&str; 3] = ["on", "threshold", "invert"];

#[derive(clap::Args)]
pub(super) struct ReadingFlags {
    /// What is on: light, dark, values such as 10,45, or characters
    #[arg(long, value_name = "WHAT", help_heading = "Reading", allow_hyphen_values = true)]
    #[arg(value_parser = clap::builder::NonEmptyStringValueParser::new())]
    on: Option<String>,
    /// Take values of N or more as on. Up to 8 bits a pixel's brightness runs from 0 to 255; above that, N is the stored value
    #[arg(long, value_name = "N", help_heading = "Reading")]
    #[arg(value_parser = parse_threshold, allow_hyphen_values = true)]
    threshold: Option<f64>,
    /// Swap on and off. Alone, on an image or numbers, take the dark side
    #[arg(long, help_heading = "Reading")]
    pub(super) invert: bool,
    /// Which image of a stack to read, from 0
    #[arg(long, value_name = "N", help_heading = "Reading")]
    pub(super) page: Option<usize>,
    /// Which channel to read: a number from 0, or red, green or blue
    #[arg(long, value_name = "N", help_heading = "Reading", value_parser = parse_channel)]
    channel: Option<usize>,
    /// The form of a text, where it could be read in two ways
    #[arg(long, value_enum, help_heading = "Reading")]
    form: Option<TextForm>,
    /// Drop the first N rows, and look for no title or header
    #[arg(long, value_name = "N", help_heading = "Reading")]
    skip_rows: Option<usize>,
    /// Drop the first N columns
    #[arg(long, value_name = "N", help_heading = "Reading")]
    skip_cols: Option<usize>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum TextForm {
    Picture,
    Table,
    Literal,
    Map,
}

impl ReadingFlags {
    pub(super) fn options(&self) -> Result<Options> {
        let is_side = |on: &str| ["light", "dark"].contains(&on);
        ensure!(
            self.threshold.is_none() || self.on.as_deref().is_none_or(is_side),
            Usage("--threshold cannot be used with --on, unless that is light or dark".into())
        );
        let form = self.form.map(|form| match form {
            TextForm::Picture => Form::Picture,
            TextForm::Table => Form::Table,
            TextForm::Literal => Form::Literal,
            TextForm::Map => Form::Map,
        });
        Ok(Options::default()
            .with_form(form)
            .with_skip_rows(self.skip_rows)
            .with_skip_cols(self.skip_cols)
            .with_on(self.on.as_deref())
            .with_threshold(self.threshold)
            .with_invert(self.invert)
            .with_page(self.page)
            .with_channel(self.channel))
    }
}

/// The options for the file at `path`. A name such as `a.png` rules text out: an error page may be saved so.
pub(super) fn for_file(options: &Options, path: &Path) -> Options {
    let extension = extension(path);
    options
        .clone()
        .with_pixels_only(PIXEL_EXTENSIONS.contains(&extension.as_str()))
        .with_table_expected(extension == "csv" || extension == "tsv")
}

fn parse_channel(text: &str) -> Result<usize, &'static str> {
    let colour = ["red", "green", "blue"].iter().position(|name| name.eq_ignore_ascii_case(text));
    colour.or_else(|| text.parse().ok()).ok_or("expected a number from 0, or red, green or blue")
}

fn parse_threshold(text: &str) -> Result<f64, &'static str> {
    let number = text.replace('−', "-").parse().ok();
    number.filter(|number: &f64| number.is_finite()).ok_or("expected a number")
}
