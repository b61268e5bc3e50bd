//! What is measured of one object.

use std::ops::Range;

/// One row of the table. Each field's doc ends with its name in scikit-image's `regionprops`. Lengths and areas
/// are in the unit of the [`Spacing`](crate::Spacing). Where there are three numbers they are the slice, the row
/// and the column.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// Its value in a label image, or its number in a mask: `label`.
    pub label: i64,
    /// Its class, if it is a piece of an image whose values are classes.
    pub value: Option<i64>,
    /// The number of its cells, times the area or the volume of one: `area`.
    pub area: f64,
    /// The mean position of its cells, from the centre of the first cell of the image: `centroid`.
    pub centroid: [f64; 3],
    /// The cells that its box spans: `bbox`.
    pub bounds: [Range<usize>; 3],
    /// The longest axis of the ellipse or the ellipsoid with the same second moments: `axis_major_length`.
    pub major_axis: f64,
    /// The shortest: `axis_minor_length`.
    pub minor_axis: f64,
    /// What only an object of a single image has.
    pub planar: Option<Planar>,
    /// Whether a cell of it is at an edge of the image, or at a face of the volume.
    pub touches_border: bool,
    /// From [`Objects::measure_with`](crate::Objects::measure_with).
    pub intensity: Option<Intensity>,
    /// In place of that, one for each channel of an image that has several.
    pub channels: Vec<Intensity>,
}

/// The figures that are defined only in two dimensions.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Planar {
    /// Of that ellipse, from 0 for a circle to 1 for a line: `eccentricity`.
    pub eccentricity: f64,
    /// In radians, from the direction of rising rows to the major axis, towards rising columns. It is from
    /// -π/2 to π/2: `orientation`.
    pub orientation: f64,
    /// By Crofton's formula in four directions, holes included: `perimeter_crofton`.
    pub perimeter: f64,
    /// 4π times the area, over the square of the perimeter. It is about 1 for a disk, and can be more for an
    /// object of a few cells.
    pub circularity: f64,
    /// Its cells, over those of its [convex image](crate::Hull): `solidity`.
    pub solidity: f64,
    /// The greatest distance across that convex image: `feret_diameter_max`.
    pub feret_max: f64,
}

/// The values of an image under an object. NaN means no data, and is passed over. With no other value, each
/// figure is NaN.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Intensity {
    /// How many values are not NaN.
    pub count: usize,
    /// `intensity_mean`.
    pub mean: f64,
    /// `intensity_min`.
    pub min: f64,
    /// `intensity_max`.
    pub max: f64,
    /// Their sum, whatever the size of a cell.
    pub sum: f64,
    /// The root of their mean squared deviation: `intensity_std`.
    pub std: f64,
}
