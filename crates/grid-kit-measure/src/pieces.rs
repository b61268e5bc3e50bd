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
        self.pieces_by(|offset| adjacency.allows(offset))
    }

    /// The same, where `touch` says of each offset within one slice, row and column whether cells that far apart touch.
    pub(crate) fn pieces_by(&self, touch: impl Fn([isize; 3]) -> bool) -> (Self, Vec<i64>) {
        let cells: Vec<ObjectRun>;
        let runs = if touch([0, 0, -1]) {
            &self.runs
        } else {
            let cell = |run: ObjectRun, start| ObjectRun { start, end: start + 1, ..run };
            let cells_of = |&run: &ObjectRun| (run.start..run.end).map(move |col| cell(run, col));
            cells = self.runs.iter().flat_map(cells_of).collect();
            &cells
        };
        let rows = self.shape.rows();
        let mut starts = vec![0; self.slices * rows + 1];
        for run in runs {
            starts[run.row as usize + 1] += 1;
        }
        (1..starts.len()).for_each(|line| starts[line] += starts[line - 1]);
        // The earlier lines that can touch a line: the row above, and three rows of the slice before.
        let earlier_lines = [(0, -1), (-1, -1), (-1, 0), (-1, 1)]
            .map(|(back, down)| (back, down, [-1, 0, 1].map(|right| touch([back, down, right]))));
        let mut sets = Dsu::new(runs.len());
        for line in 0..self.slices * rows {
            for (back, down, shifts) in earlier_lines.into_iter().filter(|it| it.2 != [false; 3]) {
                let slice = (line / rows).checked_add_signed(back);
                let row = (line % rows).checked_add_signed(down).filter(|&row| row < rows);
                let Some(other) = slice.zip(row).map(|(slice, row)| slice * rows + row) else {
                    continue;
                };
                let mut earlier = starts[other]..starts[other + 1];
                for here in starts[line]..starts[line + 1] {
                    let run = runs[here];
                    while !earlier.is_empty() && runs[earlier.start].end < run.start {
                        earlier.start += 1;
                    }
                    for there in earlier.clone().take_while(|&at| runs[at].start <= run.end) {
                        let other = runs[there];
                        // With `run` moved one column left, not at all, or one right.
                        let meets = |shift: u32| {
                            shifts[shift as usize]
                                && run.start + shift <= other.end
                                && other.start + 1 < run.end + shift
                        };
                        if other.object == run.object && (meets(1) || meets(0) || meets(2)) {
                            sets.union(here, there);
                        }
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
