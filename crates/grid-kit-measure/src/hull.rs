//! Convex hulls, as scikit-image has them, in integers and in time that follows the runs and the rows.
//!
//! There each cell is a diamond, with its corners at the middles of the cell's edges. The *convex image* is the
//! cells whose centres are in or on the hull of the diamonds. That hull is the hull of the centres with each edge
//! moved out by half a cell: sideways if it is steep, and up or down if it is shallow.
//!
//! The left side is mirrored, so that both sides are chains that run downwards and bulge to the right.

use std::ops::Range;

use crate::cells::Cells;
use crate::spacing::Spacing;

/// The convex image of an object of a single image. One `Hull` can be [fitted](Self::fit) to many objects in turn.
#[derive(Clone, Debug, Default)]
pub struct Hull {
    /// The left and the right. Each has the outermost cell of every row of the convex image.
    sides: [Vec<Point>; 2],
    /// Room for the corners of each side.
    corners: [Vec<Point>; 2],
}

#[derive(Clone, Copy, Debug, Default)]
struct Point {
    row: i32,
    col: i32,
}

/// The rows and the columns from one point to another.
#[inline]
fn step(from: Point, to: Point) -> (i64, i64) {
    (i64::from(to.row) - i64::from(from.row), i64::from(to.col) - i64::from(from.col))
}

/// Whether `middle` is strictly to the right of the line between the points above and below it.
#[inline]
fn bulges(above: Point, middle: Point, below: Point) -> bool {
    let ((down, right), (all_down, all_right)) = (step(above, middle), step(above, below));
    right * all_down > all_right * down
}

impl Hull {
    /// Makes this the hull of `cells`.
    ///
    /// # Panics
    /// If they are of a volume.
    pub fn fit(&mut self, cells: Cells<'_>) -> &mut Self {
        assert!(cells.slices == 1, "only an object of a single image has a hull");
        let [left, right] = &mut self.sides;
        for side in [&mut *left, &mut *right] {
            side.resize(cells.runs.len(), Point::default());
        }
        let (mut rows, mut last_row) = (0, u32::MAX);
        for run in cells.runs {
            // A row's first run gives its left end, and its last run its right end.
            let (row, is_first) = (run.row.cast_signed(), run.row != last_row);
            left[rows] = Point { row, col: -run.start.cast_signed() };
            (rows, last_row) = (rows + usize::from(is_first), run.row);
            right[rows - 1] = Point { row, col: run.end.cast_signed() - 1 };
        }
        for (side, corners) in self.sides.iter_mut().zip(&mut self.corners) {
            find_corners(&side[..rows], corners);
            trace(corners, side);
        }
        self
    }

    /// How many cells the convex image has: `area_convex`.
    #[must_use]
    pub fn count(&self) -> usize {
        self.rows().map(|cols| cols.len()).sum()
    }

    /// The columns of the convex image, in each row from the object's first to its last: `image_convex`.
    pub fn rows(&self) -> impl Iterator<Item = Range<usize>> {
        let [left, right] = &self.sides;
        let col = |point: &Point| point.col.unsigned_abs() as usize;
        left.iter().zip(right).map(move |(left, right)| col(left)..col(right) + 1)
    }

    /// The greatest distance between the corners of the convex image's diamonds: `feret_diameter_max`.
    ///
    /// By rotating calipers: one goes down the right side and the other up the left, and the one whose next edge
    /// turns less moves on.
    ///
    /// # Panics
    /// If the hull has not been fitted.
    pub fn feret_max(&mut self, spacing: Spacing) -> f64 {
        for (side, corners) in self.sides.iter().zip(&mut self.corners) {
            find_corners(side, corners);
        }
        let [left, right] = &self.corners;
        let (mut on_left, mut on_right, mut most) = (left.len() - 1, 0, 0.0);
        loop {
            let (from, to) = (left[on_left], right[on_right]);
            let [rows, cols] = [to.row - from.row, to.col + from.col].map(|by| by.abs().into());
            let squared = |rows: f64, cols: f64| {
                (rows * spacing.row()).powi(2) + (cols * spacing.col()).powi(2)
            };
            // Two diamonds are farthest apart at opposite corners, which adds a row or a column.
            for squared in [squared(rows + 1.0, cols), squared(rows, cols + 1.0)] {
                most = if squared > most { squared } else { most };
            }
            let (up, outwards) = step(from, left[on_left.saturating_sub(1)]);
            let (down, rightwards) = step(to, right[(on_right + 1).min(right.len() - 1)]);
            if up == 0 && down == 0 {
                return f64::sqrt(most);
            }
            let moves_right = down != 0 && rightwards * -up >= outwards * down;
            on_right += usize::from(moves_right);
            on_left -= usize::from(!moves_right);
        }
    }
}

/// The corners of the hull of one side's points, by Andrew's monotone chain.
fn find_corners(points: &[Point], corners: &mut Vec<Point>) {
    corners.resize(points.len(), Point::default());
    corners[0] = points[0];
    // Most points do not bulge even between their neighbours, and those are dropped without a branch.
    let mut last = 0;
    for &[above, middle, below] in points.array_windows() {
        corners[last + 1] = middle;
        last += usize::from(bulges(above, middle, below));
    }
    last += usize::from(points.len() > 1);
    corners[last] = points[points.len() - 1];

    let mut top = 0;
    for next in 1..=last {
        let point = corners[next];
        while top > 0 && !bulges(corners[top - 1], corners[top], point) {
            top -= 1;
        }
        top += 1;
        corners[top] = point;
    }
    corners.truncate(top + 1);
}

/// For each row, the last cell that is within the edges between `corners`, once they are moved out.
#[expect(clippy::cast_possible_truncation, reason = "the cell is in the object's box")]
fn trace(corners: &[Point], side: &mut Vec<Point>) {
    let first = corners[0];
    side.clear();
    side.resize((corners[corners.len() - 1].row - first.row).unsigned_abs() as usize + 1, first);
    for &[from, to] in corners.array_windows() {
        let (down, right) = step(from, to);
        // A shallow edge takes in more of the row at its inner end. Its outer end is the next edge's inner one.
        let (inner, outer, towards) = if right >= 0 { (from, to, 1) } else { (to, from, -1) };
        let index = |row: i32| (row - first.row).unsigned_abs() as usize;
        if right >= 0 {
            side[index(outer.row)] = outer;
        }
        let (across, down) = (right.unsigned_abs(), down.unsigned_abs());
        for rows in 0..down {
            let cols = (2 * across * rows + across.max(down)) / (2 * down);
            let row = inner.row + towards * rows as i32;
            side[index(row)] = Point { row, col: inner.col + cols as i32 };
        }
    }
}
