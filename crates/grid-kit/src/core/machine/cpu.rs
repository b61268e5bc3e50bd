//! Newer instructions, chosen at run time.
//!
//! A default x86-64 build may not use even `popcnt`, on which labelling stands. A dispatch crate
//! would do this job, but every user of the kit would then have to build it. On 64-bit Arm there is
//! nothing to choose: the whole program is compiled for NEON.

use alloc::vec::Vec;

use super::gather::{self, gather_bits};

/// What the processor can do. Only [`dispatch`] makes one that allows AVX2.
#[derive(Clone, Copy, Debug)]
pub struct Cpu {
    #[cfg(all(feature = "std", target_arch = "x86_64"))]
    avx2: bool,
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
    neon: bool,
}

/// Runs `work`, compiled for the best instructions there are. It must be `#[inline(always)]`.
#[inline]
pub fn dispatch<R>(work: impl FnOnce(Cpu) -> R) -> R {
    #[cfg(all(feature = "std", target_arch = "x86_64"))]
    if x86::is_supported() {
        // SAFETY: the processor has every feature that `run` enables.
        return unsafe { x86::run(work) };
    }
    work(Cpu::BASELINE)
}

impl Cpu {
    /// What every processor of the target has.
    const BASELINE: Self = Self {
        #[cfg(all(feature = "std", target_arch = "x86_64"))]
        avx2: false,
        #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
        neon: true,
    };

    /// For each lane, `values[pick % 8]`, or 0 where `pick` is 128 or more.
    #[inline(always)]
    #[allow(clippy::unused_self, reason = "some targets have one back end")]
    pub(crate) fn shuffle(self, values: &[u32; 8], picks: [u8; 8]) -> [u32; 8] {
        #[cfg(all(feature = "std", target_arch = "x86_64"))]
        if self.avx2 {
            // SAFETY: `avx2` is set only inside `run`, and so only where it is supported.
            return unsafe { x86::shuffle(values, picks) };
        }
        #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
        if self.neon {
            // SAFETY: the target has NEON.
            return unsafe { neon::shuffle(values, picks) };
        }
        picks.map(|pick| values[usize::from(pick % 8)] * u32::from(pick < 128))
    }

    /// As [`gather_bits`], with the widest vectors.
    #[inline(always)]
    #[allow(clippy::unused_self, reason = "some targets have one back end")]
    pub(crate) fn gather_bits(self, flags: &[u8; 64]) -> u64 {
        #[cfg(all(feature = "std", target_arch = "x86_64"))]
        if self.avx2 {
            // SAFETY: `avx2` is set only inside `run`, and so only where it is supported.
            return unsafe { x86::gather_bits(flags) };
        }
        gather_bits(flags)
    }

    /// Appends a flag for each bit of `words`, lowest first.
    #[inline(always)]
    #[allow(clippy::unused_self, reason = "some targets have one back end")]
    pub(crate) fn extend_with_flags(self, flags: &mut Vec<bool>, words: &[u64]) {
        #[cfg(all(feature = "std", target_arch = "x86_64"))]
        if self.avx2 {
            for &word in words {
                // SAFETY: `avx2` is set only inside `run`, and so only where it is supported.
                flags.extend_from_slice(&unsafe { x86::flags(word) });
            }
            return;
        }
        for word in words {
            let bytes = word.to_le_bytes().map(gather::flags);
            flags.extend(bytes.as_flattened().iter().map(|&flag| flag & 1 == 1));
        }
    }
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon {
    use core::arch::aarch64::{
        uint8x16_t, uint8x16x2_t, vand_u8, vcombine_u8, vcreate_u8, vdup_n_u8, vorrq_u8,
        vqshl_n_u8, vqtbl1q_u8, vqtbl2q_u8,
    };
    use core::mem::transmute;

    /// NEON looks up bytes, and gives 0 for an index past the table. So pick `p` becomes the indices `4p` to
    /// `4p + 3`, or 255 if its top bit is set.
    #[inline]
    #[target_feature(enable = "neon")]
    pub(super) fn shuffle(values: &[u32; 8], picks: [u8; 8]) -> [u32; 8] {
        const LANE_OF_BYTE: [[u8; 4]; 8] =
            [[0; 4], [1; 4], [2; 4], [3; 4], [4; 4], [5; 4], [6; 4], [7; 4]];
        // SAFETY: each pair of types has one size, and any bits are valid in them.
        let (table, lanes, offsets) = unsafe {
            (
                transmute::<[u32; 8], uint8x16x2_t>(*values),
                transmute::<[[u8; 4]; 8], [uint8x16_t; 2]>(LANE_OF_BYTE),
                transmute::<[[u8; 4]; 4], uint8x16_t>([[0, 1, 2, 3]; 4]),
            )
        };
        let picks = vand_u8(vcreate_u8(u64::from_le_bytes(picks)), vdup_n_u8(0x87));
        let starts = vcombine_u8(vqshl_n_u8::<2>(picks), vdup_n_u8(0));
        let half = |lanes| vqtbl2q_u8(table, vorrq_u8(vqtbl1q_u8(starts, lanes), offsets));
        // SAFETY: as above.
        unsafe { transmute::<[uint8x16_t; 2], [u32; 8]>([half(lanes[0]), half(lanes[1])]) }
    }
}

#[cfg(all(feature = "std", target_arch = "x86_64"))]
mod x86 {
    use core::arch::x86_64::{
        __m256i, _mm_cvtsi64_si128, _mm256_and_si256, _mm256_andnot_si256, _mm256_cvtepi8_epi32,
        _mm256_min_epu8, _mm256_movemask_epi8, _mm256_permutevar8x32_epi32, _mm256_set1_epi8,
        _mm256_set1_epi64x, _mm256_shuffle_epi8, _mm256_srai_epi32,
    };
    use core::mem::transmute;
    use std::is_x86_feature_detected as has;

