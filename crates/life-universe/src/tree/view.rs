//! Cells out of the tree: as runs in reading order, or as a window of bits.
//!
//! Big integers are needed only on the way down to the few squares that touch the area of interest.
//! Below those, coordinates count from that area's corner and fit a machine integer.

use std::rc::Rc;

use grid_kit::{BitGrid, Shape};
use itertools::Itertools;
use num_bigint::{BigInt, BigUint};

use super::Tree;
use super::leaf::{self, LEAF_LEVEL, SIDE};
use super::store::{EMPTY, Id};
use crate::Error;
use crate::bounds::{Bounds, Point};

/// The most leaves whose cells are listed one by one.
const MAX_LISTED_LEAVES: u64 = 1 << 22;

/// Live cells side by side, placed from the corner of a box around the pattern.
#[derive(Clone, Copy)]
pub(crate) struct RowRun {
    pub(crate) x: u64,
    pub(crate) y: u64,
    pub(crate) len: u64,
}

/// Squares of one level side by side, each with its `x`, from west to east.
pub(crate) struct Strip {
    level: u32,
    pub(crate) y: i128,
    pub(crate) squares: Vec<(i128, Id)>,
}

impl Tree {
    /// The non-empty squares of `level`, or the root if that is smaller, that touch `area`. Each has
    /// its offset from the area's corner.
    fn touching(&self, area: &Bounds, level: u32) -> Vec<(Point, Id)> {
        let [left, top] = self.corner();
        let extent = [&area.width, &area.height].map(|side| BigInt::from(side.clone()));
        let touches = |(at, id): &(Point, Id), side: &BigInt| {
            *id != EMPTY && (0..2).all(|i| at[i] < extent[i] && &at[i] + side > BigInt::ZERO)
        };
        let mut squares = vec![([left - &area.left, top - &area.top], self.root)];
        squares.retain(|root| touches(root, &(BigInt::ONE << self.level)));
        for level in (level..self.level).rev() {
            let side = &(BigInt::ONE << level);
            let quarters = |([x, y], id): (Point, Id)| {
                let at = move |place: u8| [&x + side * (place & 1), &y + side * (place >> 1)];
                (0..4).map(at).zip(self.store.children(id))
            };
            squares = squares.into_iter().flat_map(quarters).filter(|s| touches(s, side)).collect();
        }
        squares
    }

    /// Every non-empty leaf, in strips from north to south, placed from the corner of `bounds`:
    /// a box around the pattern, whose sides must be at most 2^64.
    pub(crate) fn strips(&self, bounds: &Bounds) -> impl Iterator<Item = Strip> + use<'_> {
        let level = self.level.min(u64::BITS);
        let small = |at: BigInt| i128::try_from(at).expect("the square touches the box");
        let tops = self.touching(bounds, level).into_iter().map(|([x, y], id)| Strip {
            level,
            y: small(y),
            squares: vec![(small(x), id)],
        });
        let by_row = tops.sorted_by_key(|strip| (-strip.y, strip.squares[0].0));
        let mut pending = by_row
            .coalesce(|mut west, east| {
                if west.y != east.y {
                    return Err((west, east));
                }
                west.squares.extend(east.squares);
                Ok(west)
            })
            .collect_vec();
        std::iter::from_fn(move || {
            loop {
                let strip = pending.pop()?;
                if strip.level == LEAF_LEVEL {
                    return Some(strip);
                }
                let halves = [self.half(&strip, true), self.half(&strip, false)];
                pending.extend(halves.into_iter().filter(|half| !half.squares.is_empty()));
            }
        })
    }

    fn half(&self, strip: &Strip, south: bool) -> Strip {
        let (level, first) = (strip.level - 1, 2 * usize::from(south));
        let pair = |&(x, id): &(i128, Id)| {
            let quad = self.store.children(id);
            [(x, quad[first]), (x + (1 << level), quad[first + 1])]
        };
        let squares = strip.squares.iter().flat_map(pair).filter(|&(_, id)| id != EMPTY).collect();
        Strip { level, y: strip.y + (i128::from(south) << level), squares }
    }

    /// The longest runs, in reading order. `bounds` is as for [`Self::strips`].
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "inside the box")]
    pub(crate) fn runs(
        &self,
        bounds: &Bounds,
    ) -> Result<impl Iterator<Item = RowRun> + use<'_>, Error> {
        if self.leaf_count() > MAX_LISTED_LEAVES {
            return Err(Error::TooLarge(
                "the pattern fills more than 2^22 squares of 32 x 32, too many to list cell by \
                 cell; macrocell (.mc) can hold it",
            ));
        }
        let rows = self
            .strips(bounds)
            .map(Rc::new)
            .flat_map(|strip| (0..SIDE).map(move |row| (Rc::clone(&strip), row)));
        let pieces = rows.flat_map(move |(strip, row)| {
            (0..strip.squares.len()).flat_map(move |index| {
                let ((x, id), y) = (strip.squares[index], strip.y + row as i128);
                leaf::runs(self.store.leaf(id)[row]).map(move |(start, len)| RowRun {
                    x: (x + i128::from(start)) as u64,
                    y: y as u64,
                    len: len.into(),
                })
            })
        });
        Ok(pieces.coalesce(|a, b| {
            let meet = a.y == b.y && a.x + a.len == b.x;
            if meet { Ok(RowRun { len: a.len + b.len, ..a }) } else { Err((a, b)) }
        }))
    }

    /// A picture from `[left, top]`, with a bit for each square of `2^zoom` cells a side.
    pub(crate) fn window(&self, [left, top]: Point, shape: Shape, zoom: u32) -> BitGrid {
        let [width, height] = [shape.cols(), shape.rows()].map(|side| BigUint::from(side) << zoom);
        let area = Bounds { left, top, width, height };
        let mut bits = BitGrid::new(shape.rows(), shape.cols());
        if shape.is_empty() {
            return bits;
        }
        // Sides are at most 2^30 bits, so few squares of this level touch the area.
        let level = self.level.min(zoom + 30);
        let unit = if zoom < LEAF_LEVEL { 0 } else { zoom };
        bits.edit_words(|words| {
            let mut painter = Painter { tree: self, words, shape, zoom, unit };
            for (at, id) in self.touching(&area, level) {
                let [x, y] = at.map(|at| i64::try_from(at >> unit).expect("it touches the area"));
                painter.square(id, level, x, y);
            }
        });
        bits
    }
}

