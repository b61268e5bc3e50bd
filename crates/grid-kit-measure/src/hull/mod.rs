//! Convex hulls, as scikit-image has them, in integers. In an image the time follows the runs and the rows.
//!
//! There each cell is a diamond, with its corners at the middles of the cell's edges. The *convex image* is the
//! cells whose centres are in or on the hull of the diamonds. That hull is the hull of the centres with each edge
//! moved out by half a cell: sideways if it is steep, and up or down if it is shallow.
//!
//! The left side is mirrored, so that both sides are chains that run downwards and bulge to the right.

mod chain;
mod polyhedron;
mod solid;

use std::ops::Range;

use self::chain::{Point, find_corners, step};
use self::solid::Solid;
use crate::cells::Cells;
use crate::spacing::Spacing;

/// The convex image of an object. One `Hull` can be [fitted](Self::fit) to many objects in turn.
#[derive(Clone, Debug, Default)]
pub struct Hull {
    /// The left and the right. Each has the outermost cell of every row of the convex image.
    sides: [Vec<Point>; 2],
    /// Room for the corners of each side.
    corners: [Vec<Point>; 2],
    /// In place of those, for an object of a volume.
    solid: Option<Solid>,
}

impl Hull {
    /// Makes this the hull of `cells`.
    pub fn fit(&mut self, cells: Cells<'_>) -> &mut Self {
        self.solid = (cells.slices > 1).then(|| Solid::new(cells));
        if self.solid.is_some() {
            self.sides = Default::default();
            return self;
        }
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

    /// The columns of the convex image, in each row of the object's box, slice by slice: `image_convex`.
    pub fn rows(&self) -> impl Iterator<Item = Range<usize>> {
        let [left, right] = &self.sides;
        let col = |point: &Point| point.col.unsigned_abs() as usize;
        let flat = left.iter().zip(right).map(move |(left, right)| col(left)..col(right) + 1);
        flat.chain(self.solid.iter().flat_map(Solid::rows))
    }

    /// The greatest distance between the corners of the convex image's diamonds: `feret_diameter_max`.
    ///
    /// In an image, by rotating calipers: one goes down the right side and the other up the left, and the one whose next edge
    /// turns less moves on.
    ///
    /// # Panics
    /// If the hull has not been fitted.
    pub fn feret_max(&mut self, spacing: Spacing) -> f64 {
        if let Some(solid) = &self.solid {
            return solid.feret_max(spacing);
        }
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
