//! The few vector operations that the kernel needs, and their portable form.
//!
//! A vector is one or more 64-bit words, its *lanes*. A value of a type that implements [`Lanes`]
//! is proof that the processor has the instructions, so no operation here is unsafe.

#[cfg(target_arch = "aarch64")]
mod neon;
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

    /// Runs `work` out of line, compiled for these instructions. It must be `#[inline(always)]`.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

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
    /// A bit for each lane that is all zeros.
    fn zero_lanes(self, a: Self::Vector) -> u64;

    /// Gives each lane the word of the lane before it, and the first lane zero.
    fn previous_lane(self, a: Self::Vector) -> Self::Vector;
    /// Gives each lane the word of the lane after it, and the last lane zero.
    fn next_lane(self, a: Self::Vector) -> Self::Vector;
    /// Interleaves two vectors: `a0 b0 a1 b1 ...`.
    fn zip(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];
    /// Undoes `zip`.
    fn unzip(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];

    /// [`Self::previous_lane`] for lanes of 32 bits.
    #[inline(always)]
    fn previous_half(self, a: Self::Vector) -> Self::Vector {
        self.or(self.shl(a, 32), self.shr(self.previous_lane(a), 32))
    }

    /// [`Self::next_lane`] for lanes of 32 bits.
    #[inline(always)]
    fn next_half(self, a: Self::Vector) -> Self::Vector {
        self.or(self.shr(a, 32), self.shl(self.next_lane(a), 32))
    }

    /// A full adder.
    #[inline(always)]
    fn add(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Sum<Self::Vector> {
        let odd = self.xor(a, b);
        Sum { low: self.xor(odd, c), high: self.or(self.and(a, b), self.and(odd, c)) }
    }

    /// The total of three sums, as `ones + 2 * twos`.
    #[inline(always)]
    fn total(self, [a, b, c]: [Sum<Self::Vector>; 3]) -> [Sum<Self::Vector>; 2] {
        [self.add(b.low, c.low, a.low), self.add(b.high, c.high, a.high)]
    }

    /// Conway's rule, from the sums of a square's three rows: the cell lives if they total three, or
    /// four and it is alive.
    ///
    /// This circuit came from a search, not from adders. The first four gates read only `b` and `c`,
    /// so two rows that are stepped together share them, and each pays for twelve gates in all.
    #[inline(always)]
    fn conway(self, alive: Self::Vector, [a, b, c]: [Sum<Self::Vector>; 3]) -> Self::Vector {
        let lows_differ = self.xor(b.low, c.low);
        let one_high = self.xor(b.high, c.high);
        let two_highs = self.and(b.high, c.high);
        let hint = self.xor(c.low, one_high);

        let odd = self.xor(lows_differ, a.low);
        // The low bits total one or two.
        let mixed = self.or(lows_differ, self.xor(odd, c.low));
        let wrong_parity = self.xor(mixed, self.xor(a.high, one_high));
        let in_range = self.xor(two_highs, self.or(mixed, hint));
        self.without(self.and(in_range, self.or(alive, odd)), wrong_parity)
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
#[cfg(any(target_arch = "aarch64", target_arch = "x86_64"))]
use operations;

impl Lanes for Portable {
    type Vector = u64;
    const LANES: usize = 1;

    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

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
        fn zero_lanes(self, a: u64) -> u64 = (a == 0).into();
        fn previous_lane(self, _a: u64) -> u64 = 0;
        fn next_lane(self, _a: u64) -> u64 = 0;
        fn zip(self, a: u64, b: u64) -> [u64; 2] = [a, b];
        fn unzip(self, a: u64, b: u64) -> [u64; 2] = [a, b];
    }
}
