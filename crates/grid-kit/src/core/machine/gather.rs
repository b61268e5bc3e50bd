//! From flag bytes to bits, which x86-64 does in one instruction for every 16, and back.

/// One bit for each flag, which is 0 or 255. The first is the lowest.
#[inline(always)]
pub(crate) fn gather_bits(flags: &[u8; 64]) -> u64 {
    #[cfg(all(feature = "std", target_arch = "x86_64"))]
    {
        use core::arch::x86_64::{_mm_loadu_si128, _mm_movemask_epi8};
        let mut word = 0;
        for (index, flags) in flags.as_chunks::<16>().0.iter().enumerate() {
            // SAFETY: every x86-64 processor has SSE2, and the load is of those 16 bytes.
            let bits = unsafe { _mm_movemask_epi8(_mm_loadu_si128(flags.as_ptr().cast())) };
            word |= u64::from(bits.cast_unsigned()) << (16 * index);
        }
        word
    }
    #[cfg(not(all(feature = "std", target_arch = "x86_64")))]
    {
        /// Moves bit `8 * i` to bit `56 + i`; no two partial products meet, so nothing carries.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let eights = flags.as_chunks::<8>().0;
        u64::from_le_bytes(core::array::from_fn(|index| {
            let low_bits = u64::from_le_bytes(eights[index]) & u64::from_le_bytes([1; 8]);
            low_bits.wrapping_mul(GATHER).to_le_bytes()[7]
        }))
    }
}

/// The bits of `byte` as eight flags, lowest first.
#[inline]
pub(crate) fn flags(byte: u8) -> [u8; 8] {
    FLAGS[usize::from(byte)]
}

static FLAGS: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let (byte, bit) = (index / 8, index % 8);
        table[byte][bit] = (byte >> bit & 1 == 1) as u8;
        index += 1;
    }
    table
};
