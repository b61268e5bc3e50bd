//! What the steps of a weighted path are priced in.

use core::time::Duration;

/// A quantity that adds up along a path: any primitive number, a [`Duration`], or a type of yours.
pub trait Cost: Copy + PartialOrd {
    /// The cost of staying put.
    const ZERO: Self;

    /// The sum, or `None` if it does not fit.
    fn checked_add(self, other: Self) -> Option<Self>;
}

macro_rules! costs {
    ($($cost:ty),* => $zero:expr, $add:expr) => {$(
        impl Cost for $cost {
            const ZERO: Self = $zero;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                $add(self, other)
            }
        }
    )*};
}

costs!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize => 0, Self::checked_add);
costs!(f32, f64 => 0.0, |a, b| Some(a + b));
costs!(Duration => Self::ZERO, Self::checked_add);
