//! An object's holes, and its Euler number. Cells touch across corners, as in scikit-image.

use std::ops::Range;

use grid_kit::Shape;
use itertools::{Itertools, iproduct};

use crate::cells::Cells;
use crate::labelling::Adjacency;
use crate::objects::{ObjectRun, Objects};

impl Cells<'_> {
    /// Its pieces less its holes, or in a volume less its tunnels and plus its cavities: `euler_number`.
    ///
    /// Seen along the rows, each row is a square with four edges and four corners. Over each of those the closed
    /// cells make some separate stretches, and the number is the squares' stretches, less the edges', plus the corners'.
    #[must_use]
    pub fn euler_number(self) -> i64 {
        let stretches = |deeper: u32, lower: u32| {
            let moved = iproduct!(0..=deeper, 0..=lower).flat_map(|(deeper, lower)| {
                self.runs.iter().map(move |&run| {
                    let [slice, row, start] = self.first_of(run);
                    ((slice + deeper, row + lower, start), run.end)
                })
            });
            let (mut count, mut reach) = (0, None);
            for (start @ (slice, row, _), end) in moved.sorted() {
                count += i64::from(reach < Some(start));
                reach = reach.max(Some((slice, row, end)));
            }
            count
        };
        let flat = stretches(0, 1) - stretches(0, 0);
        if self.slices == 1 { flat } else { stretches(1, 1) - stretches(1, 0) - flat }
    }

    /// The other cells that it shuts in, as runs: each one's slice, row and columns. They are what `image_filled` adds.
    #[must_use]
    pub fn holes(self) -> Vec<([usize; 2], Range<usize>)> {
        let [slices, rows, cols] = self.bounds();
        // A hole has the object on both sides in its row, and in a volume in the slices on both sides.
        let may_have_holes = self.runs.array_windows().any(|[run, next]| run.row == next.row)
            && (self.slices == 1 || slices.len() > 2);
        let (true, Ok(shape)) = (may_have_holes, Shape::new(rows.len(), cols.len())) else {
            return Vec::new();
        };
        // The rest of the object's box, as an image of its own.
        let mut rest =
            Objects { shape, slices: slices.len(), labels: vec![1], ..Objects::empty(false) };
        let mut own = self.runs.iter().peekable();
        for (line, (slice, row)) in iproduct!(slices.clone(), rows.clone()).enumerate() {
            let is_here = |run: &&ObjectRun| run.row as usize == slice * self.shape.rows() + row;
            let ends = own.peeking_take_while(is_here).flat_map(|run| [run.start, run.end]);
            let ends = ends.map(|col| col as usize - cols.start);
            let gaps = itertools::chain!([0], ends, [cols.len()])
                .tuples()
                .filter(|(start, end)| start < end);
            rest.runs.extend(gaps.map(|(start, end)| ObjectRun::new(line, start..end, 0)));
        }
        let pieces = rest.pieces(Adjacency::Corners).0.grouped();
        let holes = pieces.iter().filter(|piece| !piece.touches_border());
        let placed = holes
            .flat_map(|hole| hole.runs.iter().map(move |&run| (hole.first_of(run), run.cols())));
        placed
            .map(|([slice, row, _], span)| {
                let line = [slices.start + slice as usize, rows.start + row as usize];
                (line, cols.start + span.start..cols.start + span.end)
            })
            .collect()
    }
}
