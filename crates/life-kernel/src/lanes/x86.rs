//! [`Lanes`] for AVX2 and AVX-512, through `pulp`'s safe intrinsics.

use std::arch::x86_64::{__m256i as Ymm, __m512i as Zmm};

use pulp::bytemuck::{bytes_of, cast_slice, cast_slice_mut, pod_read_unaligned};
use pulp::cast;
use pulp::x86::{V3, V4};

use super::{Lanes, Sum, operations};

impl Lanes for V3 {
    type Vector = Ymm;
    const LANES: usize = 4;

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        self.vectorize(work)
    }

    operations! {
        fn load(self, words: &[u64]) -> Ymm = pod_read_unaligned(cast_slice(&words[..4]));
        fn store(self, words: &mut [u64], a: Ymm) =
            cast_slice_mut(&mut words[..4]).copy_from_slice(bytes_of(&a));
        fn splat(self, word: u64) -> Ymm = cast([word; 4]);
        fn and(self, a: Ymm, b: Ymm) -> Ymm = self.avx2._mm256_and_si256(a, b);
        fn or(self, a: Ymm, b: Ymm) -> Ymm = self.avx2._mm256_or_si256(a, b);
        fn xor(self, a: Ymm, b: Ymm) -> Ymm = self.avx2._mm256_xor_si256(a, b);
        fn without(self, a: Ymm, b: Ymm) -> Ymm = self.avx2._mm256_andnot_si256(b, a);
        fn shl(self, a: Ymm, bits: u32) -> Ymm =
            self.avx2._mm256_sllv_epi64(a, self.splat(bits.into()));
        fn shr(self, a: Ymm, bits: u32) -> Ymm =
            self.avx2._mm256_srlv_epi64(a, self.splat(bits.into()));
        fn previous_lane(self, a: Ymm) -> Ymm =
            self.avx2._mm256_alignr_epi8::<8>(a, self.avx2._mm256_permute2x128_si256::<0x08>(a, a));
        fn next_lane(self, a: Ymm) -> Ymm =
            self.avx2._mm256_alignr_epi8::<8>(self.avx2._mm256_permute2x128_si256::<0x81>(a, a), a);
        fn previous_half(self, a: Ymm) -> Ymm =
            self.avx2._mm256_alignr_epi8::<12>(a, self.avx2._mm256_permute2x128_si256::<0x08>(a, a));
        fn next_half(self, a: Ymm) -> Ymm =
            self.avx2._mm256_alignr_epi8::<4>(self.avx2._mm256_permute2x128_si256::<0x81>(a, a), a);
    }

    #[inline(always)]
    fn zero_lanes(self, a: Ymm) -> u64 {
        let zeros = self.avx2._mm256_cmpeq_epi64(a, self.splat(0));
        self.avx._mm256_movemask_pd(cast(zeros)).cast_unsigned().into()
    }

    #[inline(always)]
    fn zip(self, a: Ymm, b: Ymm) -> [Ymm; 2] {
        let even = self.avx2._mm256_unpacklo_epi64(a, b);
        let odd = self.avx2._mm256_unpackhi_epi64(a, b);
        [
            self.avx2._mm256_permute2x128_si256::<0x20>(even, odd),
            self.avx2._mm256_permute2x128_si256::<0x31>(even, odd),
        ]
    }

    #[inline(always)]
    fn unzip(self, a: Ymm, b: Ymm) -> [Ymm; 2] {
        let even = self.avx2._mm256_permute2x128_si256::<0x20>(a, b);
        let odd = self.avx2._mm256_permute2x128_si256::<0x31>(a, b);
        [self.avx2._mm256_unpacklo_epi64(even, odd), self.avx2._mm256_unpackhi_epi64(even, odd)]
    }
}

