//! [`Grid`]: making one, taking it apart, and reaching a cell.

mod iter;
mod shaping;
mod text;

use alloc::vec;
use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

pub(crate) use self::text::write_cells;
use crate::core::error::check_length;
use crate::core::word::indices_where;
use crate::core::{Error, Moves, Neighbours, Offset, Pos, Shape, or_panic};

/// A rectangle of cells, stored row by row in one buffer.
///
/// Index it with a [`Pos`] or a `(row, col)` pair. Two grids are equal when their shapes and their
/// cells are.
///
/// ```
/// use grid_kit::{Grid, Pos};
///
/// let mut grid = Grid::from_rows([[1, 2, 3], [4, 5, 6]])?;
/// grid[(1, 0)] = 9;
/// assert_eq!(grid.find(&9), Some(Pos::new(1, 0)));
/// assert_eq!(grid.get((0, 3)), None);
/// assert_eq!(grid.to_string(), "123\n956");
/// # Ok::<(), grid_kit::Error>(())
/// ```
#[doc(alias = "matrix", alias = "Array2", alias = "2D array")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    shape: Shape,
    cells: Vec<T>,
}

/// # Building
impl<T> Grid<T> {
    /// A grid with `value` in every cell.
    ///
    /// # Panics
    /// Past [`Shape::MAX_CELLS`]. Check a size that you do not trust with [`Shape::new`].
    #[track_caller]
    pub fn new(rows: usize, cols: usize, value: T) -> Self
    where
        T: Clone,
    {
        let shape = or_panic(Shape::new(rows, cols));
        Self { shape, cells: vec![value; shape.area()] }
    }

    /// A grid of `cell(pos)`, called in raster order.
    ///
    /// # Panics
    /// Past [`Shape::MAX_CELLS`].
    #[inline]
    #[track_caller]
    pub fn from_fn(rows: usize, cols: usize, mut cell: impl FnMut(Pos) -> T) -> Self {
        let shape = or_panic(Shape::new(rows, cols));
        let mut cells = Vec::with_capacity(shape.area());
        for row in 0..rows {
            let cell = &mut cell;
            cells.extend((0..cols).map(move |col| cell(Pos::new(row, col))));
        }
        Self { shape, cells }
    }

    /// Takes over `cells`, which are in raster order.
    ///
    /// # Errors
    /// [`Error::TooLarge`], or [`Error::WrongLength`] unless there are `rows * cols` cells.
    pub fn from_vec(rows: usize, cols: usize, cells: Vec<T>) -> Result<Self, Error> {
        let shape = Shape::new(rows, cols)?;
        check_length(shape.area(), cells.len())?;
        Ok(Self { shape, cells })
    }

    /// A grid from nested `Vec`s, arrays or iterators.
    ///
    /// # Errors
    /// [`Error::RaggedRow`] for the first row that is not as long as row 0, or [`Error::TooLarge`].
    pub fn from_rows(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>,
    ) -> Result<Self, Error> {
        let mut grid = Self::default();
        for (row, cells) in rows.into_iter().enumerate() {
            grid.cells.extend(cells);
            let (expected, found) = (grid.cols(), grid.cells.len() - grid.shape.area());
            if row > 0 && found != expected {
                return Err(Error::RaggedRow { row, expected, found });
            }
            grid.shape = Shape::new(row + 1, found)?;
        }
        Ok(grid)
    }

    pub(crate) fn from_parts(shape: Shape, cells: Vec<T>) -> Self {
        debug_assert_eq!(shape.area(), cells.len());
        Self { shape, cells }
    }

    /// A grid of the same shape, with `change` applied to each cell.
    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { shape: self.shape, cells: self.cells.iter().map(change).collect() }
    }

    /// The cells in raster order.
    #[must_use]
    pub fn into_vec(self) -> Vec<T> {
        self.cells
    }

    /// One `Vec` for each row.
    #[must_use]
    pub fn into_rows(self) -> Vec<Vec<T>> {
        let mut cells = self.cells.into_iter();
        (0..self.shape.rows()).map(|_| cells.by_ref().take(self.shape.cols()).collect()).collect()
    }
}

