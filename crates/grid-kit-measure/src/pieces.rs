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
        for run in &runs {
            starts[run.row as usize + 1] += 1;
        }
        (1..starts.len()).for_each(|line| starts[line] += starts[line - 1]);
        // The earlier lines that can touch a line: the row above, and three rows of the slice before.
        let earlier_lines = [(0, -1), (-1, -1), (-1, 0), (-1, 1)]
            .map(|(back, down)| (back, down, [-1, 0, 1].map(|right| touch([back, down, right]))));
        let (mut sets, mut pairs) = (Dsu::new(runs.len()), Vec::new());
        for line in 0..self.slices * rows {
            for (back, down, shifts) in earlier_lines.into_iter().filter(|it| it.2 != [false; 3]) {
                let slice = (line / rows).checked_add_signed(back);
                let row = (line % rows).checked_add_signed(down).filter(|&row| row < rows);
                let Some(other) = slice.zip(row).map(|(slice, row)| slice * rows + row) else {
                    continue;
                };
                let [first, earlier] = [starts[line], starts[other]];
                let lines = [&runs[first..starts[line + 1]], &runs[earlier..starts[other + 1]]];
                for &[here, there] in touching(lines, shifts, &mut pairs) {
                    sets.union(first + here, earlier + there);
                }
            }
        }
        let mut values = vec![0; sets.count()];
        for (run, piece) in runs.iter_mut().zip(numbered(&mut sets)) {
            values[piece] = self.labels[run.object as usize];
            *run = ObjectRun::new(run.row as usize, run.cols(), piece);
        }
        let labels = (1..).take(values.len()).collect();
        (Self { runs, labels, is_of_mask: false, ..self }, values)
    }
}

/// The pairs of runs of one object that overlap once the first line is moved one column left, not at all, or
/// one right, as far as `shifts` allows each.
///
/// The processor cannot predict which run ends first, nor which touch, so neither decides a branch.
#[expect(clippy::needless_bitwise_bool, reason = "`&&` would be a branch")]
#[inline]
fn touching<'a>(
    [line, earlier]: [&[ObjectRun]; 2],
    shifts: [bool; 3],
    pairs: &'a mut Vec<[usize; 2]>,
) -> &'a [[usize; 2]] {
    pairs.resize(pairs.len().max(2 * (line.len() + earlier.len())), [0; 2]);
    let pairs = pairs.as_mut_slice();
    let (mut here, mut there, mut count) = (0, 0, 0);
    while let (Some(run), Some(other)) = (line.get(here), earlier.get(there)) {
        let overlaps = |shift: u32| {
            shifts[shift as usize]
                & (run.start + shift <= other.end)
                & (other.start + 1 < run.end + shift)
        };
        let touches = if shifts == [true; 3] {
            (run.start <= other.end) & (other.start <= run.end)
        } else {
            overlaps(0) | overlaps(1) | overlaps(2)
        };
        pairs[count] = [here, there];
        count += usize::from(touches & (run.object == other.object));
        // If both end at one column, the run that is left behind may have a corner on the other's next.
        if run.end == other.end
            && let Some(next) = earlier.get(there + 1)
        {
            pairs[count] = [here, there + 1];
            count += usize::from(shifts[2] & (next.start == run.end) & (next.object == run.object));
        }
        let is_done = usize::from(run.end <= other.end);
        (here, there) = (here + is_done, there + 1 - is_done);
    }
    &pairs[..count]
}
