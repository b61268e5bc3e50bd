//! One side of a hull in a plane: a chain of points that runs downwards and bulges to the right.

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Point {
    pub(super) row: i32,
    pub(super) col: i32,
}

/// The rows and the columns from one point to another.
#[inline]
pub(super) fn step(from: Point, to: Point) -> (i64, i64) {
    (i64::from(to.row) - i64::from(from.row), i64::from(to.col) - i64::from(from.col))
}

/// Whether `middle` is strictly to the right of the line between the points above and below it.
#[inline]
fn bulges(above: Point, middle: Point, below: Point) -> bool {
    let ((down, right), (all_down, all_right)) = (step(above, middle), step(above, below));
    right * all_down > all_right * down
}

/// The corners of the hull of one side's points, by Andrew's monotone chain.
pub(super) fn find_corners(points: &[Point], corners: &mut Vec<Point>) {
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
