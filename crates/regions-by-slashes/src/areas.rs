//! The area of each region.
//!
//! A stroke cuts its cell into a left and a right half. So each row falls into strips, from one
//! stroke to the next, and each strip is a whole number of half cells. Two strips in neighbouring
//! rows are in one region when one has the top of a cell and the other the bottom of the cell above.

use std::mem;

use grid_kit::{Dsu, Grid};

use crate::Stroke;

/// The area of each region, in cells. Each is an exact multiple of 0.5. Regions come in raster order
/// of their first cell, a cell's left half before its right. O(mn) time and space.
///
/// ```
/// use regions_by_slashes::{areas, parse};
///
/// assert_eq!(areas(&parse(["/ /"])?), [0.5, 2.0, 0.5]);
/// # Ok::<(), regions_by_slashes::Error>(())
/// ```
///
/// # Panics
/// If rows and strokes together number 2^31, which only a single column of 2^30 strokes does.
#[must_use]
pub fn areas(grid: &Grid<Stroke>) -> Vec<f64> {
    if grid.shape().is_empty() {
        return Vec::new();
    }
    let (mut strips, mut halves) = (Dsu::default(), Vec::<u32>::new());
    // The strip that has the bottom of each cell in the row above.
    let mut bottoms = vec![None; grid.cols()];
    for row in grid.iter_rows() {
        let mut left = strips.push();
        for (&stroke, bottom_above) in row.iter().zip(&mut bottoms) {
            let right = if stroke == Stroke::Blank { left } else { strips.push() };
            halves.resize(strips.len(), 0);
            halves[left] += 1;
            halves[right] += 1;
            let (top, bottom) = if stroke == Stroke::Slash { (left, right) } else { (right, left) };
            if let Some(above) = bottom_above.replace(bottom) {
                strips.union(top, above);
            }
            left = right;
        }
    }

    let mut totals = vec![0; strips.len()];
    for (strip, halves) in halves.into_iter().enumerate() {
        totals[strips.find(strip)] += halves;
    }
    // A region's first strip takes its total, and leaves 0 for the others.
    let taken = (0..totals.len()).map(|strip| mem::take(&mut totals[strips.find(strip)]));
    taken.filter(|&halves| halves > 0).map(|halves| f64::from(halves) / 2.0).collect()
}
