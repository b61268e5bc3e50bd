//! Writing new grids that cover the same ground as a file, such as its regions or its distances.

use std::io::Write;

use grid_kit::Grid;

use super::{Content, GridFile};
use crate::error::Result;
use crate::metadata::{Mark, Metadata};
use crate::write::{self, Format, Number};

/// # Writing results
///
/// These write a grid of the file's own shape, with what the file says about itself. A TIFF keeps the
/// calibration, the GeoTIFF tags and the no-data value. A cell that had no data still has none if it is 0.
impl GridFile {
    /// Writes numbers that were worked out from this file, such as distances.
    ///
    /// # Errors
    /// As [`write_numbers`](crate::write_numbers) does.
    pub fn write_numbers<T: Number>(
        &self,
        out: impl Write,
        format: Format,
        grid: &Grid<T>,
    ) -> Result<()> {
        write::numbers(out, format, grid, &self.carried(None))
    }

    /// Writes labels that were found in this file, such as those of its regions.
    ///
    /// # Errors
    /// As [`write_labels`](crate::write_labels) does.
    pub fn write_new_labels<T: Number>(
        &self,
        out: impl Write,
        format: Format,
        labels: &Grid<T>,
    ) -> Result<()> {
        write::numbers(out, format, labels, &self.carried(Some(Mark::Labels)))
    }

    fn carried(&self, mark: Option<Mark>) -> Metadata {
        let Content::Raster(raster) = &self.content else {
            return Metadata { mark, ..Metadata::default() };
        };
        Metadata { mark, resolution: raster.metadata.resolution.clone(), ..Metadata::default() }
    }
}
