//! [`Volume`]: the slices of a stack.

use std::slice;

use grid_kit::{BitGrid, Grid};

use crate::error::Result;
use crate::limits;

/// The slices of a stack, from front to back, all of one shape. An image is a volume of one slice.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "stack")]
pub struct Volume<S> {
    slices: Vec<S>,
}

impl Volume<BitGrid> {
    /// From `count` slices that lie one below another, as a decoder leaves them.
    pub(crate) fn of_mask(all: BitGrid, count: usize) -> Self {
        let (rows, cols) = (all.rows() / count, all.cols());
        Self::cut(all, count, |all, slice| all.cropped((slice * rows, 0), rows, cols))
    }
}

impl<T: Clone> Volume<Grid<T>> {
    pub(crate) fn of_grid(all: Grid<T>, count: usize) -> Self {
        let (rows, cols) = (all.rows() / count, all.cols());
        Self::cut(all, count, |all, slice| all.cropped((slice * rows, 0), rows, cols))
    }
}

impl<S> Volume<S> {
    fn cut(all: S, count: usize, slice: impl Fn(&S, usize) -> S) -> Self {
        let slices =
            if count == 1 { vec![all] } else { (0..count).map(|at| slice(&all, at)).collect() };
        Self { slices }
    }

    /// How many slices there are: at least one.
    #[must_use]
    pub fn count(&self) -> usize {
        self.slices.len()
    }

    /// The slices.
    pub fn iter(&self) -> slice::Iter<'_, S> {
        self.slices.iter()
    }

    /// The first slice.
    #[must_use]
    pub fn front(&self) -> &S {
        &self.slices[0]
    }

    /// What `change` makes of each slice.
    pub fn map<T>(self, change: impl FnMut(S) -> T) -> Volume<T> {
        Volume { slices: self.slices.into_iter().map(change).collect() }
    }

    /// The only slice.
    ///
    /// # Errors
    /// If there are several.
    pub fn into_image(mut self) -> Result<S> {
        limits::page(None, self.count()).map(|page| self.slices.swap_remove(page))
    }
}

impl<'a, S> IntoIterator for &'a Volume<S> {
    type Item = &'a S;
    type IntoIter = slice::Iter<'a, S>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
