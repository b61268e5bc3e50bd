//! The three ways to measure a distance.

use core::iter::zip;

use crate::core::machine::Writer;

/// How [`BitGrid::distance_transform`](crate::BitGrid::distance_transform) measures an offset of dy
/// rows and dx columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// √(dy² + dx²).
    #[default]
    #[doc(alias = "L2")]
    Euclidean,
    /// |dy| + |dx|.
    #[doc(alias = "L1", alias = "taxicab", alias = "cityblock")]
    Manhattan,
    /// The larger of |dy| and |dx|.
    #[doc(alias = "chessboard")]
    Chebyshev,
}

display_as_name!(Metric);

/// A set cell, seen from some row.
#[derive(Clone, Copy, Default)]
pub(super) struct Site {
    pub(super) down: i32,
    pub(super) col: i32,
}

impl Metric {
    /// A whole number that orders offsets as their lengths do.
    #[inline(always)]
    pub(super) fn rank(self, down: i32, right: i32) -> u64 {
        let (dy, dx) = (u64::from(down.unsigned_abs()), u64::from(right.unsigned_abs()));
        match self {
            Self::Euclidean => dy * dy + dx * dx,
            Self::Manhattan => dy + dx,
            Self::Chebyshev => dy.max(dx),
        }
    }

    /// The last column of the row for which `left` is at least as near as `right`. There must be one.
    #[inline(always)]
    pub(super) fn last_won_by(self, left: Site, right: Site) -> u64 {
        let [a, b, height_a, height_b] =
            [left.col, right.col, left.down, right.down].map(|n| u64::from(n.unsigned_abs()));
        match self {
            Self::Euclidean => {
                (b * b + height_b * height_b - a * a - height_a * height_a) / (2 * (b - a))
            }
            Self::Manhattan if height_b >= height_a + (b - a) => u64::MAX,
            Self::Manhattan => (a + b + height_b - height_a) / 2,
            Self::Chebyshev if height_a <= height_b => a.midpoint(b).max(a + height_b),
            Self::Chebyshev => a.midpoint(b).min(b - height_a),
        }
    }

    #[inline(always)]
    #[expect(
        clippy::cast_precision_loss,
        clippy::cast_possible_truncation,
        reason = "the answer is `f32`"
    )]
    pub(super) fn append_lengths(
        self,
        downs: &[i32],
        rights: &[i32],
        lengths: &mut Writer<'_, f32>,
    ) {
        /// Below this, a sum of two squares is exact in an `f32`, whose root is the quicker.
        const SHORT: u32 = 1 << 11;
        let offsets = zip(downs, rights).map(|(dy, dx)| (dy.abs(), dx.abs()));
        let is_short =
            || offsets.clone().fold(0, |all, (dy, dx)| all | dy | dx) < SHORT.cast_signed();
        match self {
            Self::Euclidean if is_short() => {
                lengths.extend(offsets.map(|(dy, dx)| short_root((dy * dy + dx * dx) as f32)));
            }
            Self::Euclidean => {
                let square = |n| f64::from(n) * f64::from(n);
                lengths.extend(offsets.map(|(dy, dx)| root(square(dy) + square(dx)) as f32));
            }
            Self::Manhattan => lengths.extend(offsets.map(|(dy, dx)| (dy + dx) as f32)),
            Self::Chebyshev => lengths.extend(offsets.map(|(dy, dx)| dy.max(dx) as f32)),
        }
    }
}

#[inline(always)]
fn short_root(square: f32) -> f32 {
    #[cfg(feature = "std")]
    return square.sqrt();
    #[cfg(not(feature = "std"))]
    #[expect(clippy::cast_possible_truncation, reason = "the answer is `f32`")]
    return root(square.into()) as f32;
}

#[cfg(feature = "std")]
#[inline(always)]
pub(super) fn root(square: f64) -> f64 {
    square.sqrt()
}

/// `core` has no square root. This is Newton's method, from a guess that halves the exponent.
#[cfg(not(feature = "std"))]
#[inline(always)]
pub(super) fn root(square: f64) -> f64 {
    let guess = f64::from_bits(square.to_bits().midpoint(1_f64.to_bits()));
    let root = (0..4).fold(guess, |root, _| 0.5 * (root + square / root));
    if square > 0.0 { root } else { 0.0 }
}
