//! Exact distance transforms, after Meijster, Roerdink and Hesselink, "A general algorithm for
//! computing distance transforms in linear time" (2000).
//!
//! For each row:
//!
//! 1. Find the nearest set cell in each column (`columns`). No other cell of that column can be nearest
//!    to a cell of this row.
//! 2. Each of those is nearest to one stretch of the row, or to none, and the stretches come in column
//!    order. One sweep with a stack finds them (`envelope`), after most have been ruled out (`candidates`).
//!
//! The rows do not depend on each other, so strips of them can go to different threads.

mod candidates;
mod columns;
mod envelope;
mod metric;
mod parabolas;
mod scaled;

use alloc::vec;
use alloc::vec::Vec;
use core::iter::zip;

use self::columns::{Columns, FAR};
use self::envelope::Envelope;
pub use self::metric::Metric;
pub use self::parabolas::Parabolas;
use crate::core::bits::{WORD, pack_row};
use crate::core::machine::{Strips, Writer, dispatch, write_table};
use crate::core::{BitGrid, Grid, Offset, Pos};

/// The fewest cells that are worth another thread.
const STRIP: usize = 1 << 18;

/// # Distance transforms
impl BitGrid {
    /// Each cell's distance to the nearest set cell, in a straight line through anything. With no set
    /// cell, every distance is infinite. O(cells).
    ///
    /// A distance is exact, rounded once to `f32`. For how deep each set cell lies inside its shape,
    /// take the transform of `!mask`.
    ///
    /// ```
    /// use grid_kit::{BitGrid, Metric};
    ///
    /// let mask: BitGrid = "#....\n.....\n.....\n.....".parse()?;
    /// assert_eq!(mask.distance_transform(Metric::Euclidean)[(3, 4)], 5.0);
    /// assert_eq!(mask.distance_transform(Metric::Manhattan)[(3, 4)], 7.0);
    /// # Ok::<(), grid_kit::Error>(())
    /// ```
    #[doc(alias = "EDT", alias = "distance map")]
    #[must_use]
    pub fn distance_transform(&self, metric: Metric) -> Grid<f32> {
        let distances = if metric == Metric::Manhattan {
            self.manhattan_distances()
        } else {
            self.table_of_offsets(
                metric,
                self.cols(),
                #[inline(always)]
                |_, downs, rights, table| metric.append_lengths(downs, rights, table),
            )
        };
        let distances = distances.unwrap_or_else(|| vec![f32::INFINITY; self.shape().area()]);
        Grid::from_parts(self.shape(), distances)
    }

    /// For each cell, the nearest set cell, or one of them if several are. `None` if no cell is set.
    /// O(cells).
    ///
    /// ```
    /// use grid_kit::{BitGrid, Metric, Pos};
    ///
    /// let wells: BitGrid = "#....\n....#".parse()?;
    /// assert_eq!(wells.nearest_ones(Metric::Euclidean).unwrap()[(0, 3)], Pos::new(1, 4));
    /// # Ok::<(), grid_kit::Error>(())
    /// ```
    #[doc(alias = "feature transform", alias = "Voronoi")]
    #[must_use]
    pub fn nearest_ones(&self, metric: Metric) -> Option<Grid<Pos>> {
        let nearest = self.table_of_offsets(metric, self.cols(), |row, downs, rights, table| {
            table.extend(zip(downs, rights).enumerate().map(|(col, (&down, &right))| {
                Pos::new(row, col) + Offset::new(down as isize, right as isize)
            }));
        });
        Some(Grid::from_parts(self.shape(), nearest?))
    }

    /// The cells whose Euclidean distance to a set cell is at most `radius`, which is under 2^32.
    pub(crate) fn within_distance(&self, radius: usize) -> Self {
        let most = (radius as u64).pow(2);
        let words = self.table_of_offsets(
            Metric::Euclidean,
            self.words_per_row(),
            #[inline(always)]
            |_, downs, rights, table| {
                for (downs, rights) in zip(downs.chunks(WORD), rights.chunks(WORD)) {
                    let (mut flags, mut word) = ([false; WORD], [0]);
                    for (flag, (&down, &right)) in zip(&mut flags, zip(downs, rights)) {
                        *flag = Metric::Euclidean.rank(down, right) <= most;
                    }
                    pack_row(&flags, &mut word);
                    table.extend(word.into_iter());
                }
            },
        );
        words.map_or_else(|| self.clone(), |words| Self::from_parts(self.shape(), words))
    }

    /// These need no envelope: a cell is at most one further than the cell beside it, so a pass each way does.
    #[expect(clippy::cast_precision_loss, reason = "the answer is `f32`")]
    fn manhattan_distances(&self) -> Option<Vec<f32>> {
        self.words().iter().find(|&&word| word != 0)?;
        let transposed = self.transposed();
        Some(write_table(Strips::new(self.shape(), STRIP), self.cols(), |rows, table| {
            let mut columns = Columns::new(self, &transposed, rows.start);
            let (mut from_left, mut from_right) = (vec![0; self.cols()], vec![0; self.cols()]);
            dispatch(
                #[inline(always)]
                |_| {
                    for _ in rows {
                        // The two passes go together, so that each runs while the other waits.
                        let (downs, mut left, mut right) = (columns.next_row(), FAR, FAR);
                        let backwards = zip(from_right.iter_mut().rev(), downs.iter().rev());
                        for ((to_left, a), (to_right, b)) in
                            zip(zip(&mut from_left, downs), backwards)
                        {
                            (left, right) = (a.abs().min(left + 1), b.abs().min(right + 1));
                            (*to_left, *to_right) = (left, right);
                        }
                        table.extend(zip(&from_left, &from_right).map(|(&a, &b)| a.min(b) as f32));
                    }
                },
            );
        }))
    }

    /// A table of `row_len` values a row, or `None` if no cell is set. `write_row` gets a row's number, and
    /// how far down and how far right each of its cells has its nearest set cell.
    #[inline(always)]
    fn table_of_offsets<T: Copy + Send>(
        &self,
        metric: Metric,
        row_len: usize,
        write_row: impl Fn(usize, &[i32], &[i32], &mut Writer<'_, T>) + Sync,
    ) -> Option<Vec<T>> {
        self.words().iter().find(|&&word| word != 0)?;
        let transposed = self.transposed();
        Some(write_table(Strips::new(self.shape(), STRIP), row_len, |rows, table| {
            let mut columns = Columns::new(self, &transposed, rows.start);
            let mut envelope = Envelope::new(self.shape(), metric);
            dispatch(
                #[inline(always)]
                |_| {
                    for row in rows {
                        let (downs, rights) = envelope.offsets(columns.next_row());
                        write_row(row, downs, rights, table);
                    }
                },
            );
        }))
    }
}
