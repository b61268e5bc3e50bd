//! Queries on cells that are held as plain words, as tiles and boards hold them.

use std::ops::{Bound, Range, RangeBounds};

use grid_kit::{BitGrid, Shape, dispatch};
use num_bigint::{BigInt, Sign};

use crate::bounds::{Bounds, Point, Ranges};
use crate::error::Full;
use crate::tree::Tree;
use crate::tree::canvas::Canvas;

/// Ranges of x and of y.
pub(crate) type Area = [Range<i64>; 2];

const EVERYWHERE: Area = [i64::MIN..i64::MAX, i64::MIN..i64::MAX];

/// Cells that can be listed as *patches*. A patch is 64 cells wide and a few rows high, a word a row, and is
/// placed by the `[x, y]` of its top-left cell from the origin. No two patches share a live cell.
pub(crate) trait Patches {
    fn origin(&self) -> &Point;

    fn get(&self, at: [i64; 2]) -> bool;

    /// Visits at least the patches that touch `area`.
    fn each_patch(&self, area: &Area, visit: &mut dyn FnMut([i64; 2], &[u64]));

    /// A cell's place, unless it is too far from the origin to have one.
    fn locate(&self, cell: &Point) -> Option<[i64; 2]> {
        let along = |axis: usize| {
            i64::try_from(&cell[axis] - &self.origin()[axis])
                .ok()
                .filter(|at| at.unsigned_abs() < 1 << 61)
        };
        Some([along(0)?, along(1)?])
    }

    /// The places of the cells in these ranges of x and y.
    fn area(&self, ranges: &Ranges) -> Area {
        [0, 1].map(|axis| {
            let place = |at: i64, past: u8| {
                let place = at - &self.origin()[axis] + past;
                i64::try_from(&place).unwrap_or(if place.sign() == Sign::Minus {
                    i64::MIN
                } else {
                    i64::MAX
                })
            };
            let start = match ranges[axis].start_bound() {
                Bound::Included(&at) => place(at, 0),
                Bound::Excluded(&at) => place(at, 1),
                Bound::Unbounded => i64::MIN,
            };
            start..match ranges[axis].end_bound() {
                Bound::Included(&at) => place(at, 1),
                Bound::Excluded(&at) => place(at, 0),
                Bound::Unbounded => i64::MAX,
            }
        })
    }

    fn population(&self) -> u64 {
        let mut population = 0;
        self.each_patch(&EVERYWHERE, &mut |_, rows| {
            population += dispatch(
                #[inline(always)]
                |_| rows.iter().map(|row| u64::from(row.count_ones())).sum::<u64>(),
            );
        });
        population
    }

    fn bounds(&self) -> Option<Bounds> {
        let (mut first, mut last) = ([i64::MAX; 2], [i64::MIN; 2]);
        self.each_patch(&EVERYWHERE, &mut |[x, y], rows| {
            // A patch that is within the box so far cannot widen it.
            let end = y.saturating_add_unsigned(rows.len() as u64);
            if first[0] <= x && x + 63 <= last[0] && first[1] <= y && end - 1 <= last[1] {
                return;
            }
            let columns = rows.iter().fold(0, |columns, row| columns | row);
            if columns != 0 {
                let live = || (y..).zip(rows).filter(|&(_, &row)| row != 0).map(|(y, _)| y);
                let (top, bottom) = (live().next().unwrap_or(y), live().last().unwrap_or(y));
                first = [first[0].min(x + i64::from(columns.trailing_zeros())), first[1].min(top)];
                last = [last[0].max(x + i64::from(columns.ilog2())), last[1].max(bottom)];
            }
        });
        let [left, top] = [0, 1].map(|axis| &self.origin()[axis] + first[axis]);
        let side = |axis: usize| (last[axis].abs_diff(first[axis]) + 1).into();
        (first[0] <= last[0]).then(|| Bounds { left, top, width: side(0), height: side(1) })
    }

