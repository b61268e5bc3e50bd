//! What an image file says beside its pixels, and what is kept when it is written back.
#![allow(dead_code, reason = "the formats that have a resolution are features")]

use grid_kit::BitGrid;

use crate::format::Format;
use crate::geo::Geo;
use crate::options::Side;
use crate::values::Values;

#[derive(Clone, Default)]
pub(crate) struct Metadata {
    pub(crate) mark: Option<Mark>,
    pub(crate) resolution: Option<Resolution>,
    /// A TIFF in which higher numbers are darker.
    pub(crate) is_white_zero: bool,
    pub(crate) is_one_bit: bool,
    /// The file stores red, green and blue, though they may all be equal.
    pub(crate) is_saved_as_colour: bool,
    /// What a sample holds where there is no data.
    pub(crate) no_data: Option<f64>,
    /// The cells with no data. It is filled in only for writing a TIFF.
    pub(crate) gaps: Option<BitGrid>,
    /// How many slices lie one below another. It is filled in only for writing a volume.
    pub(crate) slices: Option<usize>,
    pub(crate) values: Option<Values>,
    pub(crate) geo: Option<Geo>,
    /// The file's own format, if what we write in it says all that the file does beside its pixels.
    pub(crate) whole_in: Option<Format>,
}

impl Metadata {
    pub(crate) fn calibration(&self) -> Option<Calibration> {
        let Some((size, unit)) = self.geo.as_ref().and_then(Geo::pixel_size) else {
            return self.resolution.as_ref()?.calibration();
        };
        // The sides of a rotated pixel are rounded in their last digits.
        let [col, row] = size.map(|side| format!("{side:.13e}").parse().unwrap_or(side));
        Some(Calibration { slice: None, row, col, unit: unit.into() })
    }
}

/// A line near the start of a file that we wrote, for where its pixels alone would be read as something else.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mark {
    Mask(Side),
    Labels,
}

impl Mark {
    /// Room for a header and a palette before the mark.
    const WITHIN_BYTES: usize = 2048;

    pub(crate) fn text(self) -> &'static str {
        match self {
            Self::Mask(Side::Light) => "grid-kit mask, light is on",
            Self::Mask(Side::Dark) => "grid-kit mask, dark is on",
            Self::Labels => "grid-kit label image",
        }
    }

    pub(crate) fn find(file: &[u8]) -> Option<Self> {
        let head = &file[..file.len().min(Self::WITHIN_BYTES)];
        [Self::Mask(Side::Light), Self::Mask(Side::Dark), Self::Labels]
            .into_iter()
            .find(|mark| memchr::memmem::find(head, mark.text().as_bytes()).is_some())
    }
}

#[derive(Clone, PartialEq)]
pub(crate) struct Resolution {
    /// Pixels in one unit, across and then down.
    pub(crate) pixels: [f64; 2],
    pub(crate) unit: Unit,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Unit {
    Inch,
    Centimetre,
    /// A TIFF may give a resolution with none.
    Unsaid,
    /// That of a microscope's calibration, with the distance between slices.
    Calibrated {
        name: String,
        slice: Option<f64>,
    },
}

/// The size of a pixel, as ImageJ, OME-TIFF or GeoTIFF recorded it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Calibration {
    /// The distance between slices, if the file gives it.
    pub slice: Option<f64>,
    /// The distance between rows.
    pub row: f64,
    /// The distance between columns.
    pub col: f64,
    /// The unit of those. A micrometre is always `um`, and an ångström `Å`.
    pub unit: String,
}

impl Resolution {
    pub(crate) fn new(pixels: [f64; 2], unit: Unit) -> Option<Self> {
        pixels.iter().all(|n| n.is_normal() && *n > 0.0).then_some(Self { pixels, unit })
    }

    pub(crate) fn calibration(&self) -> Option<Calibration> {
        let Unit::Calibrated { name, slice } = &self.unit else { return None };
        // A file holds pixels a unit as a fraction of 32-bit numbers, so further digits are only its rounding.
        let [col, row] =
            self.pixels.map(|pixels| format!("{:.8e}", 1.0 / pixels).parse().unwrap_or(1.0));
        Some(Calibration { slice: *slice, row, col, unit: name.clone() })
    }

    /// From pixels a metre, as PNG and BMP store them.
    pub(crate) fn of_metre(pixels: [u32; 2]) -> Option<Self> {
        Self::new(pixels.map(|n| f64::from(n) / 100.0), Unit::Centimetre)
    }

    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it saturates")]
    pub(crate) fn in_metre(&self) -> Option<[u32; 2]> {
        let units = match self.unit {
            Unit::Inch => 100.0 / 2.54,
            Unit::Centimetre => 100.0,
            Unit::Unsaid | Unit::Calibrated { .. } => return None,
        };
        Some(self.pixels.map(|n| (n * units).round() as u32))
    }
}
