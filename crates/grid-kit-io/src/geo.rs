//! Where on the earth a GeoTIFF lies (OGC GeoTIFF 1.1).
#![cfg_attr(not(feature = "tiff"), allow(dead_code, reason = "only a TIFF has a place"))]
#![expect(clippy::cast_precision_loss, reason = "a side has at most 24 bits")]

use std::ops::RangeInclusive;

/// The tags, as the file has them.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Geo {
    /// A header, and then each key as its number, the tag that holds it or 0, a count, and a value or an index.
    pub(crate) keys: Vec<u16>,
    pub(crate) key_numbers: Vec<f64>,
    pub(crate) key_text: Vec<u8>,
    /// The size of a pixel in x, y and z.
    pub(crate) scale: Vec<f64>,
    /// Each is a column, a row and a layer, and then its x, y and z.
    pub(crate) tiepoints: Vec<f64>,
    /// Four rows of four, in place of a scale and a tiepoint.
    pub(crate) matrix: Vec<f64>,
}

/// Two outputs, each as its factors of a column, a row and 1.
type Affine = [[f64; 3]; 2];

const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const PROJECTED_SYSTEM: u16 = 3072;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_METRES: u16 = 3077;

/// Runs of EPSG codes whose projections are all in metres, for files that leave the unit to the code. They hold
/// UTM and most national grids.
const IN_METRES: [RangeInclusive<u16>; 24] = [
    2000..=2065,
    2067..=2135,
    2137..=2154,
    2161..=2193,
    2315..=2866,
    2995..=3079,
    3103..=3138,
    3168..=3358,
    3366..=3403,
    3408..=3416,
    3571..=3581,
    3761..=3989,
    4462..=5469,
    5659..=6125,
    6931..=6933,
    7692..=8032,
    20064..=22293,
    22307..=24048,
    24600..=26722,
    26891..=27260,
    27391..=29333,
    30339..=32000,
    32180..=32663,
    32700..=32766,
];

/// The EPSG codes of the usual world maps, Mercator's and the equirectangular. Their metre is a true one only at the
/// equator: at 60 degrees, the web's Mercator makes an area four times its size.
const STRETCHED: [u16; 8] = [3395, 3785, 3786, 3832, 3857, 4087, 32662, 32663];

impl Geo {
    /// The distances between columns and between rows, with their unit. Degrees give none, nor do sheared pixels.
    pub(crate) fn pixel_size(&self) -> Option<([f64; 2], &'static str)> {
        let is_angular = matches!(self.key(MODEL_TYPE), Some(2 | 3));
        let (metres, unit) = match (self.key(LINEAR_UNIT), self.key(PROJECTED_SYSTEM)) {
            _ if is_angular => return None,
            (None, None) if self.key(MODEL_TYPE) != Some(1) => return None,
            (_, Some(code)) if STRETCHED.contains(&code) => (1.0, "map unit"),
            (Some(9001), _) => (1.0, "m"),
            (Some(9002), _) => (1.0, "ft"),
            (Some(9003), _) => (1.0, "us-ft"),
            (Some(9036), _) => (1.0, "km"),
            (None, Some(code)) if IN_METRES.iter().any(|run| run.contains(&code)) => (1.0, "m"),
            _ => (self.key(LINEAR_UNIT_METRES))
                .and_then(|index| self.key_numbers.get(usize::from(index)))
                .map_or((1.0, "map unit"), |&metres| (metres, "m")),
        };
        let [[x_col, x_row, _], [y_col, y_row, _]] = self.affine()?;
        let size = [x_col.hypot(y_col), x_row.hypot(y_row)];
        let is_square = (x_col * x_row + y_col * y_row).abs() <= 1e-4 * size[0] * size[1];
        let size = size.map(|side| side * metres);
        (is_square && size.iter().all(|side| side.is_normal() && *side > 0.0))
            .then_some((size, unit))
    }

    /// Follows the image as its first rows and columns are dropped.
    pub(crate) fn skip(&mut self, rows: usize, cols: usize) {
        if rows > 0 || cols > 0 {
            self.follow([[1.0, 0.0, cols as f64], [0.0, 1.0, rows as f64]]);
        }
    }

    /// Follows an image of `rows` and `cols` as it is turned upright by TIFF's orientation tag.
    pub(crate) fn orient(&mut self, orientation: u64, rows: usize, cols: usize) {
        if !(2..=8).contains(&orientation) {
            return;
        }
        // Coordinates count from the first pixel's corner, unless they are those of its centre.
        let far = |len: usize| len as f64 - f64::from(self.key(RASTER_TYPE) == Some(2));
        let axis = |from: usize, is_reversed: bool, len: usize| {
            let mut factors = [0.0, 0.0, if is_reversed { far(len) } else { 0.0 }];
            factors[from] = if is_reversed { -1.0 } else { 1.0 };
            factors
        };
        let is_transposed = orientation >= 5;
        self.follow([
            axis(is_transposed.into(), matches!(orientation, 2 | 3 | 7 | 8), cols),
            axis((!is_transposed).into(), matches!(orientation, 3 | 4 | 6 | 7), rows),
        ]);
    }

    /// Keeps each pixel in its place on the earth. `source` gives its old column and row from its new ones.
    fn follow(&mut self, source: Affine) {
        let [col, row] = source;
        let Some(old) = self.affine() else {
            // Control points alone. `source` only turns, flips and shifts, so its transpose undoes it.
            for point in self.tiepoints.as_chunks_mut::<6>().0 {
                let from = [point[0] - col[2], point[1] - row[2]];
                [point[0], point[1]] = [0, 1].map(|at| col[at] * from[0] + row[at] * from[1]);
            }
            return;
        };
        let [x, y] = old.map(|[of_col, of_row, origin]| {
            let [a, b, shift] = [0, 1, 2].map(|at| of_col * col[at] + of_row * row[at]);
            [a, b, origin + shift]
        });
        if self.has_scale() && x[1] == 0.0 && x[0] > 0.0 && y[1] < 0.0 {
            self.tiepoints = vec![0.0, 0.0, self.tiepoints[2], x[2], y[2], self.tiepoints[5]];
            return;
        }
        self.matrix.resize(16, 0.0);
        self.matrix[..8].copy_from_slice(&[x[0], x[1], 0.0, x[2], y[0], y[1], 0.0, y[2]]);
        self.matrix[15] = 1.0;
        (self.scale, self.tiepoints) = (Vec::new(), Vec::new());
    }

    fn has_scale(&self) -> bool {
        self.tiepoints.len() >= 6 && matches!(self.scale[..], [x, y, ..] if x != 0.0 && y != 0.0)
    }

    /// From a column and a row to x and y. As in GDAL, a scale comes first, and its north is always up.
    fn affine(&self) -> Option<Affine> {
        if self.has_scale() {
            let (across, down, tie) = (self.scale[0], self.scale[1].abs(), &self.tiepoints);
            return Some([
                [across, 0.0, tie[3] - tie[0] * across],
                [0.0, -down, tie[4] + tie[1] * down],
            ]);
        }
        let matrix: &[f64; 16] = self.matrix.first_chunk()?;
        Some([0, 4].map(|at| [matrix[at], matrix[at + 1], matrix[at + 3]]))
    }

    fn key(&self, number: u16) -> Option<u16> {
        let mut keys = self.keys.as_chunks::<4>().0.iter().skip(1);
        keys.find(|key| key[0] == number).map(|key| key[3])
    }
}
