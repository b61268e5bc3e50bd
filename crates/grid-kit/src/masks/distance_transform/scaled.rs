//! The Euclidean transform for cells that are not square.

use alloc::vec;
use core::iter::zip;

use super::STRIP;
use super::columns::{Columns, FAR};
use super::metric::{Metric, root};
use super::parabolas::Parabolas;
use crate::core::machine::{Strips, dispatch, write_table};
use crate::core::{BitGrid, Grid};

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
    #[expect(clippy::cast_possible_truncation, reason = "distances are 32-bit floats")]
    pub fn scaled_distance_transform(&self, height: f64, width: f64) -> Grid<f32> {
        self.map_squared_distances(height, width, |square| root(square) as f32)
    }

    /// The same with `finish` in place of the square root. Not part of the stable API.
    #[doc(hidden)]
    #[expect(clippy::float_cmp, reason = "only exactly square cells have the faster way")]
    pub fn map_squared_distances<T: Copy + Send>(
        &self,
        height: f64,
        width: f64,
        finish: impl Fn(f64) -> T + Sync + Copy,
    ) -> Grid<T> {
        let is_size = |size: f64| size.is_finite() && size > 0.0;
        assert!(is_size(height) && is_size(width), "a cell cannot be {height} x {width}");
        let square = |length: f64| length * length;
        // It owns its numbers, so the compiler can see that no store changes them, and makes vector code.
        let distance =
            move |down: f64, right: f64| finish(square(down * height) + square(right * width));
        let table = if height == width {
            self.table_of_offsets(
                Metric::Euclidean,
                self.cols(),
                #[inline(always)]
                |_, downs, rights, table| {
                    table.extend(
                        zip(downs, rights).map(move |(&a, &b)| distance(a.into(), b.into())),
                    );
                },
            )
        } else {
            self.words().iter().any(|&word| word != 0).then(|| {
                let transposed = self.transposed();
                write_table(Strips::new(self.shape(), STRIP), self.cols(), |rows, table| {
                    let mut columns = Columns::new(self, &transposed, rows.start);
                    let (mut parabolas, aspect) = (Parabolas::default(), height / width);
                    dispatch(
                        #[inline(always)]
                        |_| {
                            for _ in rows {
                                let downs = columns.next_row();
                                let floors = downs.iter().map(move |&down| match down.abs() {
                                    ..FAR => square(f64::from(down) * aspect),
                                    _ => f64::INFINITY,
                                });
                                let sites = zip(parabolas.lowest(floors), 0..u32::MAX);
                                table.extend(sites.map(move |(&site, col)| {
                                    distance(downs[site as usize].into(), site.abs_diff(col).into())
                                }));
                            }
                        },
                    );
                })
            })
        };
        let table = table.unwrap_or_else(|| vec![finish(f64::INFINITY); self.shape().area()]);
        Grid::from_parts(self.shape(), table)
    }
}
