//! Population and bounds, in time that follows the number of distinct nodes.

use std::convert::Infallible;
use std::fmt;

use num_bigint::{BigInt, BigUint};

use super::leaf::LEAF_LEVEL;
use super::store::EMPTY;
use super::{Folded, Point, Tree};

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

    pub(crate) fn contains(&self, other: &Self) -> bool {
        (0..2).all(|i| self.start()[i] <= other.start()[i] && other.end()[i] <= self.end()[i])
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} x {} at ({}, {})", self.width, self.height, self.left, self.top)
    }
}

impl Tree {
    pub(crate) fn population(&self) -> BigUint {
        let Ok(population) = self.fold::<BigUint, Infallible>(|square| match square {
            Folded::Leaf(leaf) => Ok(leaf.iter().map(|row| row.count_ones()).sum::<u32>().into()),
            Folded::Node { parts, .. } => Ok(parts.into_iter().sum()),
        });
        population
    }

    /// How many leaves have a live cell, counting repeats, or `u64::MAX`.
    pub(crate) fn leaf_count(&self) -> u64 {
        let Ok(count) = self.fold::<u64, Infallible>(|square| match square {
            Folded::Leaf(_) => Ok(1),
            Folded::Node { parts, .. } => Ok(parts.into_iter().fold(0, u64::saturating_add)),
        });
        count
    }

    pub(crate) fn bounds(&self) -> Option<Bounds> {
        (self.root != EMPTY).then(|| {
            let [(left, width), (top, height)] = [0, 1].map(|axis| {
                let (first, last) = (self.extreme(axis, false), self.extreme(axis, true));
                let size = last + 1u8 - &first;
                (&self.corner()[axis] + BigInt::from(first), size)
            });
            Bounds { left, top, width, height }
        })
    }

    /// How far the first or the `last` live cell is from the root's corner along `axis`.
    ///
    /// Finds one bit a level, keeping the distinct squares that touch that side of the pattern.
    fn extreme(&self, axis: usize, last: bool) -> BigUint {
        let mut offset = BigUint::ZERO;
        let mut squares = vec![self.root];
        for level in (LEAF_LEVEL..self.level).rev() {
            let half = |far: bool| {
                let quarters = squares.iter().flat_map(|&id| (0..4).zip(self.store.children(id)));
                quarters
                    .filter(move |&(place, id)| id != EMPTY && (place >> axis & 1 == 1) == far)
                    .map(|(_, id)| id)
            };
            let far = if half(last).next().is_some() { last } else { !last };
            offset.set_bit(level.into(), far);
            squares = half(far).collect();
            squares.sort_unstable();
            squares.dedup();
        }
        let rows = squares.iter().flat_map(|&id| self.store.leaf(id).iter().enumerate());
        let shadow = |(y, &row)| if axis == 0 { row } else { u32::from(row != 0) << y };
        let occupied = rows.map(shadow).fold(0, |all, bits| all | bits);
        offset + if last { occupied.ilog2() } else { occupied.trailing_zeros() }
    }
}