struct Painter<'a> {
    tree: &'a Tree,
    words: &'a mut [u64],
    shape: Shape,
    zoom: u32,
    /// Coordinates count squares of this level: cells, unless a bit covers whole leaves.
    unit: u32,
}

impl Painter<'_> {
    fn square(&mut self, id: Id, level: u32, x: i64, y: i64) {
        let side = 1 << level.saturating_sub(self.unit);
        let (first_col, first_row) = (self.bit(x.max(0)), self.bit(y.max(0)));
        // A whole square is rounded to the bit that holds its corner, which may be just outside.
        let slack = i64::from(self.unit > 0);
        let is_before = x.min(y) + side + slack <= 0;
        if id == EMPTY || is_before || !self.shape.contains((first_row, first_col)) {
            return;
        }
        if level <= self.unit {
            self.set(first_row, first_col, 1);
        } else if level == LEAF_LEVEL {
            let cut = u32::try_from(-x).unwrap_or(0);
            for (y, &row) in (y..).zip(self.tree.store.leaf(id)).filter(|&(y, _)| y >= 0) {
                self.leaf_row(x.max(0), y, row >> cut);
            }
        } else {
            for (place, child) in (0..4).zip(self.tree.store.children(id)) {
                self.square(
                    child,
                    level - 1,
                    x + side / 2 * (place & 1),
                    y + side / 2 * (place >> 1),
                );
            }
        }
    }

    fn leaf_row(&mut self, x: i64, y: i64, cells: u32) {
        if self.zoom == 0 {
            return self.set(self.bit(y), self.bit(x), cells);
        }
        for (start, len) in leaf::runs(cells) {
            let [first, last] = [start, start + len - 1].map(|at| self.bit(x + i64::from(at)));
            self.set(self.bit(y), first, u32::MAX >> (31 - (last - first)));
        }
    }

    /// The row or column that shows a coordinate.
    fn bit(&self, at: i64) -> usize {
        usize::try_from(at >> (self.zoom - self.unit)).unwrap_or(usize::MAX)
    }

    /// Sets `bits` from a column eastwards, as far as they fall in the window's words.
    #[expect(clippy::cast_possible_truncation, reason = "splits into two words")]
    fn set(&mut self, row: usize, col: usize, bits: u32) {
        if self.shape.contains((row, col)) {
            let width = self.shape.cols().div_ceil(64);
            let wide = u128::from(bits) << (col % 64);
            let words = &mut self.words[row * width + col / 64..(row + 1) * width];
            for (word, part) in words.iter_mut().zip([wide as u64, (wide >> 64) as u64]) {
                *word |= part;
            }
        }
    }
}
