//! The types of number that can be written.

use grid_kit::{Grid, Pos};

/// An integer of a fixed width up to 64 bits, or a float. A `usize` has no such width, so convert it first.
pub trait Number: sealed::Sealed {}

mod sealed {
    pub trait Sealed: std::fmt::Display + bytemuck::Pod {
        /// NumPy's letter for the type: `u`, `i` or `f`.
        const KIND: char;

        /// The value, if it is whole and fits.
        fn whole(self) -> Option<i64>;

        /// The nearest float.
        fn float(self) -> f64;

        /// The nearest number of this type.
        fn of_float(float: f64) -> Self;
    }
}

macro_rules! numbers {
    ($kind:literal: $($number:ty),* => $whole:expr) => {$(
        impl Number for $number {}

        impl sealed::Sealed for $number {
            const KIND: char = $kind;

            #[inline]
            #[allow(clippy::cast_possible_truncation, clippy::unnecessary_fallible_conversions, clippy::useless_conversion)]
            fn whole(self) -> Option<i64> {
                let whole: fn(Self) -> Option<i64> = $whole;
                whole(self)
            }

            #[inline]
            #[allow(clippy::cast_precision_loss, clippy::cast_lossless)]
            fn float(self) -> f64 {
                self as f64
            }

            #[inline]
            #[allow(clippy::cast_possible_truncation, clippy::cast_sign_loss)]
            fn of_float(float: f64) -> Self {
                float as Self
            }
        }
    )*};
}

numbers!('u': u8, u16, u32, u64 => |n| n.try_into().ok());
numbers!('i': i8, i16, i32, i64 => |n| n.try_into().ok());
numbers!('f': f32, f64 => |n| (n.fract() == 0.0 && n.abs() < 9e18).then_some(n as i64));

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
