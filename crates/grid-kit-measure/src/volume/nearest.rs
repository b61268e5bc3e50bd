//! The nearest set voxel to each voxel, found along one axis after another.

use grid_kit::Parabolas;

use super::BitVolume;
use crate::spacing::Spacing;

impl BitVolume {
    /// For each voxel in raster order, the slice of the nearest set voxel; then every row; then every column. Of several
    /// that are as near it is the first by column, then by row, then by slice, as in SciPy. `None` if none is set.
    /// O(voxels).
    #[must_use]
    #[doc(alias = "feature transform", alias = "return_indices")]
    pub fn nearest_ones(&self, spacing: Spacing) -> Option<Vec<u32>> {
        self.ones().next()?;
        let sides @ [depth, rows, cols] = self.sides();
        let (len, strides) = (depth * rows * cols, [rows * cols, cols, 1]);
        let gaps = [spacing.slice().unwrap_or(1.0), spacing.row(), spacing.col()];
        let (mut squares, mut places) = (vec![f64::INFINITY; len], vec![0; 3 * len]);
        self.ones().for_each(|[slice, row, col]| squares[(slice * rows + row) * cols + col] = 0.0);
        let (mut parabolas, mut line) = (Parabolas::default(), Vec::new());
        for axis in (0..3).filter(|&axis| sides[axis] > 1) {
            let (stride, span, gap) = (strides[axis], sides[axis] * strides[axis], gaps[axis]);
            for first in (0..len).step_by(span).flat_map(|first| first..first + stride) {
                let indices = (first..first + span).step_by(stride);
                line.clear();
                line.extend(
                    indices.clone().map(|at| (squares[at], [places[at], places[len + at]])),
                );
                let lowest = parabolas.lowest(line.iter().map(|(square, _)| square / (gap * gap)));
                for (here, (at, &there)) in (0..).zip(indices.zip(lowest)) {
                    let (square, earlier) = line[there as usize];
                    squares[at] = square + (f64::from(there.abs_diff(here)) * gap).powi(2);
                    [places[at], places[len + at]] = earlier;
                    places[axis * len + at] = there;
                }
            }
        }
        Some(places)
    }
}
