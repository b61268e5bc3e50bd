//! The flags of `measure`.

use std::path::PathBuf;

use grid_kit_measure::{Pipeline, Spacing, Step};

use crate::masks::reading::ReadingFlags;
use crate::masks::steps::{Element, Touching, ValueFlags};

/// Give a table of the objects in images or stacks: area, position, shape and intensity, in real units
#[derive(clap::Args)]
#[command(after_help = "Examples:
  grid-kit measure labels.tif --intensity dapi.tif -o objects.csv
  grid-kit measure nuclei/ --steps 'fill split min-area=30 clear-border' -o nuclei.csv --pictures checks/
  grid-kit measure stack.tif --spacing 2,0.3,0.3 --connectivity 6")]
pub(crate) struct Args {
    /// Masks, label images, photographs or stacks, or folders of them; - for stdin
    #[arg(required = true, value_name = "FILE")]
    pub(super) files: Vec<PathBuf>,
    /// Print every object as JSON
    #[arg(long)]
    pub(super) json: bool,
    /// Write the table as .csv, or draw one image's outlines and numbers as .png
    #[arg(short, long, value_name = "OUT", allow_hyphen_values = true)]
    pub(super) output: Option<PathBuf>,
    /// Draw each image's outlines and numbers into this folder
    #[arg(long, value_name = "FOLDER")]
    pub(super) pictures: Option<PathBuf>,
    /// Add each object's mean, min and max in each channel of this image, or in the image of the same name in this folder
    #[arg(long, value_name = "IMAGE")]
    pub(super) intensity: Option<PathBuf>,
    /// The size of a cell, with the slice first for a stack [default: the file's calibration, or 1]
    #[arg(long, value_name = "ROW,COL")]
    spacing: Option<Spacing>,
    /// The steps of `morph` to apply first, with spaces between them
    #[arg(long, value_name = "STEPS", value_delimiter = ' ')]
    steps: Vec<Step>,
    /// The shape, of radius R, that dilate, erode, open and close use
    #[arg(short, long, value_enum, default_value = "square")]
    element: Element,
    /// Which cells of a mask touch. In a stack 4 means 6, and 8 means 26 [default: 8, and 4 for fill]
    #[arg(short, long, value_enum)]
    connectivity: Option<Touching>,
    #[command(flatten)]
    values: ValueFlags,
    #[command(flatten)]
    pub(super) reading: ReadingFlags,
}

impl Args {
    pub(super) fn pipeline(&self) -> Pipeline {
        Pipeline {
            values: self.values.values(),
            steps: self.steps.clone(),
            footprint: self.element.into(),
            adjacency: self.connectivity.map(Into::into),
            spacing: self.spacing,
        }
    }
}
