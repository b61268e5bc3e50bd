//! Compact JSON, written as it goes: an answer may have millions of items.

use std::cell::Cell;
use std::io::{self, Write};

use grid_kit::Pos;
use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;

use crate::terminal::{Stdout, is_control};

/// Writes `value` as one line.
pub(crate) fn print(value: &impl Serialize, out: &mut Stdout) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, ForPeople))?;
    writeln!(out)
}

/// An iterator's items as an array, without holding them. It can be written once.
pub(crate) struct List<I>(Cell<Option<I>>);

impl<I> List<I> {
    pub(crate) fn of(items: I) -> Self {
        Self(Cell::new(Some(items)))
    }
}

impl<I: Iterator<Item: Serialize>> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.take().into_iter().flatten())
    }
}

/// `[[row, col], ...]`.
pub(crate) fn positions(cells: impl Iterator<Item = Pos>) -> impl Serialize {
    List::of(cells.map(|pos| [pos.row, pos.col]))
}

struct ForPeople;

impl Formatter for ForPeople {
    /// A whole length is `4`, and not `4.0`.
    fn write_f64<W: Write + ?Sized>(&mut self, out: &mut W, number: f64) -> io::Result<()> {
        write!(out, "{number}")
    }

    fn write_f32<W: Write + ?Sized>(&mut self, out: &mut W, number: f32) -> io::Result<()> {
        write!(out, "{number}")
    }

    /// JSON lets some control characters stand raw, and a terminal would obey them.
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if text.bytes().all(|byte| byte < 0x7f) {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|c| {
            if is_control(c) { write!(out, "\\u{:04x}", u32::from(c)) } else { write!(out, "{c}") }
        })
    }
}
