//! Reading an array as a mask. An item is set unless it equals 0.

use grid_kit::{BitGrid, Shape};
use grid_kit_measure::BitVolume;
use numpy::PyUntypedArray;
use numpy::prelude::*;
use pyo3::prelude::*;

use crate::array::{Array, Kind, refusal};

/// Whether `value` can be read as a mask just as it is. Asking that in Python takes as long as a small job.
#[pyfunction]
#[pyo3(signature = (value, /))]
pub(crate) fn is_plain(value: &Bound<'_, PyAny>) -> bool {
    value.cast_exact::<PyUntypedArray>().is_ok_and(|array| {
        array.ndim() <= 3
            && array.len() <= Shape::MAX_CELLS
            && array.is_contiguous()
            && Kind::of(&array.dtype()).is_some()
    })
}

impl Array<'_> {
    /// The mask of an array of up to three dimensions. Those that it lacks come first, with a length of 1.
    pub(crate) fn to_volume(&self) -> PyResult<BitVolume> {
        let sides = match self.shape[..] {
            [] => [1; 3],
            [cols] => [1, 1, cols],
            [rows, cols] => return Ok(self.pack_image(rows, cols)?.into()),
            [depth, rows, cols] => [depth, rows, cols],
            _ => return Err(refusal("expected at most three dimensions")),
        };
        if self.is_fortran {
            Ok(self.pack_slices([sides[2], sides[1], sides[0]])?.transposed())
        } else {
            self.pack_slices(sides)
        }
    }

    /// The mask of an array of two dimensions.
    pub(crate) fn to_mask(&self) -> PyResult<BitGrid> {
        let [rows, cols] = self.shape[..] else { return Err(refusal("expected two dimensions")) };
        self.pack_image(rows, cols)
    }

    fn pack_image(&self, rows: usize, cols: usize) -> PyResult<BitGrid> {
        if self.is_fortran {
            Ok(self.pack(0, cols, rows)?.transposed())
        } else {
            self.pack(0, rows, cols)
        }
    }

    /// Every slice, as it lies in memory.
    pub(crate) fn pack_slices(&self, [depth, rows, cols]: [usize; 3]) -> PyResult<BitVolume> {
        let slices = (0..depth).map(|slice| self.pack(slice, rows, cols));
        BitVolume::new(slices.collect::<PyResult<_>>()?).map_err(refusal)
    }

    /// One slice, as it lies in memory.
    pub(crate) fn pack(&self, slice: usize, rows: usize, cols: usize) -> PyResult<BitGrid> {
        let len = rows * cols * self.item_size;
        let bytes = &self.bytes[slice * len..][..len];
        // In any type and byte order, 0 has no bit set, apart from the sign of a float.
        macro_rules! pack_as {
            ($bits:ty) => {{
                let counted = <$bits>::MAX >> u32::from(self.kind == Kind::Float);
                let counted = if self.is_swapped { counted.swap_bytes() } else { counted };
                let is_set = move |item: &_| <$bits>::from_ne_bytes(*item) & counted != 0;
                BitGrid::from_slice(rows, cols, bytes.as_chunks().0, is_set)
            }};
        }
        let mask = match self.item_size {
            1 => BitGrid::from_bytes(rows, cols, bytes),
            2 => pack_as!(u16),
            4 => pack_as!(u32),
            _ => pack_as!(u64),
        };
        mask.map_err(refusal)
    }
}
