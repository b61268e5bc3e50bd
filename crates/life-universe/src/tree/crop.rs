//! Copying the part of a pattern that is inside a rectangle, or killing it.
//!
//! On the way down, each square knows which of the rectangle's four edges pass through it. One bit of an edge's
//! coordinate says which quarters it passes through in turn. Equal squares that are cut by the same edges give
//! equal copies, so the time follows the number of distinct squares, however large the rectangle is.

use std::array;
use std::ops::{Bound, RangeBounds};

use foldhash::HashMap;
use num_bigint::BigInt;

use super::leaf::{LEAF_LEVEL, SIDE};
use super::store::{EMPTY, Id, Store};
use super::{Tree, in_leaf};
use crate::bounds::{Point, Ranges};
use crate::error::Full;

/// Whether a square holds the rectangle's first and last column, and its first and last row. With none of them it
/// is wholly inside. `None` is a square that is wholly outside.
type Cuts = Option<[[bool; 2]; 2]>;

impl Tree {
    /// A new tree with the cells of a rectangle.
    pub(crate) fn cropped(&self, ranges: &Ranges) -> Result<Self, Full> {
        let mut copy = Self::empty(self.centre.clone(), self.max_memory)?;
        (copy.root, copy.level) = (self.root, self.level);
        copy.crop(Some(&self.store), ranges)?;
        Ok(copy)
    }

    /// Kills the cells of a rectangle. The squares that it does not touch stay, and so do their results.
    pub(crate) fn clear(&mut self, ranges: &Ranges) -> Result<(), Full> {
        self.make_room()?;
        self.crop(None, ranges)
    }

    /// With a `source`, in which the root is, takes the rectangle from it. With none, removes the rectangle.
    fn crop(&mut self, source: Option<&Store>, [xs, ys]: &Ranges) -> Result<(), Full> {
        let ([left, right], [top, bottom]) = (self.ends(xs, 0), self.ends(ys, 1));
        let cuts = (left <= right && top <= bottom).then_some([[true; 2]; 2]);
        let (root, level, corners) = (self.root, self.level, [[left, top], [right, bottom]]);
        let mut cropper = Cropper { source, target: self, corners, known: HashMap::default() };
        self.root = cropper.square(root, level, cuts)?;
        // A root that is larger than it need be is still right.
        let _ = self.trim();
        Ok(())
    }

    /// The first and last coordinates of `range` that are in the root, counted from its corner.
    fn ends(&self, range: &impl RangeBounds<i64>, axis: usize) -> [BigInt; 2] {
        let (corner, most) = (&self.corner()[axis], (BigInt::ONE << self.level) - 1_u8);
        let offset = |bound: Bound<&i64>, inwards: i8| match bound {
            Bound::Included(&at) => Some(at - corner),
            Bound::Excluded(&at) => Some(at - corner + inwards),
            Bound::Unbounded => None,
        };
        let first = offset(range.start_bound(), 1).unwrap_or_default().max(BigInt::ZERO);
        [first, offset(range.end_bound(), -1).filter(|last| *last < most).unwrap_or(most)]
    }
}

struct Cropper<'a> {
    /// The store to copy the inside from. `None` to keep the outside, which is in `target` already.
    source: Option<&'a Store>,
    target: &'a mut Tree,
    /// The rectangle's top-left and bottom-right cells, from the root's corner.
    corners: [Point; 2],
    known: HashMap<(Id, Cuts), Id>,
}

impl Cropper<'_> {
    fn square(&mut self, id: Id, level: u32, cuts: Cuts) -> Result<Id, Full> {
        match (id, self.source, cuts) {
            (EMPTY, ..)
            | (_, Some(_), None)
            | (_, None, Some([[false, false], [false, false]])) => {
                return Ok(EMPTY);
            }
            (_, None, None) => return Ok(id),
            _ => {}
        }
        if let Some(&copy) = self.known.get(&(id, cuts)) {
            return Ok(copy);
        }
        self.target.check_memory()?;
        let copy = if level == LEAF_LEVEL {
            self.leaf(id, cuts)?
        } else {
            let mut quad = self.source.unwrap_or(&self.target.store).children(id);
            for (place, child) in quad.iter_mut().enumerate() {
                let cuts = cuts.and_then(|cuts| self.cuts_of_quarter(cuts, place, level - 1));
                *child = self.square(*child, level - 1, cuts)?;
            }
            self.target.store.join(quad)?
        };
        self.known.try_reserve(1).map_err(|_| Full)?;
        self.known.insert((id, cuts), copy);
        Ok(copy)
    }

    fn cuts_of_quarter(&self, mut cuts: [[bool; 2]; 2], place: usize, level: u32) -> Cuts {
        for (axis, [has_first, has_last]) in cuts.iter_mut().enumerate() {
            // Which half the quarter is in along this axis, and which halves the two edges are in.
            let half = place >> axis & 1;
            let [first, last] = self.corners.each_ref().map(|at| at[axis].bit(level.into()).into());
            if *has_first && half < first || *has_last && half > last {
                return None;
            }
            *has_first &= half == first;
            *has_last &= half == last;
        }
        Some(cuts)
    }

    fn leaf(&mut self, id: Id, cuts: Cuts) -> Result<Id, Full> {
        let mut leaf = *self.source.unwrap_or(&self.target.store).leaf(id);
        if let Some(cuts) = cuts {
            let [first, last] = self.corners.each_ref().map(in_leaf);
            let [columns, rows] = array::from_fn(|axis| {
                let from = if cuts[axis][0] { u32::MAX << first[axis] } else { u32::MAX };
                from & u32::MAX >> if cuts[axis][1] { SIDE - 1 - last[axis] } else { 0 }
            });
            for (y, row) in leaf.iter_mut().enumerate() {
                let inside = if rows >> y & 1 == 1 { columns } else { 0 };
                *row &= if self.source.is_some() { inside } else { !inside };
            }
        }
        self.target.store.add_leaf(&leaf)
    }
}
