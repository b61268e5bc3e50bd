//! Between one cell a value and one cell a bit.
//!
//! Both ways go through 64 flag bytes. Testing or choosing cells against an array of bytes is a
//! loop that the compiler turns into vector code for any small cell type; the flags then become
//! bits many at a time, and eight bits become flags by one look-up.

use alloc::vec::Vec;
use core::mem;

use super::{WORD, set_bits};
use crate::core::error::check_length;
use crate::core::machine::gather_bits;
use crate::core::{BitGrid, Error, Grid, Offset, Shape};

/// # Masks
impl<T> Grid<T> {
    /// The mask of the cells that pass `test`, which is called in raster order.
    pub fn mask(&self, test: impl FnMut(&T) -> bool) -> BitGrid {
        pack(self.shape(), self.as_slice(), test)
    }
}

/// # To and from other forms
impl BitGrid {
    /// The mask of the bytes that are not 0, from one byte a cell in raster order.
    ///
    /// # Errors
    /// [`Error::TooLarge`], or [`Error::WrongLength`] unless there are `rows * cols` bytes.
    pub fn from_bytes(rows: usize, cols: usize, bytes: &[u8]) -> Result<Self, Error> {
        Self::from_slice(rows, cols, bytes, |&byte| byte != 0)
    }

    /// The mask of the `cells`, borrowed and in raster order, that pass `test`. It is
    /// [`Grid::mask`] for a buffer that is not yours, such as an image's.
    ///
    /// ```
    /// use grid_kit::BitGrid;
    ///
    /// let ink = BitGrid::from_slice(2, 2, &[0_u8, 200, 255, 90], |&grey| grey < 128)?;
    /// assert_eq!(ink.to_string(), "#.\n.#");
    /// # Ok::<(), grid_kit::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::TooLarge`], or [`Error::WrongLength`] unless there are `rows * cols` cells.
    pub fn from_slice<T>(
        rows: usize,
        cols: usize,
        cells: &[T],
        test: impl FnMut(&T) -> bool,
    ) -> Result<Self, Error> {
        let shape = Shape::new(rows, cols)?;
        check_length(shape.area(), cells.len())?;
        Ok(pack(shape, cells, test))
    }

    /// The smallest mask that holds signed `(row, col)` points, and the point at its top left.
    ///
    /// ```
    /// use grid_kit::{BitGrid, Offset};
    ///
    /// let (mask, top_left) = BitGrid::from_points([(-1, -2), (0, 0)])?;
    /// assert_eq!(mask.to_string(), "#..\n..#");
    /// assert_eq!(top_left, Offset::new(-1, -2));
    /// # Ok::<(), grid_kit::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::TooLarge`] if the points are too far apart.
    pub fn from_points(
        points: impl IntoIterator<Item = impl Into<Offset>>,
    ) -> Result<(Self, Offset), Error> {
        let points: Vec<Offset> = points.into_iter().map(Into::into).collect();
        let span = |along: fn(&Offset) -> isize| {
            let ends = points.iter().map(along).min().zip(points.iter().map(along).max());
            ends.map_or((0, 0), |(least, most)| (least, most.abs_diff(least).saturating_add(1)))
        };
        let ((top, rows), (left, cols)) = (span(|point| point.rows), span(|point| point.cols));
        Shape::new(rows, cols)?;
        let mut mask = Self::new(rows, cols);
        for point in points {
            mask.set((point.rows.abs_diff(top), point.cols.abs_diff(left)), true);
        }
        Ok((mask, Offset::new(top, left)))
    }

    /// One byte a cell in raster order: 1 where it is set and 0 elsewhere.
    #[must_use]
    pub fn to_bytes(&self) -> Vec<u8> {
        self.to_grid(0, 1).into_vec()
    }

    /// A grid with `on` at each set cell and `off` elsewhere.
    pub fn to_grid<T: Clone>(&self, off: T, on: T) -> Grid<T> {
        let mut grid = Grid::new(self.rows(), self.cols(), off);
        self.paint(&mut grid, on);
        grid
    }

    /// Writes `value` to `grid` wherever this mask is set.
    ///
    /// # Panics
    /// If the shapes differ.
    #[track_caller]
    pub fn paint<T: Clone>(&self, grid: &mut Grid<T>, value: T) {
        assert!(
            self.shape == grid.shape(),
            "the mask is {}, the grid {}",
            self.shape,
            grid.shape()
        );
        for (row, cells) in grid.iter_rows_mut().enumerate() {
            paint_row(self.row_words(row), cells, &value);
        }
    }
}

fn pack<T>(shape: Shape, cells: &[T], mut test: impl FnMut(&T) -> bool) -> BitGrid {
    let mut words = Vec::with_capacity(shape.rows() * shape.cols().div_ceil(WORD));
    for row in cells.chunks(shape.cols().max(1)) {
        let (whole, rest) = row.as_chunks::<WORD>();
        words.extend(whole.iter().map(|cells| pack_word(cells, &mut test)));
        if !rest.is_empty() {
            words.push(pack_word(rest, &mut test));
        }
    }
    BitGrid { shape, words }
}

/// Writes one bit for each flag.
#[inline(always)]
pub(crate) fn pack_row(flags: &[bool], words: &mut [u64]) {
    let (whole, rest) = flags.as_chunks::<WORD>();
    for (word, flags) in words.iter_mut().zip(whole) {
        *word = pack_word(flags, &mut |&flag| flag);
    }
    if let Some(last) = words.get_mut(whole.len()) {
        *last = pack_word(rest, &mut |&flag| flag);
    }
}

#[inline]
pub(crate) fn pack_word<T>(cells: &[T], test: &mut impl FnMut(&T) -> bool) -> u64 {
    let mut flags = [0; WORD];
    for (flag, cell) in flags.iter_mut().zip(cells) {
        *flag = u8::from(test(cell)).wrapping_neg();
    }
    gather_bits(&flags)
}

/// Writes `value` to the cells whose bits are set.
#[inline]
pub(crate) fn paint_row<T: Clone>(words: &[u64], cells: &mut [T], value: &T) {
    // Rewriting the cells that stay takes no branch, but only pays where a clone is a small copy.
    let plain = !mem::needs_drop::<T>() && size_of::<T>() <= 4;
    for (cells, &word) in cells.chunks_mut(WORD).zip(words).filter(|&(_, &word)| word != 0) {
        match cells.first_chunk_mut::<WORD>() {
            Some(cells) if word == !0 => cells.fill(value.clone()),
            Some(cells) if plain => {
                let flags = word.to_le_bytes().map(flags);
                for (cell, &flag) in cells.iter_mut().zip(flags.as_flattened()) {
                    let (old, new) = (cell.clone(), value.clone());
                    *cell = core::hint::select_unpredictable(flag != 0, new, old);
                }
            }
            _ => set_bits(word).for_each(|bit| cells[bit].clone_from(value)),
        }
    }
}

/// The bits of `byte` as eight flags, lowest first.
#[inline]
pub(crate) fn flags(byte: u8) -> [u8; 8] {
    FLAGS[usize::from(byte)]
}

static FLAGS: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let (byte, bit) = (index / 8, index % 8);
        table[byte][bit] = (byte >> bit & 1 == 1) as u8;
        index += 1;
    }
    table
};
