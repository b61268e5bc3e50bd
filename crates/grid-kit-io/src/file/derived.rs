//! Writing new grids that cover the same ground as a file, such as its regions or its distances.

use std::io::Write;

use grid_kit::{Grid, Shape};

use super::{Content, GridFile};
use crate::error::{Error, Remedy, Result};
use crate::metadata::{Mark, Metadata};
use crate::write::{self, Format, Number};

/// # Writing results
///
/// These write a grid of the file's own shape, with what the file says about itself. A TIFF keeps the
/// calibration, the GeoTIFF tags and the no-data value. A cell that had no data still has none if it is 0.
///
/// The shape of a [volume](crate::Options::with_volume) is that of its slices one below another. A grid of that
/// shape is written as a 3-D array, or as a TIFF with a page for each slice.
impl GridFile {
    /// Tells, before any work is done, whether a grid of the file's own shape can be written in this format.
    ///
    /// # Errors
    /// If the file is a volume, and the format holds only an image.
    pub fn check_format(&self, format: Format) -> Result<()> {
        if self.slices() > 1 && !matches!(format, Format::Npy | Format::Tiff) {
            let cause =
                "a stack can be written only as .tif or .npy, and other formats hold one image";
            return Err(Error::unsupported(cause).with(Remedy::Page));
        }
        Ok(())
    }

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
        write::numbers(out, format, grid, &self.carried(format, grid.shape(), None)?)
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
        write::numbers(
            out,
            format,
            labels,
            &self.carried(format, labels.shape(), Some(Mark::Labels))?,
        )
    }

    /// Whether a mask, or `labels`, written in this format would keep all that the file holds beside its cells.
    pub(super) fn is_kept(&self, format: Format, is_labels: bool) -> bool {
        let Content::Raster(raster) = &self.content else { return self.text_in(format).is_some() };
        // Only a PNG is written with colours. Those of a mask say nothing, unless they are a map's legend.
        let loses_colours = format != Format::Png
            && (is_labels || raster.metadata.geo.is_some())
            && raster.shows_colours();
        let loses_gaps = format != Format::Tiff && raster.gaps().is_some();
        raster.metadata.whole_in == Some(format) && !(raster.is_part || loses_colours || loses_gaps)
    }

    /// What a new file of this format and shape takes over from this one.
    pub(super) fn carried(
        &self,
        format: Format,
        shape: Shape,
        mark: Option<Mark>,
    ) -> Result<Metadata> {
        let mut carried = Metadata { mark, ..Metadata::default() };
        let Content::Raster(raster) = &self.content else { return Ok(carried) };
        if raster.slices > 1 && shape == raster.shape() {
            self.check_format(format)?;
            carried.slices = Some(raster.slices);
        }
        carried.resolution.clone_from(&raster.metadata.resolution);
        if format == Format::Tiff && shape == raster.shape() {
            carried.geo.clone_from(&raster.metadata.geo);
            (carried.no_data, carried.gaps) = (raster.metadata.no_data, raster.gaps());
        }
        Ok(carried)
    }
}
