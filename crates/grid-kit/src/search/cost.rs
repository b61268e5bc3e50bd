//! What the steps of a weighted path are priced in.

use core::time::Duration;

use crate::Pos;

/// A quantity that adds up along a path: any primitive number, a [`Duration`], or a type of yours.
///
/// The type must hold a whole path's total, which `u8` does for only 85 steps of 3. So widen small
/// terrain values as you price a step: `|_, to| Some(u32::from(terrain[to]))`.
pub trait Cost: Copy + PartialOrd {
    /// The cost of staying put.
    const ZERO: Self;

    /// The sum, or `None` if it does not fit.
    fn checked_add(self, other: Self) -> Option<Self>;

    /// Whether a step of this cost is a wall, as an infinite one is.
    #[inline]
    fn is_impassable(_cost: Self) -> bool {
        false
    }

    /// A whole number that sorts as the costs from zero up do. It is given for every value of the
    /// type or for none, and lets a search use a radix heap. Not part of the stable API.
    #[doc(hidden)]
    #[inline]
    fn radix_key(_cost: Self) -> Option<u64> {
        None
    }
}

macro_rules! whole_costs {
    ($($cost:ty),*) => {$(
        impl Cost for $cost {
            const ZERO: Self = 0;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }

            #[inline]
            fn radix_key(cost: Self) -> Option<u64> {
                (Self::BITS <= u64::BITS).then(|| cost.try_into().unwrap_or(0))
            }
        }
    )*};
}

macro_rules! float_costs {
    ($($cost:ty),*) => {$(
        impl Cost for $cost {
            const ZERO: Self = 0.0;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                Some(self + other)
            }

            #[inline]
            fn is_impassable(cost: Self) -> bool {
                cost == Self::INFINITY
            }

            #[inline]
            fn radix_key(cost: Self) -> Option<u64> {
                Some(cost.abs().to_bits().into())
            }
        }
    )*};
}

whole_costs!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
float_costs!(f32, f64);

impl Cost for Duration {
    const ZERO: Self = Self::ZERO;

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        self.checked_add(other)
    }
}

/// The sum, unless it is too large for an integer or for a finite float.
#[inline]
pub(super) fn finite_sum<C: Cost>(a: C, b: C) -> Option<C> {
    a.checked_add(b).filter(|&sum| !C::is_impassable(sum))
}

/// Whether a step at this price can be taken. Panics if it is negative or NaN.
#[inline]
#[track_caller]
pub(super) fn is_passable<C: Cost>(price: C, from: Pos, to: Pos) -> bool {
    #[cold]
    #[track_caller]
    fn refuse(from: Pos, to: Pos) -> ! {
        panic!("the step from {from} to {to} is negative or NaN")
    }
    if price >= C::ZERO { !C::is_impassable(price) } else { refuse(from, to) }
}
