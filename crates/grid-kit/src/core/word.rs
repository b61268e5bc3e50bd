//! Cells as the bits of a word, and back. Both kinds of grid build on these.

use core::iter;

use crate::core::machine::gather_bits;

/// Cells in a word.
pub(crate) const WORD: usize = u64::BITS as usize;

/// The numbers of the set bits in a row of words.
#[inline]
pub(crate) fn set_bits_of(
    words: impl Iterator<Item = u64> + Clone,
) -> impl Iterator<Item = usize> + Clone {
    let (mut words, mut index, mut bits) = (words.enumerate(), 0, set_bits(0));
    iter::from_fn(move || {
        loop {
            if let Some(bit) = bits.next() {
                return Some(index * WORD + bit);
            }
            let (next_index, word) = words.next()?;
            (index, bits) = (next_index, set_bits(word));
        }
    })
}

/// The numbers of the set bits in a word, lowest first. Not part of the stable API.
#[doc(hidden)]
#[inline]
pub fn set_bits(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

/// The indices of the `cells` that pass `test`, which is called on 64 at a time.
#[inline]
pub(crate) fn indices_where<T>(
    cells: &[T],
    test: impl Fn(&T) -> bool + Clone,
) -> impl Iterator<Item = usize> + Clone {
    set_bits_of(cells.chunks(WORD).map(move |cells| pack_apart(cells, test.clone())))
}

/// Out of line, so that a caller's step from one bit to the next is inlined. It borrows nothing of the
/// caller's, whose state can then stay in registers.
#[inline(never)]
fn pack_apart<T>(cells: &[T], mut test: impl FnMut(&T) -> bool) -> u64 {
    pack_word(cells, &mut test)
}

/// A bit for each of the first 64 `cells` that passes `test`. Not part of the stable API.
#[inline(always)]
pub fn pack_word<T>(cells: &[T], test: &mut impl FnMut(&T) -> bool) -> u64 {
    gather_bits(&flag_word(cells, test))
}

/// 255 for each of up to 64 cells that passes `test`, and otherwise 0.
#[inline(always)]
pub(crate) fn flag_word<T>(cells: &[T], test: &mut impl FnMut(&T) -> bool) -> [u8; WORD] {
    let mut flags = [0; WORD];
    let mut flag_each = |cells: &[T]| {
        for (flag, cell) in flags.iter_mut().zip(cells) {
            *flag = u8::from(test(cell)).wrapping_neg();
        }
    };
    // The first arm is compiled for its known length.
    match cells.first_chunk::<WORD>() {
        Some(cells) => flag_each(cells),
        None => flag_each(cells),
    }
    flags
}
