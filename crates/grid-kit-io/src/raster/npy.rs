//! `.npy`: one array of two dimensions, of booleans, integers or floats.

use grid_kit::{Grid, Shape};
use itertools::Itertools;
use npyz::half::f16;
use npyz::{DType, Deserialize, NpyFile, Order, TypeChar};

use super::levels::{Raster, Scale};
use super::samples;
use crate::error::{Error, Result};
use crate::limits;

/// NumPy's own limit.
const MAX_HEADER_BYTES: usize = 10_000;

pub(super) fn decode(bytes: &[u8]) -> Result<Raster> {
    let data_len = check_header(bytes)?;
    let file = NpyFile::new(bytes).map_err(|error| samples::damaged(".npy", error))?;
    let &[rows, cols] = file.shape() else {
        let (axes, sizes) = (file.shape().len(), file.shape().iter().join(", "));
        return Err(Error::unsupported(format!(
            "this is a {axes}-D array, of shape ({sizes}); expected a 2-D one"
        )));
    };
    let shape = limits::shape(rows, cols)?;
    let DType::Plain(dtype) = file.dtype() else { return Err(records()) };
    let read: fn(NpyFile<&[u8]>, Shape) -> Result<Raster> =
        match (dtype.type_char(), dtype.size_field()) {
            (TypeChar::Bool, 1) => |file, shape| {
                samples::numbers(cells::<bool>(file, shape)?.map(|&on| u8::from(on)), Scale::Array)
            },
            (TypeChar::Uint, 1) => numbers::<u8>,
            (TypeChar::Uint, 2) => numbers::<u16>,
            (TypeChar::Uint, 4) => numbers::<u32>,
            (TypeChar::Uint, 8) => numbers::<u64>,
            (TypeChar::Int, 1) => numbers::<i8>,
            (TypeChar::Int, 2) => numbers::<i16>,
            (TypeChar::Int, 4) => numbers::<i32>,
            (TypeChar::Int, 8) => numbers::<i64>,
            (TypeChar::Float, 2) => |file, shape| {
                samples::numbers(cells::<f16>(file, shape)?.map(|half| half.to_f32()), Scale::Array)
            },
            (TypeChar::Float, 4) => numbers::<f32>,
            (TypeChar::Float, 8) => numbers::<f64>,
            _ => {
                return Err(Error::unsupported(format!(
                    "the array's dtype is {dtype}; expected booleans, integers or floats"
                )));
            }
        };
    let needed = shape.area() as u64 * dtype.size_field();
    if needed != data_len as u64 {
        let cause =
            if needed > data_len as u64 { "is cut short" } else { "goes on after its array" };
        return Err(Error::malformed(format!(
            "the .npy file {cause}: {shape} cells take {needed} bytes, and there are {data_len}"
        )));
    }
    read(file, shape)
}

fn records() -> Error {
    Error::unsupported("this is an array of records; expected booleans, integers or floats")
}

/// Returns the length of the data. The header's parser trusts the length that is claimed, recurses on
/// brackets, and multiplies the sizes, so those are bounded first.
fn check_header(bytes: &[u8]) -> Result<usize> {
    let (len, rest) = match bytes[6..] {
        [1, _, a, b, ref rest @ ..] => (u16::from_le_bytes([a, b]).into(), rest),
        [_, _, a, b, c, d, ref rest @ ..] => (u32::from_le_bytes([a, b, c, d]) as usize, rest),
        _ => (usize::MAX, bytes),
    };
    let parts = rest.split_at_checked(len).filter(|_| len <= MAX_HEADER_BYTES);
    let (header, data) =
        parts.ok_or_else(|| samples::damaged(".npy", "its header is incomplete"))?;
    if header.iter().filter(|byte| b"([{".contains(byte)).count() > 3 {
        return Err(records());
    }
    let sizes = header
        .rsplit(|&byte| byte == b'(')
        .next()
        .and_then(|rest| rest.split(|&byte| byte == b')').next());
    let sizes = String::from_utf8_lossy(sizes.unwrap_or_default());
    let mut sizes = sizes
        .split(',')
        .map(|size| size.trim().trim_end_matches('L'))
        .filter(|size| !size.is_empty());
    let product = sizes
        .try_fold(1_u64, |product, size| product.checked_mul(size.parse::<u64>().ok()?.max(1)));
    product
        .map(|_| data.len())
        .ok_or_else(|| samples::damaged(".npy", "its shape is past any limit, or not numbers"))
}

fn numbers<T: Deserialize + super::pixels::Pixel>(
    file: NpyFile<&[u8]>,
    shape: Shape,
) -> Result<Raster> {
    samples::numbers(cells::<T>(file, shape)?, Scale::Array)
}

fn cells<T: Deserialize + Clone>(file: NpyFile<&[u8]>, shape: Shape) -> Result<Grid<T>> {
    let order = file.order();
    let cells = file.into_vec().map_err(|error| samples::damaged(".npy", error))?;
    match order {
        Order::C => samples::grid(shape, cells),
        Order::Fortran => {
            Ok(samples::grid(limits::shape(shape.cols(), shape.rows())?, cells)?.transposed())
        }
    }
}
