//! The few vector operations that the kernel needs, and their portable form.
//!
//! A vector is one or more 64-bit words, its *lanes*. A value of a type that implements [`Lanes`]
//! is proof that the processor has the instructions, so no operation here is unsafe.

#[cfg(target_arch = "x86_64")]
mod x86;

/// The most lanes that any back end has.
pub(crate) const MAX_LANES: usize = 8;

/// A two-bit number for each cell, as one vector of low bits and one of high bits.
#[derive(Clone, Copy)]
pub(crate) struct Sum<V> {
    pub(crate) low: V,
    pub(crate) high: V,
}

pub(crate) trait Lanes: Copy {
    type Vector: Copy;
    const LANES: usize;

    /// Reads the first `LANES` words.
    fn load(self, words: &[u64]) -> Self::Vector;
    /// Writes the first `LANES` words.
    fn store(self, words: &mut [u64], a: Self::Vector);
    fn splat(self, word: u64) -> Self::Vector;

    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a & !b`.
    fn without(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Shifts each lane towards its high end.
    fn shl(self, a: Self::Vector, bits: u32) -> Self::Vector;
    /// Shifts each lane towards its low end.
    fn shr(self, a: Self::Vector, bits: u32) -> Self::Vector;

    /// Gives each lane the word of the lane before it, wrapping round.
    fn previous_lane(self, a: Self::Vector) -> Self::Vector;
    /// Gives each lane the word of the lane after it, wrapping round.
    fn next_lane(self, a: Self::Vector) -> Self::Vector;
    /// Interleaves two vectors: `a0 b0 a1 b1 ...`.
    fn zip(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];
    /// Undoes `zip`.
    fn unzip(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];

    /// A full adder.
    #[inline(always)]
    fn add(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Sum<Self::Vector> {
        let odd = self.xor(a, b);
        Sum { low: self.xor(odd, c), high: self.or(self.and(a, b), self.and(odd, c)) }
    }

    /// `yes` where `test` is set, and `no` elsewhere.
    #[inline(always)]
    fn select(self, test: Self::Vector, yes: Self::Vector, no: Self::Vector) -> Self::Vector {
        self.xor(no, self.and(test, self.xor(yes, no)))
    }

    /// Conway's rule, given that a cell and its neighbours number `ones + 2 * twos`: the cell lives
    /// if they number three, or four and it is alive.
    #[inline(always)]
    fn conway(
        self,
        alive: Self::Vector,
        ones: Sum<Self::Vector>,
        twos: Sum<Self::Vector>,
    ) -> Self::Vector {
        let one_pair = self.xor(ones.high, twos.low);
        let three = self.without(one_pair, twos.high);
        let four = self.without(self.xor(ones.high, twos.high), one_pair);
        self.select(ones.low, three, self.and(four, alive))
    }
}

/// One plain word.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

/// Writes each method as one inlined expression.
macro_rules! operations {
    ($(fn $name:ident($($parameters:tt)*) $(-> $result:ty)? = $body:expr;)*) => {
        $(#[inline(always)] fn $name($($parameters)*) $(-> $result)? { $body })*
    };
}
#[cfg(target_arch = "x86_64")]
use operations;

impl Lanes for Portable {
    type Vector = u64;
    const LANES: usize = 1;

    operations! {
        fn load(self, words: &[u64]) -> u64 = words[0];
        fn store(self, words: &mut [u64], a: u64) = words[0] = a;
        fn splat(self, word: u64) -> u64 = word;
        fn and(self, a: u64, b: u64) -> u64 = a & b;
        fn or(self, a: u64, b: u64) -> u64 = a | b;
        fn xor(self, a: u64, b: u64) -> u64 = a ^ b;
        fn without(self, a: u64, b: u64) -> u64 = a & !b;
        fn shl(self, a: u64, bits: u32) -> u64 = a << bits;
        fn shr(self, a: u64, bits: u32) -> u64 = a >> bits;
        fn previous_lane(self, a: u64) -> u64 = a;
        fn next_lane(self, a: u64) -> u64 = a;
        fn zip(self, a: u64, b: u64) -> [u64; 2] = [a, b];
        fn unzip(self, a: u64, b: u64) -> [u64; 2] = [a, b];
    }
}