/// # Reaching cells
impl<T> Grid<T> {
    /// The size.
    #[must_use]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The number of rows.
    #[must_use]
    pub fn rows(&self) -> usize {
        self.shape.rows()
    }

    /// The number of columns.
    #[must_use]
    pub fn cols(&self) -> usize {
        self.shape.cols()
    }

    /// The cell at `pos`, if there is one. The position may be signed, as in `grid.get((-1, 0))`.
    #[inline]
    pub fn get(&self, pos: impl TryInto<Pos>) -> Option<&T> {
        self.shape.cell(pos).map(|pos| &self[pos])
    }

    /// The cell at `pos`, if there is one, to change.
    #[inline]
    pub fn get_mut(&mut self, pos: impl TryInto<Pos>) -> Option<&mut T> {
        self.shape.cell(pos).map(|pos| &mut self[pos])
    }

    /// Exchanges two cells.
    ///
    /// # Panics
    /// If either is outside the grid.
    #[inline]
    #[track_caller]
    pub fn swap(&mut self, a: impl Into<Pos>, b: impl Into<Pos>) {
        self.cells.swap(self.shape.index_of(a), self.shape.index_of(b));
    }

    /// Writes `value` to every cell.
    pub fn fill(&mut self, value: T)
    where
        T: Clone,
    {
        self.cells.fill(value);
    }

    /// The cells in raster order.
    #[must_use]
    pub fn as_slice(&self) -> &[T] {
        &self.cells
    }

    /// The cells in raster order, to change.
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.cells
    }

    /// The place of the first cell, in raster order, that equals `value`.
    pub fn find(&self, value: &T) -> Option<Pos>
    where
        T: PartialEq,
    {
        self.position(|cell| cell == value)
    }

    /// The place of every cell that equals `value`, in raster order.
    #[doc(alias = "positions_of")]
    pub fn find_all(&self, value: &T) -> impl Iterator<Item = Pos> + Clone
    where
        T: PartialEq,
    {
        indices_where(&self.cells, move |cell| cell == value).map(self.shape.pos_of_rising())
    }

    /// The place of the first cell, in raster order, that passes `test`.
    pub fn position(&self, test: impl FnMut(&T) -> bool) -> Option<Pos> {
        self.cells.iter().position(test).map(|index| self.shape.pos_of(index))
    }

    /// The place one [`Offset`] or [`Dir`](crate::Dir) from `pos`, if it is on the grid.
    #[inline]
    pub fn step(&self, pos: impl Into<Pos>, by: impl Into<Offset>) -> Option<Pos> {
        self.shape.step(pos, by)
    }

    /// The places next to `pos`, as [`Shape::neighbours`] gives them. The grid is not borrowed.
    ///
    /// # Panics
    /// If `pos` is outside the grid.
    #[inline]
    #[track_caller]
    pub fn neighbours(&self, pos: impl Into<Pos>, moves: impl Into<Moves>) -> Neighbours {
        self.shape.neighbours(pos, moves)
    }
}

/// The grid of 0 x 0.
impl<T> Default for Grid<T> {
    fn default() -> Self {
        Self { shape: Shape::default(), cells: Vec::new() }
    }
}

/// Panics outside the grid: too large a column never lands in the next row.
impl<T, P: Into<Pos>> Index<P> for Grid<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, pos: P) -> &T {
        &self.cells[self.shape.index_of(pos)]
    }
}

impl<T, P: Into<Pos>> IndexMut<P> for Grid<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, pos: P) -> &mut T {
        &mut self.cells[self.shape.index_of(pos)]
    }
}

/// Arrays cannot be ragged. Panics past [`Shape::MAX_CELLS`].
impl<T, const ROWS: usize, const COLS: usize> From<[[T; COLS]; ROWS]> for Grid<T> {
    fn from(rows: [[T; COLS]; ROWS]) -> Self {
        Self {
            shape: or_panic(Shape::new(ROWS, COLS)),
            cells: rows.into_iter().flatten().collect(),
        }
    }
}
