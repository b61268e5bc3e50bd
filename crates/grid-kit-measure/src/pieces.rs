//! The connected pieces of labelled objects.

use std::ops::Range;

use grid_kit::Forest;

use crate::labelling::Adjacency;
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
        self.clone().pieces_by(|offset| adjacency.allows(offset))
    }

    /// The same, where `touch` says of each offset within one slice, row and column whether cells that far apart touch.
    pub(crate) fn pieces_by(self, touch: impl Fn([isize; 3]) -> bool) -> (Self, Vec<i64>) {
        let mut runs = self.runs;
        if !touch([0, 0, -1]) {
            let cell = |run: ObjectRun, start| ObjectRun { start, end: start + 1, ..run };
            let cells_of = |&run: &ObjectRun| (run.start..run.end).map(move |col| cell(run, col));
            runs = runs.iter().flat_map(cells_of).collect();
        }
        let rows = self.shape.rows();
        let mut starts = vec![0; self.slices * rows + 1];
        for (run, end) in runs.iter().zip(1..) {
            starts[run.row as usize + 1] = end;
        }
        (1..starts.len()).for_each(|line| starts[line] = starts[line].max(starts[line - 1]));
        // The earlier lines that can touch a line: the row above, and three rows of the slice before.
        let earlier_lines = [(0, -1), (-1, -1), (-1, 0), (-1, 1)]
            .map(|(back, down)| (back, down, [-1, 0, 1].map(|right| touch([back, down, right]))));
        let mut forest = Forest::new(u32::try_from(runs.len()).expect("at most 2^30 cells"));
        for line in 0..self.slices * rows {
            for (back, down, shifts) in earlier_lines.into_iter().filter(|it| it.2 != [false; 3]) {
                let slice = (line / rows).checked_add_signed(back);
                let row = (line % rows).checked_add_signed(down).filter(|&row| row < rows);
                let Some(other) = slice.zip(row).map(|(slice, row)| slice * rows + row) else {
                    continue;
                };
                let lines = [line, other].map(|line| starts[line]..starts[line + 1]);
                if shifts == [true; 3] {
                    join_lines(&runs, lines, &mut forest, |_, _| true);
                } else {
                    join_lines(&runs, lines, &mut forest, |run, other| {
                        // With `run` moved one column left, not at all, or one right.
                        (0..).zip(shifts).any(|(shift, is_allowed)| {
                            is_allowed
                                && run.start + shift <= other.end
                                && other.start + 1 < run.end + shift
                        })
                    });
                }
            }
        }
        let (pieces, count) = forest.into_labels();
        let mut values = vec![0; count];
        for (run, piece) in runs.iter_mut().zip(&pieces[1..]) {
            values[*piece as usize - 1] = self.labels[run.object as usize];
            run.object = piece - 1;
        }
        let labels = (1..).take(values.len()).collect();
        (Self { runs, labels, is_of_mask: false, ..self }, values)
    }
}

/// Joins the runs of one object in two lines, if they have at least a corner in common and pass `meet`.
fn join_lines(
    runs: &[ObjectRun],
    [line, earlier]: [Range<usize>; 2],
    forest: &mut Forest,
    meet: impl Fn(&ObjectRun, &ObjectRun) -> bool,
) {
    let (others, mut first) = (&runs[..earlier.end], earlier.start);
    for (here, run) in line.clone().zip(&runs[line]) {
        let mut there = first;
        while let Some(other) = others.get(there).filter(|other| other.start <= run.end) {
            if other.object == run.object && run.start <= other.end && meet(run, other) {
                // The forest counts runs from 1.
                forest.union(here + 1, there + 1);
            }
            there += 1;
            first += usize::from(other.end < run.end);
        }
    }
}