/// Any function of three bits in one instruction: bit `4a + 2b + c` of `TABLE`.
#[inline(always)]
fn gate<const TABLE: i32>(simd: V4, a: Zmm, b: Zmm, c: Zmm) -> Zmm {
    simd.avx512f._mm512_ternarylogic_epi64::<TABLE>(a, b, c)
}

/// Picks lanes from the sixteen of `a` and `b`.
#[inline(always)]
fn pick(simd: V4, a: Zmm, b: Zmm, lanes: [u64; 8]) -> Zmm {
    simd.avx512f._mm512_permutex2var_epi64(a, cast(lanes), b)
}

impl Lanes for V4 {
    type Vector = Zmm;
    const LANES: usize = 8;

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        self.vectorize(work)
    }

    operations! {
        fn load(self, words: &[u64]) -> Zmm = pod_read_unaligned(cast_slice(&words[..8]));
        fn store(self, words: &mut [u64], a: Zmm) =
            cast_slice_mut(&mut words[..8]).copy_from_slice(bytes_of(&a));
        fn splat(self, word: u64) -> Zmm = cast([word; 8]);
        fn and(self, a: Zmm, b: Zmm) -> Zmm = self.avx512f._mm512_and_si512(a, b);
        fn or(self, a: Zmm, b: Zmm) -> Zmm = self.avx512f._mm512_or_si512(a, b);
        fn xor(self, a: Zmm, b: Zmm) -> Zmm = self.avx512f._mm512_xor_si512(a, b);
        fn without(self, a: Zmm, b: Zmm) -> Zmm = self.avx512f._mm512_andnot_si512(b, a);
        fn shl(self, a: Zmm, bits: u32) -> Zmm =
            self.avx512f._mm512_sllv_epi64(a, self.splat(bits.into()));
        fn shr(self, a: Zmm, bits: u32) -> Zmm =
            self.avx512f._mm512_srlv_epi64(a, self.splat(bits.into()));
        fn zero_lanes(self, a: Zmm) -> u64 = self.avx512f._mm512_testn_epi64_mask(a, a).into();
        fn previous_lane(self, a: Zmm) -> Zmm =
            self.avx512f._mm512_alignr_epi64::<7>(a, self.splat(0));
        fn next_lane(self, a: Zmm) -> Zmm = self.avx512f._mm512_alignr_epi64::<1>(self.splat(0), a);
        fn previous_half(self, a: Zmm) -> Zmm = self.avx512f._mm512_alignr_epi32::<15>(a, self.splat(0));
        fn next_half(self, a: Zmm) -> Zmm = self.avx512f._mm512_alignr_epi32::<1>(self.splat(0), a);
        fn zip(self, a: Zmm, b: Zmm) -> [Zmm; 2] = [
            pick(self, a, b, [0, 8, 1, 9, 2, 10, 3, 11]),
            pick(self, a, b, [4, 12, 5, 13, 6, 14, 7, 15]),
        ];
        fn unzip(self, a: Zmm, b: Zmm) -> [Zmm; 2] = [
            pick(self, a, b, [0, 2, 4, 6, 8, 10, 12, 14]),
            pick(self, a, b, [1, 3, 5, 7, 9, 11, 13, 15]),
        ];
        fn add(self, a: Zmm, b: Zmm, c: Zmm) -> Sum<Zmm> =
            Sum { low: gate::<0x96>(self, a, b, c), high: gate::<0xE8>(self, a, b, c) };
    }

    #[inline(always)]
    fn conway(self, alive: Zmm, sums: [Sum<Zmm>; 3]) -> Zmm {
        let [ones, twos] = self.total(sums);
        // An odd total can only be three if it is under four; an even one needs a live cell.
        let possible = gate::<0x74>(self, alive, ones.low, twos.high);
        // Set for totals of 2, 3 and 6 or more; so it equals `ones.low` at three and at four.
        let pairs = gate::<0xBC>(self, ones.high, twos.low, twos.high);
        gate::<0x84>(self, ones.low, possible, pairs)
    }
}
