//! Pixels as measurements.

use grid_kit::{BitGrid, Grid};

use super::Raster;
use crate::error::Result;

impl Raster {
    /// The pixels with no data, if there are any or the file has a value for them.
    pub(crate) fn gaps(&self) -> Option<BitGrid> {
        // Only floats, which have no white, can be NaN.
        let gaps = (self.no_data.is_some() || self.white.is_none())
            .then(|| self.mask(|level| level.value.is_nan()))?;
        (self.no_data.is_some() || gaps.count_ones() > 0).then_some(gaps)
    }

    /// The stored number of each pixel after any value calibration, the brightness of a colour, or NaN for no data.
    pub(crate) fn measurements(&self) -> Result<Grid<f64>> {
        let (rows, cols) = (self.shape().rows(), self.shape().cols());
        let Some(values) = &self.metadata.values else {
            let is_grey = !self.is_colour && self.palette.is_none() && self.white != Some(1);
            let stored = || Grid::from_fn(rows, cols, |pos| self.at(pos).value);
            return Ok(if is_grey { stored() } else { self.numbers() });
        };
        let function = values.function(self.metadata.is_white_zero)?;
        Ok(Grid::from_fn(rows, cols, |pos| function(self.at(pos).value)))
    }
}
