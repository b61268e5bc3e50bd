//! Files as masks or labels, and their calibration as a spacing.

use grid_kit_io::{Calibration, GridFile, Reading, Volume};

use crate::error::Error;
use crate::segmentation::Segmentation;
use crate::spacing::Spacing;

impl Segmentation {
    /// An image's labels, if it is a label image or `as_labels` says so, and otherwise its mask.
    ///
    /// # Errors
    /// As [`GridFile::mask`] and [`GridFile::labels`] do.
    pub fn read(file: &GridFile, as_labels: bool) -> Result<Reading<Self>, grid_kit_io::Error> {
        let (reading, slices) = Self::read_volume(file, as_labels)?.parts();
        slices.into_image().map(|image| reading.map(|()| image))
    }

    pub(crate) fn read_volume(
        file: &GridFile,
        as_labels: bool,
    ) -> Result<Reading<Volume<Self>>, grid_kit_io::Error> {
        let labels = || file.label_volume().map(|read| read.map(|all| all.map(Self::Labels)));
        if as_labels {
            return labels();
        }
        let reading = file.mask_volume()?;
        if !reading.is_labels {
            return Ok(reading.map(|slices| slices.map(Self::Mask)));
        }
        // This reading says why they are labels.
        let labels = labels()?.cells;
        Ok(reading.map(|_| labels))
    }
}

impl Spacing {
    /// The size of a file's cells: that which is `given`, or else its calibration, if it has one. An image's has
    /// no slice.
    ///
    /// # Errors
    /// If the calibration is unusable, or the file is a volume and the distance between its slices is missing.
    pub fn of_file(file: &GridFile, given: Option<Self>) -> Result<Option<Self>, Error> {
        let spacing = match (given, file.calibration()) {
            (Some(given), _) => given,
            (None, Some(calibration)) => Self::try_from(&calibration)?,
            (None, None) => return Ok(None),
        };
        match (file.slices(), spacing.slice()) {
            (1, _) => Self::new(spacing.row(), spacing.col()).map(Some),
            (_, Some(_)) => Ok(Some(spacing)),
            (_, None) => Err(Error::NoSliceSpacing),
        }
    }
}

impl TryFrom<&Calibration> for Spacing {
    type Error = Error;

    fn try_from(calibration: &Calibration) -> Result<Self, Error> {
        let flat = Self::new(calibration.row, calibration.col).map_err(|_| Error::Calibration)?;
        Ok(calibration.slice.and_then(|slice| flat.with_slice(slice).ok()).unwrap_or(flat))
    }
}
