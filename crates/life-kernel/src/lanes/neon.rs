//! [`Lanes`] for NEON on 64-bit Arm, through `pulp`'s safe intrinsics.

use std::arch::aarch64::uint64x2_t as Pair;

use pulp::aarch64::Neon;
use pulp::cast;

use super::{Lanes, Sum, operations};

impl Lanes for Neon {
    type Vector = Pair;
    const LANES: usize = 2;

    // The whole program is compiled for NEON, so `vectorize` alone could be inlined.
    #[inline(never)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        self.vectorize(work)
    }

    operations! {
        fn load(self, words: &[u64]) -> Pair = cast([words[0], words[1]]);
        fn store(self, words: &mut [u64], a: Pair) = words[..2].copy_from_slice(&cast::<_, [u64; 2]>(a));
        fn splat(self, word: u64) -> Pair = cast([word; 2]);
        fn and(self, a: Pair, b: Pair) -> Pair = self.neon.vandq_u64(a, b);
        fn or(self, a: Pair, b: Pair) -> Pair = self.neon.vorrq_u64(a, b);
        fn xor(self, a: Pair, b: Pair) -> Pair = self.neon.veorq_u64(a, b);
        fn without(self, a: Pair, b: Pair) -> Pair = self.neon.vbicq_u64(a, b);
        fn shl(self, a: Pair, bits: u32) -> Pair = self.neon.vshlq_u64(a, cast([i64::from(bits); 2]));
        // NEON shifts the other way by a negative count.
        fn shr(self, a: Pair, bits: u32) -> Pair = self.neon.vshlq_u64(a, cast([-i64::from(bits); 2]));
        fn previous_lane(self, a: Pair) -> Pair = self.neon.vextq_u64::<1>(self.splat(0), a);
        fn next_lane(self, a: Pair) -> Pair = self.neon.vextq_u64::<1>(a, self.splat(0));
        fn zip(self, a: Pair, b: Pair) -> [Pair; 2] = [self.neon.vzip1q_u64(a, b), self.neon.vzip2q_u64(a, b)];
        // With two lanes, zipping twice restores the order.
        fn unzip(self, a: Pair, b: Pair) -> [Pair; 2] = self.zip(a, b);
    }

    #[inline(always)]
    fn zero_lanes(self, a: Pair) -> u64 {
        self.neon.vaddvq_u64(self.and(self.neon.vceqzq_u64(a), cast([1_u64, 2])))
    }

    #[inline(always)]
    fn add(self, a: Pair, b: Pair, c: Pair) -> Sum<Pair> {
        let odd = self.xor(a, b);
        // Where `a` and `b` differ, `c` decides the carry.
        Sum { low: self.xor(odd, c), high: self.neon.vbslq_u64(odd, c, a) }
    }
}
