//! Putting a no-data value in a grid's gaps.
#![expect(clippy::float_cmp, reason = "readers compare a no-data value exactly")]

use bytemuck::bytes_of;
use grid_kit::{BitGrid, Grid};

use super::image::Layout;
use super::number::Number;
use crate::error::{Error, Result};

/// The no-data value, and the type and the bytes of the cells with it in their `gaps`.
///
/// The value is `wanted` unless a cell with data holds that. The type is the grid's own unless the value needs
/// another.
pub(super) fn filled<T: Number>(
    grid: &Grid<T>,
    gaps: &BitGrid,
    wanted: f64,
) -> Result<(f64, Layout<'static>, Vec<u8>)> {
    let spare: &[f64] =
        if T::KIND == 'f' { &[f64::NAN] } else { &[255.0, 65535.0, -1.0, f64::NAN] };
    let is_free =
        |value: &f64| (grid.mask(|cell| cell.float() == *value) & &!gaps).count_ones() == 0;
    let mut free = [wanted].into_iter().chain(spare.iter().copied()).filter(is_free);
    let found = free.find_map(|value| {
        let (layout, bytes) = fill(grid, gaps, value, Some)
            .or_else(|| fill(grid, gaps, value, converted::<T, u16>))
            .or_else(|| fill(grid, gaps, value, converted::<T, i16>))
            .or_else(|| fill(grid, gaps, value, converted::<T, i32>))
            .or_else(|| fill(grid, gaps, value, converted::<T, f32>))
            .or_else(|| fill(grid, gaps, value, converted::<T, f64>))?;
        Some((value, layout, bytes))
    });
    found.ok_or_else(|| Error::unsupported("these numbers leave no value free to mean no data"))
}

/// `None` if the value or a cell does not fit `U`.
fn fill<T: Number, U: Number>(
    grid: &Grid<T>,
    gaps: &BitGrid,
    value: f64,
    convert: impl Fn(T) -> Option<U>,
) -> Option<(Layout<'static>, Vec<u8>)> {
    let value: U = converted(value)?;
    let mut bytes = Vec::with_capacity(grid.shape().area() * size_of::<U>());
    for (pos, &cell) in grid.shape().positions().zip(grid.iter()) {
        bytes.extend_from_slice(bytes_of(&if gaps[pos] { value } else { convert(cell)? }));
    }
    Some((Layout::Number(U::KIND, size_of::<U>()), bytes))
}

/// The very same number in another type, if that holds it.
fn converted<T: Number, U: Number>(number: T) -> Option<U> {
    let (float, other) = (number.float(), U::of_float(number.float()));
    let is_exact = other.float() == float && bytes_of(&T::of_float(float)) == bytes_of(&number);
    (is_exact || (float.is_nan() && U::KIND == 'f')).then_some(other)
}
