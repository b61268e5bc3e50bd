//! The types of number that can be written, and the two formats that keep the type.

use std::fmt::Display;
use std::io::Write;

use grid_kit::{Grid, Pos, Shape};

use crate::error::{Error, Result};

/// An integer of a fixed width up to 64 bits, or a float. A `usize` has no such width, so convert it first.
pub trait Number: sealed::Sealed {}

mod sealed {
    use super::{Display, Grid, Result, Write};

    pub trait Sealed: Display + bytemuck::Pod {
        /// NumPy's name for the type, in this machine's byte order.
        fn dtype() -> String;

        /// The value, if it is whole and fits.
        fn whole(self) -> Option<i64>;

        fn write_tiff(out: &mut dyn Write, grid: &Grid<Self>) -> Result<()>;
    }
}

macro_rules! numbers {
    ($($number:ty: $kind:literal $colour:ident),* => $whole:expr) => {$(
        impl Number for $number {}

        impl sealed::Sealed for $number {
            fn dtype() -> String {
                let order = if cfg!(target_endian = "big") { '>' } else { '<' };
                format!("{order}{}{}", $kind, size_of::<Self>())
            }

            #[inline]
            #[allow(clippy::cast_possible_truncation, clippy::unnecessary_fallible_conversions, clippy::useless_conversion)]
            fn whole(self) -> Option<i64> {
                let whole: fn(Self) -> Option<i64> = $whole;
                whole(self)
            }

            #[cfg(feature = "tiff")]
            fn write_tiff(out: &mut dyn Write, grid: &Grid<Self>) -> Result<()> {
                tiff::<tiff::encoder::colortype::$colour>(out, grid)
            }

            #[cfg(not(feature = "tiff"))]
            fn write_tiff(_: &mut dyn Write, _: &Grid<Self>) -> Result<()> {
                Err(needs_feature("tiff"))
            }
        }
    )*};
}

numbers!(u8: 'u' Gray8, u16: 'u' Gray16, u32: 'u' Gray32, u64: 'u' Gray64 => |n| n.try_into().ok());
numbers!(i8: 'i' GrayI8, i16: 'i' GrayI16, i32: 'i' GrayI32, i64: 'i' GrayI64 => |n| n.try_into().ok());
numbers!(f32: 'f' Gray32Float, f64: 'f' Gray64Float => |n| (n.fract() == 0.0 && n.abs() < 9e18).then_some(n as i64));

#[allow(dead_code, reason = "every feature may be on")]
pub(super) fn needs_feature(name: &str) -> Error {
    Error::unsupported(format!("writing this needs the feature {name}"))
}

/// The grid in another type, or the first cell that does not fit it.
pub(super) fn narrowed<U: TryFrom<i64> + Default>(
    grid: &Grid<impl Number>,
) -> Result<Grid<U>, Pos> {
    let narrow = |number: Option<i64>| U::try_from(number?).ok();
    match grid.position(|number| narrow(number.whole()).is_none()) {
        Some(pos) => Err(pos),
        None => Ok(grid.map(|number| narrow(number.whole()).unwrap_or_default())),
    }
}

/// Version 1.0 of the format: a Python dictionary, padded to a multiple of 64 bytes, and then the cells.
pub(super) fn npy(out: &mut dyn Write, shape: Shape, dtype: &str, cells: &[u8]) -> Result<()> {
    let (rows, cols) = (shape.rows(), shape.cols());
    let header =
        format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({rows}, {cols}), }}");
    out.write_all(b"\x93NUMPY\x01\x00\x76\x00")?;
    writeln!(out, "{header:117}")?;
    Ok(out.write_all(cells)?)
}

#[cfg(feature = "tiff")]
fn tiff<C: tiff::encoder::colortype::ColorType>(
    out: &mut dyn Write,
    grid: &Grid<C::Inner>,
) -> Result<()>
where
    [C::Inner]: tiff::encoder::TiffValue,
{
    use tiff::encoder::{Compression, DeflateLevel, TiffEncoder};

    // The encoder must seek, and `out` may be a pipe.
    let mut file = std::io::Cursor::new(Vec::new());
    let [width, height] =
        [grid.cols(), grid.rows()].map(|side| u32::try_from(side).unwrap_or(u32::MAX));
    let encoder = TiffEncoder::new(&mut file).map_err(Error::unsupported)?;
    let mut encoder = encoder.with_compression(Compression::Deflate(DeflateLevel::Fast));
    encoder.write_image::<C>(width, height, grid.as_slice()).map_err(Error::unsupported)?;
    Ok(out.write_all(file.get_ref())?)
}
