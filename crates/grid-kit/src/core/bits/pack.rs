//! Between one cell a value and one cell a bit.
//!
//! Both ways go through 64 flag bytes. Testing or choosing cells against an array of bytes is a
//! loop that the compiler turns into vector code for any small cell type; the flags then become
//! bits many at a time, and eight bits become flags by one look-up.

use alloc::vec;
use alloc::vec::Vec;
use core::iter::zip;
use core::mem;

use super::{WORD, set_bits, straddling};
use crate::core::error::check_length;
use crate::core::machine::{Cpu, dispatch, flags, prefer_huge_pages};
use crate::core::word::{flag_word, pack_word};
use crate::core::{BitGrid, Error, Grid, Offset, Shape, or_panic};

/// Under this many columns, the part word at the end of each row would take most of the time to pack.
const NARROW: usize = 512;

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
        if cols.is_multiple_of(WORD) {
            return Self::from_slice(rows, cols, bytes, |&byte| byte != 0);
        }
        check_length(Shape::new(rows, cols)?.area(), bytes.len())?;
        let mut mask = Self::new(rows, cols);
        let stride = mask.words_per_row();
        dispatch(
            #[inline(always)]
            |cpu| {
                for (row, words) in mask.words.chunks_exact_mut(stride).enumerate() {
                    // A row's last word is read on into the next row, which is quicker than stopping short.
                    let (whole, rest) = bytes[row * cols..].as_chunks::<WORD>();
                    let pack = |bytes: &[u8]| flag_word(bytes, &mut |&byte| byte != 0);
                    for (word, bytes) in zip(&mut *words, whole) {
                        *word = cpu.gather_bits(&pack(bytes));
                    }
                    if let Some(word) = words.get_mut(whole.len()) {
                        *word = cpu.gather_bits(&pack(rest));
                    }
                    words[stride - 1] &= !0 >> (stride * WORD - cols);
                }
            },
        );
        Ok(mask)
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
        let mut bytes = vec![0; self.shape.area()];
        self.write_bytes(&mut bytes);
        bytes
    }

    /// [`to_bytes`](Self::to_bytes), into a buffer of yours.
    ///
    /// # Panics
    /// Unless there is a byte for each cell.
    #[track_caller]
    pub fn write_bytes(&self, bytes: &mut [u8]) {
        or_panic(check_length(self.shape.area(), bytes.len()));
        for (bytes, words) in bytes.chunks_exact_mut(self.cols().max(1)).zip(self.word_rows()) {
            unpack_row(words, 0, bytes);
        }
    }

    /// A flag for each cell of one mask after another, in raster order. Not part of the stable API.
    #[doc(hidden)]
    #[must_use]
    pub fn to_flags(masks: &[Self]) -> Vec<bool> {
        let len: usize = masks.iter().map(|mask| mask.shape.area()).sum();
        let mut cells = Vec::with_capacity(len + WORD);
        prefer_huge_pages(&mut cells);
        dispatch(
            #[inline(always)]
            |cpu| {
                for mask in masks {
                    let spare = mask.words_per_row() * WORD - mask.cols();
                    let together = if spare == 0 { mask.words.len() } else { mask.words_per_row() };
                    for words in mask.words.chunks(together.max(1)) {
                        cpu.extend_with_flags(&mut cells, words);
                        cells.truncate(cells.len() - spare);
                    }
                }
            },
        );
        cells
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
        let rows = grid.as_mut_slice().chunks_exact_mut(self.cols().max(1)).zip(self.word_rows());
        dispatch(
            #[inline(always)]
            |_| {
                for (cells, words) in rows {
                    paint_row(words, cells, &value);
                }
            },
        );
    }
}

fn pack<T>(shape: Shape, cells: &[T], test: impl FnMut(&T) -> bool) -> BitGrid {
    dispatch(
        #[inline(always)]
        |cpu| pack_rows(cpu, shape, cells, test),
    )
}

