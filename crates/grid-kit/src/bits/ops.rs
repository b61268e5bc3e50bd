//! Set operations on whole masks.

use core::ops::{
    BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub, SubAssign,
};

use crate::BitGrid;

macro_rules! set_operation {
    ($doc:literal, $op:ident::$method:ident, $assign_op:ident::$assign:ident, $word:expr) => {
        #[doc = concat!($doc, " Panics if the shapes differ.")]
        impl $assign_op<&BitGrid> for BitGrid {
            #[track_caller]
            fn $assign(&mut self, other: &BitGrid) {
                self.combine(other, $word);
            }
        }

        #[doc = concat!($doc, " Panics if the shapes differ.")]
        impl $op for &BitGrid {
            type Output = BitGrid;

            #[track_caller]
            fn $method(self, other: Self) -> BitGrid {
                self.clone().$method(other)
            }
        }

        #[doc = concat!($doc, " Panics if the shapes differ.")]
        impl $op<&BitGrid> for BitGrid {
            type Output = Self;

            #[track_caller]
            fn $method(mut self, other: &Self) -> Self {
                self.$assign(other);
                self
            }
        }

        #[doc = concat!($doc, " Panics if the shapes differ.")]
        impl $assign_op for BitGrid {
            #[track_caller]
            fn $assign(&mut self, other: Self) {
                self.$assign(&other);
            }
        }

        #[doc = concat!($doc, " Panics if the shapes differ.")]
        impl $op for BitGrid {
            type Output = Self;

            #[track_caller]
            fn $method(self, other: Self) -> Self {
                self.$method(&other)
            }
        }

        #[doc = concat!($doc, " Panics if the shapes differ.")]
        impl $op<BitGrid> for &BitGrid {
            type Output = BitGrid;

            #[track_caller]
            fn $method(self, other: BitGrid) -> BitGrid {
                self.$method(&other)
            }
        }
    };
}

set_operation!("The cells in both.", BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
set_operation!("The cells in either.", BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
set_operation!("The cells in just one.", BitXor::bitxor, BitXorAssign::bitxor_assign, |a, b| a ^ b);
set_operation!("The cells in the first only.", Sub::sub, SubAssign::sub_assign, |a, b| a & !b);

impl BitGrid {
    #[track_caller]
    fn combine(&mut self, other: &Self, word: impl Fn(u64, u64) -> u64) {
        assert!(self.shape == other.shape, "the masks are {} and {}", self.shape, other.shape);
        self.words.iter_mut().zip(&other.words).for_each(|(a, &b)| *a = word(*a, b));
    }
}

/// The cells that are not set.
impl Not for BitGrid {
    type Output = Self;

    fn not(mut self) -> Self {
        self.edit_words(|words| words.iter_mut().for_each(|word| *word = !*word));
        self
    }
}

/// The cells that are not set.
impl Not for &BitGrid {
    type Output = BitGrid;

    fn not(self) -> BitGrid {
        !self.clone()
    }
}
