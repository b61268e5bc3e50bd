//! Two estimates of the length of an object's outline, holes included.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, SQRT_2};

use grid_kit::{Connectivity, Element};

use crate::batches::Batch;
use crate::cells::Cells;
use crate::spacing::Spacing;

impl Cells<'_> {
    /// By Crofton's formula in four directions: `perimeter_crofton`.
    ///
    /// The formula counts how often lines enter the object. Along any direction that is the object's cells less
    /// its pairs of neighbours in that direction. Each direction counts for the angle that is nearer to it than
    /// to the others, times the gap between its lines. With square cells every angle is π/4, as in scikit-image,
    /// which has no formula for other cells.
    ///
    /// # Panics
    /// If the cells are of a volume.
    #[must_use]
    pub fn crofton_perimeter(self, spacing: Spacing) -> f64 {
        assert!(self.slices == 1, "{FLAT}");
        let (mut runs, mut cells, mut vertical_pairs, mut diagonal_pairs) = (0_u32, 0, 0, 0);
        // The first run that is not wholly before the neighbours of the run in hand.
        let mut first = 0;
        for run in self.runs {
            let place = |row: u32, col: u32| u64::from(row) << 32 | u64::from(col);
            while place(self.runs[first].row + 1, self.runs[first].end) < place(run.row, run.start)
            {
                first += 1;
            }
            for above in (self.runs[first..].iter())
                .take_while(|above| place(above.row + 1, above.start) <= place(run.row, run.end))
            {
                // With `above` moved one column left, not at all, and one right.
                let overlap = |shift: u32| {
                    (run.end + 1)
                        .min(above.end + shift)
                        .saturating_sub((run.start + 1).max(above.start + shift))
                };
                vertical_pairs += overlap(1);
                diagonal_pairs += overlap(0) + overlap(2);
            }
            (runs, cells) = (runs + 1, cells + run.end - run.start);
        }
        let (height, width) = (spacing.row(), spacing.col());
        let slope = height.atan2(width);
        slope * height * f64::from(runs)
            + (FRAC_PI_2 - slope) * width * f64::from(cells - vertical_pairs)
            + FRAC_PI_4 * height * width / height.hypot(width)
                * f64::from(2 * cells - diagonal_pairs)
    }

    /// The length of a line through the centres of the outermost cells, in cells, by the weights of Benkrid and
    /// Crookes: `perimeter`.
    ///
    /// # Panics
    /// If the cells are of a volume.
    #[must_use]
    pub fn centre_line_perimeter(self) -> f64 {
        assert!(self.slices == 1, "{FLAT}");
        let mask = Batch::alone(self).patch().mask.padded(1, false);
        let outermost = &mask - &mask.eroded(&Element::diamond(1));
        let length = |pos| {
            let [sides, all] = [Connectivity::Four, Connectivity::Eight].map(|moves| {
                outermost.neighbours(pos, moves).filter(|&pos| outermost[pos]).count()
            });
            match (sides, all - sides) {
                (2 | 3, 0..=2) => 1.0,
                (0, 2) | (1, 3) => SQRT_2,
                (1, 1 | 2) => f64::midpoint(1.0, SQRT_2),
                _ => 0.0,
            }
        };
        outermost.ones().map(length).sum()
    }
}

const FLAT: &str = "only an object of a single image has a perimeter";
