//! A value for each cell, at a cost in proportion to the cells that are written.
//!
//! It starts as a hash map, and becomes an array once the search has paid for one.

use alloc::vec::Vec;
use core::mem;

use super::hash_map::HashMap;
use crate::Shape;
use crate::machine::prefer_huge_pages;
use crate::shape::narrow;

/// How many cells a search may visit before it does better to fill an array for the whole grid.
pub(super) fn sparse_limit(shape: Shape) -> usize {
    (shape.area() / 256).saturating_sub(16)
}

/// Cells are named by their index in raster order.
#[derive(Clone)]
pub(super) struct CellMap<T> {
    shape: Shape,
    /// The value of a cell that has not been written.
    blank: T,
    /// Empty until `dense` takes over, and `dense` is empty before.
    sparse: HashMap<u32, T>,
    dense: Vec<T>,
}

impl<T: Copy> CellMap<T> {
    pub(super) fn new(shape: Shape, blank: T) -> Self {
        Self { shape, blank, sparse: HashMap::new(), dense: Vec::new() }
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> &T {
        self.dense.get(index).unwrap_or_else(|| self.get_sparse(index))
    }

    #[inline]
    pub(super) fn get_mut(&mut self, index: usize) -> &mut T {
        if index < self.dense.len() { &mut self.dense[index] } else { self.get_sparse_mut(index) }
    }

    /// Every cell that has been written, and perhaps blank ones, in no fixed order.
    pub(super) fn iter(&self) -> impl Iterator<Item = (usize, T)> {
        let sparse = self.sparse.iter().map(|&(index, value)| (index as usize, value));
        self.dense.iter().copied().enumerate().chain(sparse)
    }

    // These two stay out of line, so that the loop of a long search is small.
    #[inline(never)]
    fn get_sparse(&self, index: usize) -> &T {
        self.sparse.get(&narrow(index)).unwrap_or(&self.blank)
    }

    #[inline(never)]
    fn get_sparse_mut(&mut self, index: usize) -> &mut T {
        if self.sparse.len() < sparse_limit(self.shape) {
            return self.sparse.get_or_insert_with(narrow(index), || self.blank);
        }
        self.dense = Vec::with_capacity(self.shape.area());
        prefer_huge_pages(&mut self.dense);
        self.dense.resize(self.shape.area(), self.blank);
        for &(index, value) in mem::replace(&mut self.sparse, HashMap::new()).iter() {
            self.dense[index as usize] = value;
        }
        &mut self.dense[index]
    }
}
