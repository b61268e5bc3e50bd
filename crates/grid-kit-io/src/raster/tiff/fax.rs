//! Group 3 fax (ITU-T T.4) in a TIFF's strips, on the `fax` crate's code tables.
//!
//! A line is held as the columns at which its colour changes, starting from white. It is coded as run
//! lengths, or in the two-dimensional coding as the differences from the line above.

use fax::maps::{Mode, black, mode, white};
use fax::{BitReader, ByteReader};
use grid_kit::{BitGrid, Shape};

use crate::error::Result;
use crate::raster::samples;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Coding {
    /// Run lengths, with each line starting on a byte.
    Huffman,
    /// Run lengths, with an end-of-line code before each line.
    Group3,
    /// After each end-of-line code, a bit says how the line is coded.
    Group3TwoDimensional,
}

/// The pixels that are coded as black.
pub(super) fn decode<'a>(
    mut strips: impl Iterator<Item = &'a [u8]>,
    rows_a_strip: usize,
    shape: Shape,
    coding: Coding,
) -> Result<BitGrid> {
    let mut ones = BitGrid::new(shape.rows(), shape.cols());
    for top in (0..shape.rows()).step_by(rows_a_strip.max(1)) {
        // The tables look further ahead than the last code is long.
        let bytes = strips.next().unwrap_or_default().iter().copied().chain([0; 3]);
        let Ok(mut bits) = ByteReader::new(bytes.map(Ok::<u8, std::convert::Infallible>));
        let mut changes = Vec::new();
        for row in (top..shape.rows()).take(rows_a_strip) {
            changes = line(&mut bits, &changes, shape.cols(), coding)
                .ok_or_else(|| samples::damaged("TIFF", format!("a bad fax code in row {row}")))?;
            for run in changes.chunks(2) {
                (run[0]..run.get(1).copied().unwrap_or(shape.cols()))
                    .for_each(|col| ones.set((row, col), true));
            }
        }
    }
    Ok(ones)
}

fn line(
    bits: &mut impl BitReader,
    above: &[usize],
    width: usize,
    coding: Coding,
) -> Option<Vec<usize>> {
    if coding == Coding::Huffman {
        bits.consume(bits.bits_to_byte_boundary()).ok()?;
    } else if bits.peek(11)? == 0 {
        while next_bit(bits)? == 0 {}
    }
    if coding == Coding::Group3TwoDimensional && next_bit(bits)? == 0 {
        return differences(bits, above, width);
    }
    let (mut changes, mut col) = (Vec::new(), 0);
    while col < width {
        col += run_length(bits, changes.len())?;
        changes.push(col);
    }
    (col == width).then_some(changes)
}

/// T.4 calls `col` a0, and the next two changes above it b1 and b2.
fn differences(bits: &mut impl BitReader, above: &[usize], width: usize) -> Option<Vec<usize>> {
    let (mut changes, mut col) = (Vec::new(), None);
    while col < Some(width) {
        // The first change above that is to the right, and to the other colour.
        let next = above.partition_point(|&change| Some(change) <= col);
        let next = next + (next + changes.len()) % 2;
        let change_above = |index: usize| above.get(index).copied().unwrap_or(width);
        let from = col.unwrap_or(0);
        let to = match mode::decode(bits)? {
            Mode::Pass => change_above(next + 1),
            Mode::Vertical(shift) => {
                changes.push(change_above(next).checked_add_signed(shift.into())?);
                changes[changes.len() - 1]
            }
            Mode::Horizontal => {
                let first = from + run_length(bits, changes.len())?;
                let second = first + run_length(bits, changes.len() + 1)?;
                changes.extend([first, second]);
                second
            }
            Mode::Extension | Mode::EOF => return None,
        };
        col = Some((from..=width).contains(&to).then_some(to)?);
    }
    Some(changes)
}

/// The run after this many changes: any number of codes for multiples of 64, then one for the rest.
fn run_length(bits: &mut impl BitReader, changes: usize) -> Option<usize> {
    let mut length = 0;
    loop {
        let part =
            if changes.is_multiple_of(2) { white::decode(bits) } else { black::decode(bits) }?;
        length += usize::from(part);
        if part < 64 {
            return Some(length);
        }
    }
}

fn next_bit(bits: &mut impl BitReader) -> Option<u16> {
    let bit = bits.peek(1)?;
    bits.consume(1).ok().map(|()| bit)
}