    use super::Cpu;

    #[inline]
    pub(super) fn is_supported() -> bool {
        has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt")
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub(super) fn run<R>(work: impl FnOnce(Cpu) -> R) -> R {
        work(Cpu { avx2: true })
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub(super) fn gather_bits(flags: &[u8; 64]) -> u64 {
        // SAFETY: both types are 64 bytes in which any bits are valid.
        let [low, high] = unsafe { transmute::<[u8; 64], [__m256i; 2]>(*flags) };
        let bits = |half| u64::from(_mm256_movemask_epi8(half).cast_unsigned());
        bits(low) | bits(high) << 32
    }

    /// Each byte of the word goes to eight lanes, and each of those keeps its own bit.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub(super) fn flags(word: u64) -> [bool; 64] {
        const BYTE_OF_LANE: [[u8; 8]; 8] =
            [[0; 8], [1; 8], [2; 8], [3; 8], [4; 8], [5; 8], [6; 8], [7; 8]];
        let bit_of_lane = _mm256_set1_epi64x(i64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]));
        let (word, one) = (_mm256_set1_epi64x(word.cast_signed()), _mm256_set1_epi8(1));
        let half = |picks| {
            _mm256_min_epu8(_mm256_and_si256(_mm256_shuffle_epi8(word, picks), bit_of_lane), one)
        };
        // SAFETY: each pair of types has one size, and each lane ends as 0 or 1.
        unsafe {
            let [low, high] = transmute::<[[u8; 8]; 8], [__m256i; 2]>(BYTE_OF_LANE);
            transmute::<[__m256i; 2], [bool; 64]>([half(low), half(high)])
        }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub(super) fn shuffle(values: &[u32; 8], picks: [u8; 8]) -> [u32; 8] {
        // SAFETY: both types are 32 bytes in which any bits are valid.
        let values = unsafe { transmute::<[u32; 8], __m256i>(*values) };
        let picks = _mm256_cvtepi8_epi32(_mm_cvtsi64_si128(i64::from_le_bytes(picks)));
        let picked = _mm256_permutevar8x32_epi32(values, picks);
        let result = _mm256_andnot_si256(_mm256_srai_epi32::<31>(picks), picked);
        // SAFETY: as above.
        unsafe { transmute::<__m256i, [u32; 8]>(result) }
    }
}

#[test]
fn every_back_end_shuffles_alike() {
    let values = [10, 0x0102_0304, 12, 13, 14, 15, 0x0a0b_0c0d, u32::MAX];
    // Every pick comes by in every lane.
    for first in 0..=u8::MAX {
        let picks = [0, 1, 37, 74, 111, 148, 185, 222].map(|step| first.wrapping_add(step));
        let expected = picks.map(|pick| if pick < 128 { values[usize::from(pick % 8)] } else { 0 });
        assert_eq!(Cpu::BASELINE.shuffle(&values, picks), expected);
        assert_eq!(dispatch(|cpu| cpu.shuffle(&values, picks)), expected);
    }
}

#[test]
fn every_back_end_packs_and_unpacks_alike() {
    for word in (0..64).flat_map(|bit| [1_u64 << bit, !0 << bit]) {
        let expected = core::array::from_fn(|bit| word >> bit & 1 == 1);
        let check = |cpu: Cpu| {
            let mut flags = Vec::new();
            cpu.extend_with_flags(&mut flags, &[word]);
            assert_eq!(flags, expected);
            assert_eq!(cpu.gather_bits(&expected.map(|flag| u8::from(flag) * 255)), word);
        };
        check(Cpu::BASELINE);
        dispatch(check);
    }
}
