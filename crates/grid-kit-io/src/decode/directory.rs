//! The directories of tags that TIFF, BigTIFF and EXIF are made of (TIFF 6.0, section 2).
#![cfg_attr(not(feature = "tiff"), allow(dead_code, reason = "EXIF needs only one tag"))]

use super::samples::unsigned;

pub(super) const ORIENTATION: u16 = 274;

/// The most in one directory, as in libtiff.
const MAX_TAGS: usize = 4096;

#[derive(Clone, Copy)]
pub(super) struct Directory<'a> {
    pub(super) file: &'a [u8],
    /// Each is a tag, a type, a count, and the values or their offset.
    entries: &'a [u8],
    offset: usize,
    /// The offset of the next directory, or 0.
    pub(super) next: u64,
}

impl<'a> Directory<'a> {
    pub(super) fn first(file: &'a [u8]) -> Option<Self> {
        let header = Self { file, entries: &[], offset: 0, next: 0 };
        let word = header.word_len();
        header.at(header.unsigned(file.get(word..2 * word)?))
    }

    /// Another directory of the same file. `None` if it runs past the end.
    pub(super) fn at(self, offset: u64) -> Option<Self> {
        let (word, offset) = (self.word_len(), usize::try_from(offset).ok()?);
        let rest = self.file.get(offset..)?;
        let (count, rest) = rest.split_at_checked(if word == 8 { 8 } else { 2 })?;
        let count =
            usize::try_from(self.unsigned(count)).ok().filter(|&count| count <= MAX_TAGS)?;
        let (entries, rest) = rest.split_at_checked(count * (4 + 2 * word))?;
        let next = rest.get(..word).map_or(0, |next| self.unsigned(next));
        Some(Self { entries, offset, next, ..self })
    }

    pub(super) fn offset(self) -> usize {
        self.offset
    }

    /// How many bytes it takes, without the values that lie elsewhere.
    pub(super) fn len(self) -> usize {
        self.entries.len() + 6
    }

    /// The number of each tag.
    pub(super) fn tags(self) -> impl Iterator<Item = u16> {
        let entries = self.entries.chunks_exact(4 + 2 * self.word_len());
        entries.map(move |entry| self.unsigned(&entry[..2]).try_into().unwrap_or(0))
    }

    pub(super) fn is_big_endian(self) -> bool {
        self.file.starts_with(b"MM")
    }

    /// The size of an offset.
    fn word_len(self) -> usize {
        if self.file.get(2..4).is_some_and(|version| version.contains(&43)) { 8 } else { 4 }
    }

    fn unsigned(self, bytes: &[u8]) -> u64 {
        unsigned(bytes, self.is_big_endian())
    }

    /// The bytes of a tag's values and the size of each. A fraction is two values.
    fn values(self, tag: u16) -> Option<(&'a [u8], usize)> {
        let word = self.word_len();
        let mut entries = self.entries.chunks_exact(4 + 2 * word);
        let entry = entries.find(|entry| self.unsigned(&entry[..2]) == u64::from(tag))?;
        let (size, parts) = match self.unsigned(&entry[2..4]) {
            1 | 2 | 6 | 7 => (1, 1),
            3 | 8 => (2, 1),
            4 | 9 | 13 => (4, 1),
            5 => (4, 2),
            12 | 16..=18 => (8, 1),
            _ => return None,
        };
        let (count, value) = entry[4..].split_at(word);
        let len = usize::try_from(self.unsigned(count)).ok()?.checked_mul(size * parts)?;
        let from = if len <= word {
            value
        } else {
            self.file.get(usize::try_from(self.unsigned(value)).ok()?..)?
        };
        Some((from.get(..len)?, size))
    }

    /// None at all if the tag is missing.
    pub(super) fn numbers(self, tag: u16) -> impl ExactSizeIterator<Item = u64> + Clone + 'a {
        self.numbers_from(tag, 0)
    }

    /// The same, starting at the one numbered `first`.
    pub(super) fn numbers_from(
        self,
        tag: u16,
        first: usize,
    ) -> impl ExactSizeIterator<Item = u64> + Clone + 'a {
        let (bytes, size) = self.values(tag).unwrap_or((&[], 1));
        let bytes = bytes.get(first.saturating_mul(size)..).unwrap_or_default();
        bytes.chunks_exact(size).map(move |bytes| self.unsigned(bytes))
    }

    /// The values of a tag of 64-bit floats.
    pub(super) fn floats(self, tag: u16) -> impl Iterator<Item = f64> {
        let is_wide = self.values(tag).is_some_and(|(_, size)| size == 8);
        self.numbers(tag).take_while(move |_| is_wide).map(f64::from_bits)
    }

    pub(super) fn number(self, tag: u16) -> Option<u64> {
        self.numbers(tag).next()
    }

    /// A tag's first number as a size, or `default`.
    pub(super) fn size(self, tag: u16, default: usize) -> usize {
        self.number(tag).map_or(default, |number| number.try_into().unwrap_or(usize::MAX))
    }

    pub(super) fn bytes(self, tag: u16) -> &'a [u8] {
        self.values(tag).unwrap_or_default().0
    }
}

/// The orientation tag in an EXIF block, or 1 for upright.
pub(super) fn exif_orientation(exif: Option<&[u8]>) -> u64 {
    exif.and_then(Directory::first).and_then(|tags| tags.number(ORIENTATION)).unwrap_or(1)
}
