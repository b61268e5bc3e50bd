//! Text put together from slots of one size, known to be ASCII.
//!
//! Checking the finished text for UTF-8 would take as long as spelling it, so this module skips
//! the check. That is sound because its fields are private: a [`Slot`] is checked when it is made,
//! and a [`Text`] starts blank and takes bytes from nothing but slots.

#![expect(unsafe_code, reason = "skipping the UTF-8 check saves over a quarter of the time")]

use alloc::string::String;
use alloc::vec::Vec;

/// The last byte holds the length, and "seven hundred and seventy-seven" just fits before it.
const SLOT: usize = 32;

/// A phrase and its padding.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(crate) struct Slot([u8; SLOT]);

impl Slot {
    /// The words end to end.
    pub(crate) const fn new(mut words: &[&str]) -> Self {
        let (mut slot, mut len) = ([0; SLOT], 0_u8);
        // Borrowed apart from the length's byte, a phrase that is too long cannot reach it: it fails to compile.
        let [phrase @ .., len_byte] = &mut slot;
        while let [word, later_words @ ..] = words {
            let mut bytes = word.as_bytes();
            while let [byte, later_bytes @ ..] = bytes {
                phrase[len as usize] = *byte;
                len += 1;
                bytes = later_bytes;
            }
            words = later_words;
        }
        *len_byte = len;
        assert!(slot.is_ascii());
        Self(slot)
    }

    pub(crate) const fn make_lowercase(&mut self) {
        self.0.make_ascii_lowercase();
    }
}

/// A buffer that must have a slot's room to spare.
pub(crate) struct Text<B> {
    buffer: B,
    len: usize,
}

impl<const N: usize> Text<[u8; N]> {
    pub(crate) const fn on_stack() -> Self {
        Self { buffer: [b' '; N], len: 0 }
    }
}

impl Text<Vec<u8>> {
    #[inline]
    pub(crate) fn on_heap(room: usize) -> Self {
        // Zeros would call `calloc`, which takes twice as long as `malloc` at this size.
        Self { buffer: alloc::vec![b' '; room], len: 0 }
    }

    #[inline]
    pub(crate) fn into_string(mut self) -> String {
        self.buffer.truncate(self.len);
        // SAFETY: the buffer holds only ASCII.
        unsafe { String::from_utf8_unchecked(self.buffer) }
    }
}

impl<B: AsRef<[u8]> + AsMut<[u8]>> Text<B> {
    #[inline]
    pub(crate) fn push(&mut self, slot: &Slot) {
        self.buffer.as_mut()[self.len..self.len + SLOT].copy_from_slice(&slot.0);
        self.len += usize::from(slot.0[SLOT - 1]);
    }

    pub(crate) fn truncate(&mut self, len: usize) {
        self.len = len;
    }

    pub(crate) fn as_str(&self) -> &str {
        // SAFETY: the buffer, an array or a `Vec` made above, holds only ASCII.
        unsafe { str::from_utf8_unchecked(&self.buffer.as_ref()[..self.len]) }
    }
}

#[test]
#[should_panic(expected = "out of bounds")]
fn a_phrase_cannot_overwrite_its_length() {
    _ = Slot::new(&["thirty-two bytes", " and none fewer."]);
}
