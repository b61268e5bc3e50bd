//! Choosing the order of a volume's axes, for work that treats them all alike.
//!
//! Each row takes at least a word of 64 bits, and each slice is a mask of its own. So a volume with few columns, such
//! as one whose channels come last, is far quicker with its axes reversed.

use std::iter::zip;

use grid_kit::BitGrid;
use grid_kit_measure::BitVolume;
use pyo3::prelude::*;

use crate::array::{Array, refusal};

#[derive(Clone, Copy)]
pub(crate) enum Axes {
    Given,
    Reversed,
}

impl Axes {
    pub(crate) fn quickest_for(mask: &Array<'_>, structure: &Array<'_>) -> Self {
        match (&mask.shape[..], &structure.shape[..]) {
            (&[depth, _, cols], _) if cols <= 32 && depth >= 4 * cols => Self::Reversed,
            // Once reversed, such a structure lies within a slice, so each slice is done as an image.
            (&[depth, _, _], &[slices, rows, 1]) if depth >= 64 && slices.min(rows) > 1 => {
                Self::Reversed
            }
            _ => Self::Given,
        }
    }

    /// The mask of an array, with its axes in this order.
    pub(crate) fn read(self, array: &Array<'_>) -> PyResult<BitVolume> {
        let (Self::Reversed, &[depth, rows, cols]) = (self, &array.shape[..]) else {
            return array.to_volume();
        };
        if array.is_fortran {
            return array.pack_slices([cols, rows, depth]);
        }
        // A row of this runs through all the slices, at one place in them.
        let places = array.pack(0, depth, rows * cols)?.transposed();
        let slice = |col| stacked(rows, depth, |row| places.row_words(row * cols + col));
        BitVolume::new((0..cols).map(slice).collect()).map_err(refusal)
    }

    /// The items of a volume whose axes are in this order, in the C order of the array that was given.
    pub(crate) fn flags(self, volume: &BitVolume) -> Vec<bool> {
        let ([cols, rows, depth], slices) = (volume.sides(), volume.slices());
        match self {
            Self::Given => BitGrid::to_flags(slices),
            Self::Reversed => {
                let row_at = |place: usize| slices[place % cols].row_words(place / cols);
                BitGrid::to_flags(&[stacked(rows * cols, depth, row_at).transposed()])
            }
        }
    }
}

/// A mask made of rows that others lend it.
fn stacked<'a>(rows: usize, cols: usize, row_at: impl Fn(usize) -> &'a [u64]) -> BitGrid {
    let mut mask = BitGrid::new(rows, cols);
    mask.edit_words(|words| {
        zip(words, (0..rows).flat_map(row_at)).for_each(|(to, &from)| *to = from);
    });
    mask
}
