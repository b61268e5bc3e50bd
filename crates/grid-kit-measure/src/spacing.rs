//! The size of a cell.

use std::fmt;
use std::str::FromStr;

use grid_kit::{BitGrid, Grid};

use crate::error::Error;

/// The distance between the centres of neighbouring slices, rows and columns, in any one unit. It parses from
/// `ROW,COL` or `SLICE,ROW,COL`, and is 1 by default.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "calibration", alias = "sampling", alias = "pixel size", alias = "voxel size")]
pub struct Spacing {
    slice: Option<f64>,
    row: f64,
    col: f64,
}

impl Spacing {
    /// The spacing of an image.
    ///
    /// # Errors
    /// Unless both are from 1e-30 to 1e30.
    pub fn new(row: f64, col: f64) -> Result<Self, Error> {
        Ok(Self { slice: None, row: checked(row)?, col: checked(col)? })
    }

    /// With the distance between slices.
    ///
    /// # Errors
    /// Unless it is from 1e-30 to 1e30.
    pub fn with_slice(self, slice: f64) -> Result<Self, Error> {
        Ok(Self { slice: Some(checked(slice)?), ..self })
    }

    /// Between slices, if that was given. Otherwise slices are 1 apart.
    #[must_use]
    pub fn slice(self) -> Option<f64> {
        self.slice
    }

    /// Between rows: the height of a cell.
    #[must_use]
    pub fn row(self) -> f64 {
        self.row
    }

    /// Between columns: the width of a cell.
    #[must_use]
    pub fn col(self) -> f64 {
        self.col
    }
}

/// The distance from each cell to the nearest set cell, in the unit of `spacing`. It is infinite if none is
/// set. O(cells).
#[must_use]
#[doc(alias = "distance_transform_edt")]
pub fn distance_transform(mask: &BitGrid, spacing: Spacing) -> Grid<f32> {
    mask.scaled_distance_transform(spacing.row, spacing.col)
}

fn checked(length: f64) -> Result<f64, Error> {
    (1e-30..=1e30).contains(&length).then_some(length).ok_or(Error::Spacing)
}

impl Default for Spacing {
    fn default() -> Self {
        Self { slice: None, row: 1.0, col: 1.0 }
    }
}

impl FromStr for Spacing {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let numbers =
            text.split(',').map(|number| number.trim().parse().map_err(|_| Error::Spacing));
        match numbers.collect::<Result<Vec<f64>, _>>()?[..] {
            [row, col] => Self::new(row, col),
            [slice, row, col] => Self::new(row, col)?.with_slice(slice),
            _ => Err(Error::Spacing),
        }
    }
}

/// Writes `0.5 x 0.5`, with any slice first.
impl fmt::Display for Spacing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.slice.iter().try_for_each(|slice| write!(f, "{slice} x "))?;
        write!(f, "{} x {}", self.row, self.col)
    }
}
