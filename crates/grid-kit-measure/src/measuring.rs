//! Measuring objects, in one pass over their runs.
//!
//! Crofton's formula gives a perimeter from how often lines enter the object. Along any direction that is the
//! object's cells less its pairs of neighbours in that direction, and pairs are counted where runs overlap.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use itertools::{Itertools, izip};

use crate::moments::{Moments, ellipse, ellipsoid};
use crate::object::{Object, Planar};
use crate::objects::{ObjectRun, Objects};
use crate::spacing::Spacing;

#[derive(Clone)]
struct Sums {
    moments: Moments,
    /// The least and the past-the-end slice, row and column.
    least: [u32; 3],
    end: [u32; 3],
    runs: u32,
    /// Pairs of cells one above the other, and pairs that share only a corner.
    vertical_pairs: u32,
    diagonal_pairs: u32,
}

impl Objects {
    /// One [`Object`] for each, in time that follows the number of runs.
    #[must_use]
    #[doc(alias = "regionprops", alias = "analyze particles")]
    pub fn measure(&self, spacing: Spacing) -> Vec<Object> {
        let none = Sums {
            moments: Moments::default(),
            least: [u32::MAX; 3],
            end: [0; 3],
            runs: 0,
            vertical_pairs: 0,
            diagonal_pairs: 0,
        };
        let mut all = vec![none; self.count()];
        let rows = u32::try_from(self.shape.rows()).unwrap_or(u32::MAX);
        let mut above: &[ObjectRun] = &[];
        for line in self.runs.chunk_by(|a, b| a.row == b.row) {
            let (slice, row) = (line[0].row / rows, line[0].row % rows);
            for run in line {
                let (sums, first, end) = (
                    &mut all[run.object as usize],
                    [slice, row, run.start],
                    [slice + 1, row + 1, run.end],
                );
                sums.moments.add_run(first.map(f64::from), (run.end - run.start).into());
                for axis in 0..3 {
                    (sums.least[axis], sums.end[axis]) =
                        (sums.least[axis].min(first[axis]), sums.end[axis].max(end[axis]));
                }
                sums.runs += 1;
            }
            if self.slices == 1 && above.first().is_some_and(|run| run.row + 1 == row) {
                count_pairs(above, line, &mut all);
            }
            above = line;
        }
        all.iter()
            .zip(&self.labels)
            .map(|(sums, &label)| self.object(label, sums, spacing))
            .collect()
    }

    fn object(&self, label: i64, sums: &Sums, spacing: Spacing) -> Object {
        let is_volume = self.slices > 1;
        let scale =
            [spacing.slice().filter(|_| is_volume).unwrap_or(1.0), spacing.row(), spacing.col()];
        let area = sums.moments.count * scale.iter().product::<f64>();
        let covariance = sums.moments.covariance(scale);
        let ([major_axis, minor_axis], planar) = if is_volume {
            (ellipsoid(covariance).map(|variance| (20.0 * variance).sqrt()), None)
        } else {
            let (variances @ [most, least], orientation) = ellipse(covariance);
            let eccentricity = if most > 0.0 { (1.0 - least / most).sqrt() } else { 0.0 };
            let perimeter = perimeter(sums, spacing);
            let circularity = 4.0 * PI * area / (perimeter * perimeter);
            (
                variances.map(|variance| 4.0 * variance.sqrt()),
                Some(Planar { eccentricity, orientation, perimeter, circularity }),
            )
        };
        let bounds = [0, 1, 2].map(|axis| sums.least[axis] as usize..sums.end[axis] as usize);
        let sides = [self.slices, self.shape.rows(), self.shape.cols()];
        let touches = izip!(&bounds, sides).map(|(span, side)| span.start == 0 || span.end == side);
        let touches_border = touches.skip(usize::from(!is_volume)).contains(&true);
        let centroid = sums.moments.centroid(scale);
        Object {
            label,
            value: None,
            area,
            centroid,
            bounds,
            major_axis,
            minor_axis,
            planar,
            touches_border,
            intensity: None,
            channels: Vec::new(),
        }
    }
}

fn count_pairs(mut above: &[ObjectRun], line: &[ObjectRun], all: &mut [Sums]) {
    for run in line {
        while above.first().is_some_and(|other| other.end < run.start) {
            above = &above[1..];
        }
        let sums = &mut all[run.object as usize];
        for other in above
            .iter()
            .take_while(|other| other.start <= run.end)
            .filter(|other| other.object == run.object)
        {
            // With `other` moved one column left, not at all, and one right.
            let overlap = |shift: u32| {
                (run.end + 1)
                    .min(other.end + shift)
                    .saturating_sub((run.start + 1).max(other.start + shift))
            };
            sums.vertical_pairs += overlap(1);
            sums.diagonal_pairs += overlap(0) + overlap(2);
        }
    }
}

/// Each direction counts for the angle that is nearer to it than to the others, times the gap between its lines.
/// With square cells every angle is π/4, as in scikit-image, which has no formula for other cells.
fn perimeter(sums: &Sums, spacing: Spacing) -> f64 {
    let (height, width, cells) = (spacing.row(), spacing.col(), sums.moments.count);
    let slope = height.atan2(width);
    slope * height * f64::from(sums.runs)
        + (FRAC_PI_2 - slope) * width * (cells - f64::from(sums.vertical_pairs))
        + FRAC_PI_4 * height * width / height.hypot(width)
            * (2.0 * cells - f64::from(sums.diagonal_pairs))
}