    /// A picture from `corner`, with a bit for each square of `2^zoom` cells a side.
    fn window(&self, corner: &Point, shape: Shape, zoom: u32) -> BitGrid {
        /// At this zoom the whole pattern is within one bit. A larger zoom is reduced to it, so that sums fit `i128`.
        const COARSEST: u32 = 80;
        let mut bits = BitGrid::new(shape.rows(), shape.cols());
        let (excess, zoom) = (zoom.saturating_sub(COARSEST), zoom.min(COARSEST));
        let shift = |axis: usize| {
            let shift: BigInt = &self.origin()[axis] - &corner[axis];
            // Rounding must not move the pattern out of the square that holds its origin.
            let shift = if excess > 0 {
                (shift >> (zoom + excess) << zoom) + (1_i128 << (zoom - 1))
            } else {
                shift
            };
            i128::try_from(shift).ok().filter(|shift| shift.unsigned_abs() < 1 << 120)
        };
        let Some((dx, dy)) = shift(0).zip(shift(1)) else { return bits };
        let [width, height] = [shape.cols(), shape.rows()].map(|side| (side as i128) << zoom);
        let nearest =
            |at: i128| i64::try_from(at).unwrap_or(if at < 0 { i64::MIN } else { i64::MAX });
        let area = [nearest(-dx)..nearest(width - dx), nearest(-dy)..nearest(height - dy)];
        let stride = bits.words_per_row();
        bits.edit_words(|words| {
            self.each_patch(&area, &mut |[x, y], rows| {
                for (y, &cells) in (i128::from(y) + dy..)
                    .zip(rows)
                    .filter(|&(y, &cells)| cells != 0 && (0..height).contains(&y))
                {
                    let row = usize::try_from(y >> zoom).expect("it is in the window");
                    paint(&mut words[row * stride..][..stride], i128::from(x) + dx, cells, zoom);
                }
            });
        });
        bits
    }

    fn pack(&self, max_memory: usize) -> Result<Tree, Full> {
        let (mut canvas, mut outcome) = (Canvas::new(max_memory), Ok(()));
        self.each_patch(&EVERYWHERE, &mut |[x, y], rows| {
            outcome = outcome.and_then(|()| canvas.paste(x.into(), y.into(), rows));
        });
        outcome.and_then(|()| canvas.finish(self.origin().clone()))
    }

    /// [`pack`](Self::pack) for the cells of `area` alone, in time that follows its size.
    fn pack_area(&self, area: &Area, max_memory: usize) -> Result<Tree, Full> {
        let (mut canvas, mut outcome) = (Canvas::new(max_memory), Ok(()));
        let mut inside = Vec::new();
        self.each_patch(area, &mut |corner @ [x, y], rows| {
            inside.clear();
            inside.extend(rows.iter().zip(masks(area, corner)).map(|(row, mask)| row & mask));
            outcome = outcome.and_then(|()| canvas.paste(x.into(), y.into(), &inside));
        });
        outcome.and_then(|()| canvas.finish(self.origin().clone()))
    }
}

/// For each row of the patch with this top-left cell, the bits that are in `area`.
pub(super) fn masks([across, down]: &Area, [x, y]: [i64; 2]) -> impl Iterator<Item = u64> {
    let columns = columns(across, x);
    (y..).map(move |y| if down.contains(&y) { columns } else { 0 })
}

/// The bits of the word from column `x` on that are in `across`.
pub(super) fn columns(across: &Range<i64>, x: i64) -> u64 {
    let from = |at: i64| {
        u64::MAX.unbounded_shl(u32::try_from(at.saturating_sub(x).max(0)).unwrap_or(u32::MAX))
    };
    from(across.start) & !from(across.end)
}

/// Draws 64 cells from column `x` on one row of a picture, as far as they fall on it.
#[expect(clippy::cast_possible_truncation, reason = "takes low bits")]
pub(super) fn paint(row: &mut [u64], x: i128, mut cells: u64, zoom: u32) {
    let mut set = |word: i128, bits: u64| {
        if let Some(word) = usize::try_from(word).ok().and_then(|word| row.get_mut(word)) {
            *word |= bits;
        }
    };
    if zoom == 0 {
        let wide = u128::from(cells) << (x & 63);
        set(x >> 6, wide as u64);
        return set((x >> 6) + 1, (wide >> 64) as u64);
    }
    while cells != 0 {
        let col = (x + i128::from(cells.trailing_zeros())) >> zoom;
        set(col >> 6, 1 << (col & 63));
        // On to the cells of the next square.
        cells &= (u128::MAX << (((col + 1) << zoom) - x).min(64)) as u64;
    }
}
