//! The lines of a file, however they end or are indented, and errors that point into them.

use std::fmt::Display;
use std::num::IntErrorKind;

use num_bigint::{BigInt, BigUint};

use crate::Error;
use crate::count::natural;
use crate::error::excerpt;

/// A line that is not blank.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// From 1, counting the blank lines too.
    pub(super) number: usize,
    /// The bytes of white space before `text`.
    pub(super) indent: usize,
    /// Trimmed at both ends.
    pub(super) text: &'a str,
}

pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let bytes = text.as_bytes();
    let (mut at, mut number) = (0, 1);
    std::iter::from_fn(move || {
        loop {
            while let b'\n' | b'\r' = bytes.get(at)? {
                number += usize::from(ends_line(bytes, at));
                at += 1;
            }
            let rest = &text[at..];
            let whole =
                &rest[..memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len())];
            at += whole.len();
            let text = whole.trim_start();
            if !text.is_empty() {
                return Some(Line {
                    number,
                    indent: whole.len() - text.len(),
                    text: text.trim_end(),
                });
            }
        }
    })
}

/// Whether this byte is the last of an LF, a CRLF or a CR.
fn ends_line(bytes: &[u8], at: usize) -> bool {
    bytes[at] == b'\n' || bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n')
}

/// An error just past the last of `bytes`.
pub(super) fn error_at_end(bytes: &[u8], cause: impl Display) -> Error {
    let breaks = (0..bytes.len()).filter(|&at| ends_line(bytes, at));
    let (line, start) = breaks.fold((1, 0), |(line, _), at| (line + 1, at + 1));
    Error::Parse { line, column: bytes.len() - start + 1, cause: cause.to_string() }
}

impl Line<'_> {
    pub(super) fn error(&self, cause: impl Display) -> Error {
        self.error_at(self.text, cause)
    }

    /// An error at `part`, a slice of this line's text.
    pub(super) fn error_at(&self, part: &str, cause: impl Display) -> Error {
        let offset = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        let before = self.text.get(..offset).unwrap_or(self.text).chars().count();
        Error::Parse {
            line: self.number,
            column: self.indent + before + 1,
            cause: cause.to_string(),
        }
    }

    /// An error that quotes `part`, with any control characters escaped.
    pub(super) fn unexpected(&self, part: &str, expected: &str) -> Error {
        match part {
            "" => self.error_at(part, format_args!("expected {expected}")),
            _ => {
                self.error_at(part, format_args!("found {:?}; expected {expected}", excerpt(part)))
            }
        }
    }

    /// [`Self::unexpected`] for the character at a byte offset.
    pub(super) fn unexpected_char(&self, at: usize, expected: &str) -> Error {
        self.unexpected(&self.text[at..self.text.ceil_char_boundary(at + 1)], expected)
    }

    pub(super) fn integer(&self, part: &str) -> Result<i64, Error> {
        let part = part.trim();
        part.parse().map_err(|error: std::num::ParseIntError| match error.kind() {
            IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => self.overflow(part),
            _ => self.unexpected(part, "a whole number"),
        })
    }

    pub(super) fn overflow(&self, part: &str) -> Error {
        self.error_at(
            part,
            "the number overflows 64 bits; a pattern this large needs macrocell (.mc)",
        )
    }

    pub(super) fn generation(&self, part: &str) -> Result<BigUint, Error> {
        let part = part.trim();
        natural(part).map_err(|_| self.unexpected(part, "a generation of at most 200 digits"))
    }

    pub(super) fn big_integer(&self, part: &str) -> Result<BigInt, Error> {
        let digits = part.strip_prefix(['-', '+']).unwrap_or(part);
        let size = natural(digits).ok().filter(|_| !digits.contains(','));
        let size =
            size.ok_or_else(|| self.unexpected(part, "a whole number of at most 200 digits"))?;
        Ok(if part.starts_with('-') { -BigInt::from(size) } else { size.into() })
    }

    /// Exactly `N` words of `part`, or an error that says what was `expected`.
    pub(super) fn words<'a, const N: usize>(
        &self,
        part: &'a str,
        expected: &str,
    ) -> Result<[&'a str; N], Error> {
        let mut words = part.split_whitespace();
        let found = std::array::from_fn(|_| words.next().unwrap_or(""));
        if found.contains(&"") || words.next().is_some() {
            return Err(self.unexpected(part.trim_start(), expected));
        }
        Ok(found)
    }
}
