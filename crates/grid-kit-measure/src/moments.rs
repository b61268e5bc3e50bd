//! The sums from which an object's centroid and axes follow.

use std::array::from_fn;
use std::f64::consts::{FRAC_PI_4, TAU};

use crate::spacing::Spacing;

/// The moments of an object's cells up to the second, over the slice, the row and the column.
// Positions are taken from the object's first cell, which keeps the sums small, and exact for all but huge objects.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Moments {
    origin: [f64; 3],
    pub(crate) count: f64,
    sums: [f64; 3],
    /// The upper triangle.
    products: Matrix,
}

type Matrix = [[f64; 3]; 3];

/// The ellipse with the same second moments as an object of a single image.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ellipse {
    /// Along the major and the minor axis, each of which is four deviations long: `inertia_tensor_eigvals`.
    pub variances: [f64; 2],
    /// As [`Planar::eccentricity`](crate::Planar::eccentricity).
    pub eccentricity: f64,
    /// As [`Planar::orientation`](crate::Planar::orientation).
    pub orientation: f64,
}

impl Moments {
    /// Of runs along rows, each given by its first cell and its length.
    #[inline]
    pub(crate) fn of_runs(runs: impl Iterator<Item = ([u32; 3], u32)>) -> Self {
        let mut runs = runs.map(|(first, len)| (first.map(f64::from), f64::from(len))).peekable();
        let origin = runs.peek().map_or([0.0; 3], |&(first, _)| first);
        let (mut count, mut sums, mut products, mut cubes) = (0.0, [0.0; 3], [[0.0; 3]; 3], 0.0);
        for (first, len) in runs {
            let mut middle: [f64; 3] = from_fn(|axis| first[axis] - origin[axis]);
            middle[2] += (len - 1.0) / 2.0;
            (count, cubes) = (count + len, cubes + len * len * len);
            for axis in 0..3 {
                sums[axis] += len * middle[axis];
                for other in axis..3 {
                    products[axis][other] += len * middle[axis] * middle[other];
                }
            }
        }
        // The runs' own spread about their middles.
        products[2][2] += (cubes - count) / 12.0;
        Self { origin, count, sums, products }
    }

    /// The sum of the cells' indices along each axis.
    #[must_use]
    pub fn index_sums(&self) -> [f64; 3] {
        from_fn(|axis| self.origin[axis] * self.count + self.sums[axis])
    }

    pub(crate) fn centroid(&self, spacing: Spacing) -> [f64; 3] {
        from_fn(|axis| (self.origin[axis] + self.sums[axis] / self.count) * scale(spacing)[axis])
    }

    /// The covariance of the cells' positions.
    #[must_use]
    pub fn covariance(&self, spacing: Spacing) -> [[f64; 3]; 3] {
        let (Self { count, sums, products, .. }, scale) = (self, scale(spacing));
        from_fn(|a| {
            from_fn(|b| {
                (count * products[a.min(b)][a.max(b)] - sums[a] * sums[b]) / (count * count)
                    * (scale[a] * scale[b])
            })
        })
    }

    /// From the rows and the columns alone.
    #[must_use]
    #[expect(
        clippy::float_cmp,
        reason = "scikit-image has this case, for shapes with no longer axis"
    )]
    pub fn ellipse(&self, spacing: Spacing) -> Ellipse {
        let [_, [_, rows, both], [.., cols]] = self.covariance(spacing);
        let (mean, spread) = (f64::midpoint(rows, cols), ((rows - cols) / 2.0).hypot(both));
        let orientation = match (rows == cols, both > 0.0) {
            (true, true) => FRAC_PI_4,
            (true, false) => -FRAC_PI_4,
            (false, _) => (2.0 * both).atan2(rows - cols) / 2.0,
        };
        let variances @ [most, least] = [mean + spread, (mean - spread).max(0.0)];
        let eccentricity = if most > 0.0 { (1.0 - least / most).sqrt() } else { 0.0 };
        Ellipse { variances, eccentricity, orientation }
    }
}

/// The gaps between slices, rows and columns.
pub(crate) fn scale(spacing: Spacing) -> [f64; 3] {
    [spacing.slice().unwrap_or(1.0), spacing.row(), spacing.col()]
}

/// The greatest and the least variance along an ellipsoid's axes: the eigenvalues of a symmetric matrix, by the
/// trigonometric solution of its cubic.
pub(crate) fn ellipsoid(covariance: Matrix) -> [f64; 2] {
    let mean = (0..3).map(|axis| covariance[axis][axis]).sum::<f64>() / 3.0;
    let centred: Matrix =
        from_fn(|a| from_fn(|b| covariance[a][b] - if a == b { mean } else { 0.0 }));
    let spread =
        (centred.as_flattened().iter().map(|entry| entry * entry).sum::<f64>() / 6.0).sqrt();
    if spread == 0.0 {
        return [mean; 2];
    }
    let unit = centred.map(|row| row.map(|entry| entry / spread));
    let cofactor = |col: usize| {
        let (next, last) = ((col + 1) % 3, (col + 2) % 3);
        unit[0][col] * (unit[1][next] * unit[2][last] - unit[1][last] * unit[2][next])
    };
    let angle = ((0..3).map(cofactor).sum::<f64>() / 2.0).clamp(-1.0, 1.0).acos() / 3.0;
    [angle, angle + TAU / 3.0].map(|angle| (mean + 2.0 * spread * angle.cos()).max(0.0))
}
