//! Places and boxes on a plane of any size.

use std::fmt;
use std::ops::Bound;

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};

/// `[x, y]`
pub(crate) type Point = [BigInt; 2];

/// `[y, x]`, so that a sorted list is in reading order.
pub(crate) type Place = [i64; 2];
/// The largest coordinate of a place, so that `f64` holds it to a small part of a cell.
pub(crate) const FARTHEST: u64 = 1 << 44;

/// The least and the most `y`, and the same of `x`.
pub(crate) fn corners(cells: &[Place]) -> [[i64; 2]; 2] {
    [0, 1].map(|axis| {
        cells.iter().map(|cell| cell[axis]).minmax().into_option().unwrap_or_default().into()
    })
}

/// A rectangle, as the ends of its ranges of x and of y.
pub(crate) type Ranges = [(Bound<i64>, Bound<i64>); 2];

/// A box of cells. `x` grows to the right and `y` downwards.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Bounds {
    /// The least `x`.
    pub left: BigInt,
    /// The least `y`.
    pub top: BigInt,
    /// The number of columns.
    pub width: BigUint,
    /// The number of rows.
    pub height: BigUint,
}

impl Bounds {
    /// The top-left cell.
    pub(crate) fn start(&self) -> Point {
        [self.left.clone(), self.top.clone()]
    }

    /// The cell diagonally past the bottom-right one.
    pub(crate) fn end(&self) -> Point {
        [
            &self.left + BigInt::from(self.width.clone()),
            &self.top + BigInt::from(self.height.clone()),
        ]
    }

    pub(crate) fn moved(self, [dx, dy]: &Point) -> Self {
        Self { left: self.left + dx, top: self.top + dy, ..self }
    }

    pub(crate) fn contains(&self, other: &Self) -> bool {
        (0..2).all(|i| self.start()[i] <= other.start()[i] && other.end()[i] <= self.end()[i])
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} x {} at ({}, {})", self.width, self.height, self.left, self.top)
    }
}
