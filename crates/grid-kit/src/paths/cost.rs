//! What the steps of a weighted path are priced in.

use core::time::Duration;

use crate::core::Pos;

/// A quantity that adds up along a path: any primitive number, a [`Duration`], a pair of costs, or a
/// type of yours.
///
/// The type must hold a whole path's total, which `u8` does for only 85 steps of 3. So widen small
/// terrain values as you price a step: `|_, to| Some(u32::from(terrain[to]))`.
///
/// # Rounding
///
/// Two totals are equal if they differ by at most 1e-13 of their size in `f64`, or 5e-7 in `f32`. So three
/// steps of 0.1 fit a budget of 0.3, and paths that take the same steps in another order tie. Sums are
/// compensated (Kahan, 1965), so that holds however long a path is.
///
/// # Pairs
///
/// A pair, such as `(turns, steps)`, compares by its first part and then by its second. The two must fit
/// 128 bits together. The first is compared exactly, so put a float last.
pub trait Cost: Copy + PartialOrd {
    /// The cost of staying put.
    const ZERO: Self;

    /// The sum, or `None` if it does not fit.
    fn checked_add(self, other: Self) -> Option<Self>;

    /// How many bits a [`sort_key`](Self::sort_key) can take.
    const KEY_BITS: u32 = u128::BITS;

    /// A number that sorts exactly as the costs do.
    fn sort_key(self) -> u128;

    /// Whether a step of this cost is a wall, as an infinite one is.
    #[inline]
    fn is_impassable(_cost: Self) -> bool {
        false
    }

    /// The most that counts as equal to `total`, if sums of about this `size` were rounded to make it.
    #[inline]
    fn with_tolerance(total: Self, _size: Self) -> Self {
        total
    }

    /// `total + price + carry`, and what rounding left out of that, which is the next step's `carry`.
    #[inline]
    fn add_with_carry(total: Self, price: Self, _carry: Self) -> Option<(Self, Self)> {
        Some((total.checked_add(price)?, Self::ZERO))
    }
}

/// Whether `cost` is above `other` by more than rounding. Every search compares by this.
#[inline(always)]
pub(super) fn exceeds<C: Cost>(cost: C, other: C) -> bool {
    cost > C::with_tolerance(other, other)
}

macro_rules! whole_costs {
    ($($cost:ty),*) => {$(
        impl Cost for $cost {
            const ZERO: Self = 0;
            const KEY_BITS: u32 = Self::BITS;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }

            #[inline]
            fn sort_key(self) -> u128 {
                self.abs_diff(Self::MIN).try_into().unwrap_or(u128::MAX)
            }
        }
    )*};
}

macro_rules! float_costs {
    ($($cost:ty: $bits:literal, $tolerance:literal);*) => {$(
        impl Cost for $cost {
            const ZERO: Self = 0.0;
            const KEY_BITS: u32 = $bits;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                Some(self + other).filter(|sum| sum.abs() <= Self::MAX)
            }

            #[inline]
            fn sort_key(self) -> u128 {
                // Without its sign, a float's bits sort as it does. Zero goes in the middle.
                let (size, zero) = (self.abs().to_bits(), Self::to_bits(-0.0));
                u128::from(if self < 0.0 { zero - size } else { zero + size })
            }

            #[inline]
            fn is_impassable(cost: Self) -> bool {
                cost == Self::INFINITY
            }

            #[inline]
            fn with_tolerance(total: Self, size: Self) -> Self {
                total + size.abs() * $tolerance
            }

            #[inline]
            fn add_with_carry(total: Self, price: Self, carry: Self) -> Option<(Self, Self)> {
                // A total must never fall, so a carry that outweighs the price waits for a later step.
                let owed = price + carry;
                let sum = total.checked_add(if owed > 0.0 { owed } else { 0.0 })?;
                Some((sum, owed - (sum - total)))
            }
        }
    )*};
}

whole_costs!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
float_costs!(f32: 32, 5e-7; f64: 64, 1e-13);

impl Cost for Duration {
    const ZERO: Self = Self::ZERO;
    const KEY_BITS: u32 = Self::MAX.as_nanos().ilog2() + 1;

    fn checked_add(self, other: Self) -> Option<Self> {
        self.checked_add(other)
    }

    fn sort_key(self) -> u128 {
        self.as_nanos()
    }
}

impl<A: Cost, B: Cost> Cost for (A, B) {
    const ZERO: Self = (A::ZERO, B::ZERO);
    const KEY_BITS: u32 = A::KEY_BITS + B::KEY_BITS;

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        Some((self.0.checked_add(other.0)?, self.1.checked_add(other.1)?))
    }

    #[inline]
    fn sort_key(self) -> u128 {
        const { assert!(Self::KEY_BITS <= u128::BITS, "a pair of costs must fit 128 bits") };
        self.0.sort_key() << B::KEY_BITS | self.1.sort_key()
    }

    #[inline]
    fn is_impassable((first, second): Self) -> bool {
        A::is_impassable(first) || B::is_impassable(second)
    }

    #[inline]
    fn with_tolerance(total: Self, size: Self) -> Self {
        (total.0, B::with_tolerance(total.1, size.1))
    }

    #[inline]
    fn add_with_carry(total: Self, price: Self, carry: Self) -> Option<(Self, Self)> {
        let first = A::add_with_carry(total.0, price.0, carry.0)?;
        let second = B::add_with_carry(total.1, price.1, carry.1)?;
        Some(((first.0, second.0), (first.1, second.1)))
    }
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
