//! Shadowcasting and lines, on bytes.

use super::{Cell, Flat};

/// Cells across, over cells ahead.
type Slope = (isize, isize);

/// Albert Ford's symmetric shadowcasting. A cell on a diagonal may be seen twice.
#[inline(always)]
#[expect(clippy::range_plus_one, reason = "an inclusive range makes a slower loop")]
pub(crate) fn shadowcast(map: Flat<'_>, origin: Cell, radius: isize, mut see: impl FnMut(Cell)) {
    see(origin);
    let mut beams: Vec<(isize, Slope, Slope)> = Vec::with_capacity(16);
    for (down, right) in [(-1, 0), (0, 1), (1, 0), (0, -1)] {
        beams.push((1, (-1, 1), (1, 1)));
        while let Some((depth, mut low, high)) = beams.pop() {
            let first = (2 * depth * low.0 + low.1).div_euclid(2 * low.1);
            let last = -(high.1 - 2 * depth * high.0).div_euclid(2 * high.1);
            let mut was_clear = false;
            for across in first..last + 1 {
                let row = origin.0.wrapping_add_signed(down * depth + right * across);
                let col = origin.1.wrapping_add_signed(right * depth - down * across);
                let is_inside = row < map.rows && col < map.cols;
                let is_clear = is_inside && map.cells[row * map.cols + col] != 0;
                if is_clear && !was_clear && across > first {
                    low = (2 * across - 1, 2 * depth);
                } else if was_clear && !is_clear && depth < radius {
                    beams.push((depth + 1, low, (2 * across - 1, 2 * depth)));
                }
                was_clear = is_clear;
                let is_lit = across * low.1 >= depth * low.0 && across * high.1 <= depth * high.0;
                if is_inside
                    && (is_lit || !is_clear)
                    && depth * depth + across * across <= radius * radius
                {
                    see((row, col));
                }
            }
            if was_clear && depth < radius {
                beams.push((depth + 1, low, high));
            }
        }
    }
}

/// The rows and the columns from `a` to `b`, each with what a step along it adds to an index.
fn gaps(map: Flat<'_>, a: Cell, b: Cell) -> [(isize, isize); 2] {
    let (rows, cols) = (b.0 as isize - a.0 as isize, b.1 as isize - a.1 as isize);
    [(rows.abs(), rows.signum() * map.cols as isize), (cols.abs(), cols.signum())]
}

/// Whether Bresenham's line has no wall between its ends.
pub(crate) fn line_of_sight(map: Flat<'_>, a: Cell, b: Cell) -> bool {
    let [rows, cols] = gaps(map, a, b);
    let ((long, along), (short, aside)) = if rows.0 > cols.0 { (rows, cols) } else { (cols, rows) };
    let (mut at, mut error) = (a.0 * map.cols + a.1, (long - isize::from(aside < 0)) / 2);
    (1..long).all(|_| {
        (at, error) = (at.wrapping_add_signed(along), error + short);
        if error >= long {
            (at, error) = (at.wrapping_add_signed(aside), error - long);
        }
        map.cells[at] != 0
    })
}

/// Whether the segment touches no wall between its ends.
pub(crate) fn line_is_clear(map: Flat<'_>, a: Cell, b: Cell) -> bool {
    let [(tall, down), (wide, across)] = gaps(map, a, b);
    let (mut at, end, mut lean) = (a.0 * map.cols + a.1, b.0 * map.cols + b.1, wide - tall);
    while at != end {
        if lean == 0 && map.cells[at.wrapping_add_signed(across)] == 0 {
            return false;
        }
        let (step, change) = if lean > 0 { (across, -2 * tall) } else { (down, 2 * wide) };
        (at, lean) = (at.wrapping_add_signed(step), lean + change);
        if map.cells[at] == 0 && at != end {
            return false;
        }
    }
    true
}

/// Keeps a cell of the route where the line from the last that was kept would otherwise touch a wall.
pub(crate) fn smoothed(map: Flat<'_>, route: &[Cell]) -> Vec<Cell> {
    let mut kept = vec![route[0]];
    for &[here, next] in route.array_windows() {
        if !line_is_clear(map, kept[kept.len() - 1], next) {
            kept.push(here);
        }
    }
    kept.extend(route.last());
    kept
}