#[inline(always)]
fn pack_rows<T>(cpu: Cpu, shape: Shape, cells: &[T], mut test: impl FnMut(&T) -> bool) -> BitGrid {
    let mut mask = BitGrid::new(shape.rows(), shape.cols());
    let is_seamless = shape.cols().is_multiple_of(WORD);
    if shape.cols() >= NARROW || is_seamless {
        // Rows that end where words do are taken as one.
        let together = if is_seamless { cells.len().max(1) } else { shape.cols() };
        for (words, row) in
            zip(mask.words.chunks_mut(together.div_ceil(WORD)), cells.chunks(together))
        {
            let (whole, rest) = row.as_chunks::<WORD>();
            for (word, cells) in zip(&mut *words, whole) {
                *word = cpu.gather_bits(&flag_word(cells, &mut test));
            }
            if let Some(last) = words.get_mut(whole.len()) {
                *last = cpu.gather_bits(&flag_word(rest, &mut test));
            }
        }
        return mask;
    }
    // The cells are packed as one long row, and the bits dealt out. `count` of them are `held` over.
    let (mut chunks, mut held, mut count, mut left) = (cells.chunks(WORD), 0, 0, shape.cols());
    for word in &mut mask.words {
        let (wanted, mut bits) = (left.min(WORD), held);
        if count >= wanted {
            (held, count) = (held >> wanted, count - wanted);
        } else if let Some(cells) = chunks.next() {
            let next = cpu.gather_bits(&flag_word(cells, &mut test));
            bits |= next << count;
            (held, count) = (next >> 1 >> (wanted - count - 1), count + WORD - wanted);
        }
        *word = bits & !0 >> (WORD - wanted);
        left = if left > WORD { left - WORD } else { shape.cols() };
    }
    mask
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

/// Writes a byte, 1 or 0, for each bit of `words` from bit `first` on.
#[inline(always)]
pub(crate) fn unpack_row(words: &[u64], first: usize, bytes: &mut [u8]) {
    let words = &words[first / WORD..];
    for (index, bytes) in bytes.chunks_mut(WORD).enumerate() {
        let next = words.get(index + 1).copied().unwrap_or(0);
        let word = straddling(words[index], next, first % WORD);
        by_eights(word, bytes, |flags, bytes| *bytes = flags, |bit, byte| *byte = bit.into());
    }
}

/// Hands up to 64 `cells` to `eight` with their bits as flags. The last eight may overlap those before
/// them, and fewer than eight go to `one`.
#[inline(always)]
fn by_eights<T>(
    word: u64,
    cells: &mut [T],
    eight: impl Fn([u8; 8], &mut [T; 8]),
    one: impl Fn(bool, &mut T),
) {
    let each = |cells: &mut [T]| {
        for (cells, byte) in cells.as_chunks_mut().0.iter_mut().zip(word.to_le_bytes()) {
            eight(flags(byte), cells);
        }
    };
    let len = cells.len();
    if let Some(cells) = cells.first_chunk_mut::<WORD>() {
        return each(cells);
    }
    each(cells);
    match cells.last_chunk_mut() {
        Some(last) => eight(flags((word >> (len - 8)).to_le_bytes()[0]), last),
        None => cells.iter_mut().zip(0..).for_each(|(cell, bit)| one(word >> bit & 1 == 1, cell)),
    }
}

/// Hands 16 to 64 `cells` to `one` with their bits, some of them twice. It suits cells of 32 bits: in vector
/// code each tests its own bit, with no flags to widen.
#[inline(always)]
fn by_sixteens<T>(word: u64, cells: &mut [T], one: impl Fn(bool, &mut T)) {
    let len = cells.len();
    for first in [0, 16, 32, 48].into_iter().take(len.div_ceil(16)) {
        let first = first.min(len - 16);
        let [low, high, ..] = (word >> first).to_le_bytes();
        let bits = u32::from_le_bytes([low, high, 0, 0]);
        cells[first..][..16]
            .iter_mut()
            .zip(0..)
            .for_each(|(cell, bit)| one(bits & 1 << bit != 0, cell));
    }
}

/// Writes `value` to the cells whose bits are set.
#[inline(always)]
pub(crate) fn paint_row<T: Clone>(words: &[u64], cells: &mut [T], value: &T) {
    // Rewriting the cells that stay takes no branch, but only pays where a clone is a small copy.
    let plain = !mem::needs_drop::<T>() && size_of::<T>() <= 4;
    for (cells, &word) in cells.chunks_mut(WORD).zip(words).filter(|&(_, &word)| word != 0) {
        match cells.first_chunk_mut::<WORD>() {
            Some(cells) if word == !0 => cells.fill(value.clone()),
            _ if plain && word.count_ones() > 2 => {
                // A copy of its own, which the compiler can see that no store changes.
                let value = value.clone();
                let one = |is_set, cell: &mut T| {
                    *cell = core::hint::select_unpredictable(is_set, value.clone(), cell.clone());
                };
                let eight = |flags: [u8; 8], cells: &mut [T; 8]| {
                    flags.into_iter().zip(cells).for_each(|(flag, cell)| one(flag != 0, cell));
                };
                if size_of::<T>() == 4 && cells.len() >= 16 {
                    by_sixteens(word, cells, one);
                } else {
                    by_eights(word, cells, eight, one);
                }
            }
            _ => set_bits(word).for_each(|bit| cells[bit].clone_from(value)),
        }
    }
}
