//! The connected pieces of labelled objects.

use grid_kit::Dsu;

use crate::labelling::{Adjacency, numbered};
use crate::objects::{ObjectRun, Objects};

impl Objects {
    /// Each connected piece as an object of its own, labelled from 1 in raster order, and the label that each
    /// piece had. These are the objects of an image whose values are classes, such as 1 for every nucleus.
    ///
    /// ```
    /// use grid_kit::Grid;
    /// use grid_kit_measure::{Adjacency, Objects};
    ///
    /// let classes = Objects::of_labels::<u8>([Grid::from([[7, 0, 7, 9]])])?;
    /// let (pieces, values) = classes.pieces(Adjacency::Corners);
    /// assert_eq!((classes.count(), pieces.count(), values), (2, 3, vec![7, 7, 9]));
    /// # Ok::<(), grid_kit_measure::Error>(())
    /// ```
    #[must_use]
    pub fn pieces(&self, adjacency: Adjacency) -> (Self, Vec<i64>) {
        let (runs, rows) = (&self.runs, self.shape.rows());
        let starts: Vec<usize> = (0..=self.slices * rows)
            .map(|line| runs.partition_point(|run| (run.row as usize) < line))
            .collect();
        let mut sets = Dsu::new(runs.len());
        for line in 0..self.slices * rows {
            // The earlier lines that can touch this one: the row above, and three rows of the slice before.
            for (back, down) in [(0, -1), (1, -1), (1, 0), (1, 1)] {
                let slice = (line / rows).checked_sub(back);
                let row = (line % rows).checked_add_signed(down).filter(|&row| row < rows);
                // Cells touch if they differ along at most `adjacency + 1` axes.
                let spare_axes = (adjacency as usize + 1).checked_sub(back + down.unsigned_abs());
                let (Some(slice), Some(row), Some(spare_axes)) = (slice, row, spare_axes) else {
                    continue;
                };
                let (other, reach) = (slice * rows + row, u32::from(spare_axes > 0));
                let mut earlier = starts[other]..starts[other + 1];
                for here in starts[line]..starts[line + 1] {
                    let run = runs[here];
                    while !earlier.is_empty() && runs[earlier.start].end + reach <= run.start {
                        earlier.start += 1;
                    }
                    let touching =
                        earlier.clone().take_while(|&at| runs[at].start < run.end + reach);
                    for there in touching.filter(|&at| runs[at].object == run.object) {
                        sets.union(here, there);
                    }
                }
            }
        }
        let mut values = vec![0; sets.count()];
        let piece = |(run, piece): (&ObjectRun, usize)| {
            values[piece] = self.labels[run.object as usize];
            ObjectRun::new(run.row as usize, run.cols(), piece)
        };
        let runs = runs.iter().zip(numbered(&mut sets)).map(piece).collect();
        let labels = (1..).take(values.len()).collect();
        (Self { runs, labels, is_of_mask: false, ..*self }, values)
    }
}
