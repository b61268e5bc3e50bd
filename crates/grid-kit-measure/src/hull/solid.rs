//! The convex image of an object of a volume. Positions are in half cells, so that the diamonds' corners are whole.

use std::ops::Range;

use itertools::{Itertools, iproduct};

use super::chain::{Point, find_corners};
use super::polyhedron::{Face, Vertex, hull_of_diamonds, normal};
use crate::cells::Cells;
use crate::spacing::Spacing;

#[derive(Clone, Debug)]
pub(super) struct Solid {
    /// How many rows a slice of the object's box has.
    height: usize,
    /// The first and the last column in each row of the box, slice by slice. A row with none has them the wrong way round.
    ends: Vec<[i32; 2]>,
}

const NONE: [i32; 2] = [i32::MAX, -1];

impl Solid {
    pub(super) fn new(cells: Cells<'_>) -> Self {
        let [slices, rows, _] = cells.bounds();
        let mut solid = Self { height: rows.len(), ends: vec![NONE; slices.len() * rows.len()] };
        for &run in cells.runs {
            let [slice, row, _] = cells.first_of(run).map(|index| index as usize);
            let [first, last] =
                &mut solid.ends[(slice - slices.start) * rows.len() + row - rows.start];
            (*first, *last) = (run.start.cast_signed().min(*first), run.end.cast_signed() - 1);
        }
        // A face that is seen edge on from along the rows ends none of them.
        for face in solid.faces().iter().filter(|face| face.normal[2] != 0) {
            solid.reach(face);
        }
        solid
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = Range<usize>> {
        let index = |col: i32| col.unsigned_abs() as usize;
        self.ends.iter().map(
            move |&[first, last]| if first <= last { index(first)..index(last + 1) } else { 0..0 },
        )
    }

    #[expect(clippy::cast_precision_loss, reason = "a side has at most 2^30 cells")]
    pub(super) fn feret_max(&self, spacing: Spacing) -> f64 {
        let gaps = [spacing.slice().unwrap_or(1.0), spacing.row(), spacing.col()];
        let corners =
            self.faces().into_iter().flat_map(|face| face.corners).sorted_unstable().dedup();
        let corners = corners
            .map(|at| [0, 1, 2].map(|axis| at[axis] as f64 * 0.5 * gaps[axis]))
            .collect_vec();
        let squared = |[a, b]: [&[f64; 3]; 2]| (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum();
        corners.iter().array_combinations().map(squared).fold(0.0, f64::max).sqrt()
    }

    /// Of the hull of the diamonds. Only the corners of each slice's own hull can matter.
    fn faces(&self) -> Vec<Face> {
        let (mut centres, mut side, mut corners) = (Vec::new(), Vec::new(), Vec::new());
        for ((slice, ends), (end, sign)) in
            iproduct!((0..).zip(self.ends.chunks(self.height)), [(0, -1), (1, 1)])
        {
            let rows = (0..).zip(ends).filter(|(_, [first, last])| first <= last);
            side.clear();
            side.extend(rows.map(|(row, ends)| Point { row, col: sign * ends[end] }));
            if !side.is_empty() {
                find_corners(&side, &mut corners);
                let centre = |point: &Point| {
                    [slice, point.row, sign * point.col].map(|at| 2 * i64::from(at))
                };
                centres.extend(corners.iter().map(centre));
            }
        }
        hull_of_diamonds(&centres)
    }

    /// Moves one end of each row that passes through `face` to the last cell within it.
    #[expect(
        clippy::cast_possible_truncation,
        clippy::cast_sign_loss,
        reason = "the cells are in the object's box"
    )]
    fn reach(&mut self, face: &Face) {
        let spanned = |axis: usize| {
            let [a, b, c] = face.corners.map(|corner| corner[axis]);
            (a.min(b).min(c) + 1) >> 1..=a.max(b).max(c) >> 1
        };
        let (facing, edges) = (face.normal[2], face.edges());
        for (slice, row) in iproduct!(spanned(0), spanned(1)) {
            let start: Vertex = [2 * slice, 2 * row, 0];
            if edges.iter().all(|&[a, b]| normal([a, b, start])[2] * facing.signum() >= 0) {
                let cols = (-face.height(start)).div_euclid(2 * facing.abs()) * facing.signum();
                self.ends[slice as usize * self.height + row as usize][usize::from(facing > 0)] =
                    cols as i32;
            }
        }
    }
}
