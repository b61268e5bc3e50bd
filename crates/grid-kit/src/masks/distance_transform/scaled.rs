//! The Euclidean transform for cells that are not square. Its curves cross at fractions of a cell, so the
//! envelope is found in floats, as in Felzenszwalb and Huttenlocher (2012).

use alloc::vec::Vec;

use super::STRIP;
use super::columns::{Columns, FAR};
use super::metric::{Metric, root};
use crate::core::machine::{Strips, write_table};
use crate::core::{BitGrid, Grid, narrow};

/// Along a row, the squared distance to one column's nearest set cell, in widths of a cell.
#[derive(Clone, Copy)]
struct Parabola {
    col: f64,
    least: f64,
    /// The column from which no earlier parabola is lower.
    from: f64,
}

impl BitGrid {
    /// The Euclidean [`distance_transform`](Self::distance_transform) of cells that are `height` tall and `width`
    /// wide, in the unit of those. O(cells).
    ///
    /// ```
    /// let mask: grid_kit::BitGrid = "#..\n...".parse()?;
    /// assert_eq!(mask.scaled_distance_transform(4.0, 1.5)[(1, 2)], 5.0);
    /// # Ok::<(), grid_kit::Error>(())
    /// ```
    ///
    /// # Panics
    /// Unless both are finite and more than 0.
    #[doc(alias = "anisotropic", alias = "sampling", alias = "spacing")]
    #[must_use]
    #[expect(
        clippy::cast_possible_truncation,
        clippy::float_cmp,
        reason = "distances are 32-bit floats, and only exactly square cells have the faster way"
    )]
    pub fn scaled_distance_transform(&self, height: f64, width: f64) -> Grid<f32> {
        let is_size = |size: f64| size.is_finite() && size > 0.0;
        assert!(is_size(height) && is_size(width), "a cell cannot be {height} x {width}");
        if height == width || self.words().iter().all(|&word| word == 0) {
            let mut distances = self.distance_transform(Metric::Euclidean);
            distances.iter_mut().for_each(|cells| *cells = (f64::from(*cells) * width) as f32);
            return distances;
        }
        let transposed = self.transposed();
        let distances =
            write_table(Strips::new(self.shape(), STRIP), self.cols(), |rows, table| {
                let mut columns = Columns::new(self, &transposed, rows.start);
                let mut lowest = Vec::new();
                for _ in rows {
                    find_lowest(columns.next_row(), height / width, &mut lowest);
                    let mut rest = lowest.as_slice();
                    table.extend((0..narrow(self.cols())).map(f64::from).map(|col| {
                        while rest.get(1).is_some_and(|next| next.from <= col) {
                            rest = &rest[1..];
                        }
                        let across = col - rest[0].col;
                        (root(across * across + rest[0].least) * width) as f32
                    }));
                }
            });
        Grid::from_parts(self.shape(), distances)
    }
}

/// The parabolas that are lowest somewhere, from left to right. `downs` has each column's nearest set cell.
fn find_lowest(downs: &[i32], aspect: f64, lowest: &mut Vec<Parabola>) {
    lowest.clear();
    for (col, &down) in (0_u32..).zip(downs).filter(|(_, down)| down.abs() < FAR) {
        let (col, down) = (f64::from(col), f64::from(down) * aspect);
        let least = down * down;
        let overtakes =
            |old: &Parabola| f64::midpoint((least - old.least) / (col - old.col), col + old.col);
        while lowest.pop_if(|last| overtakes(last) <= last.from).is_some() {}
        lowest.push(Parabola {
            col,
            least,
            from: lowest.last().map_or(f64::NEG_INFINITY, overtakes),
        });
    }
}
